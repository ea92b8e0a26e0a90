"""Hands what is left of a stat block's attack line to the reader of attacks' effects."""

import re
from collections.abc import Sequence

from passado.armory.attack_reader.modes import reminded, with_sentence
from passado.armory.attack_reader.phrases import sentences, words_of
from passado.importers.statblock.layout import AttackLine
from passado.model.sheet import Mode

_ASKS_FOR_A_ROLL = re.compile(r"(?i)\b(?:HT|Will|DX|ST)\b")


def with_line_read(
    modes: Sequence[Mode], line: AttackLine, unread: str, names: Sequence[str], *, aimed: bool
) -> list[Mode]:
    """Returns a line's modes with its effects, and marks the sentences that gave them as used.

    `unread` is the line's text without its damage, skill and columns. `aimed` is whether the line
    gives a skill and a reach or a range, without which it is not clear how an effect is delivered.
    """
    piece, known, read = line.text, words_of(*names), list(modes)
    # The bracket of "Gaze (Resisted by Will)" belongs with the first sentence.
    bracket = line.level.text if line.level and not any(mode.damage for mode in modes) else ""
    lead = f"{bracket} roll " if _ASKS_FOR_A_ROLL.search(bracket) else ""
    used: list[re.Match[str]] = []
    left: list[re.Match[str]] = []
    for sentence in sentences(piece.text):
        words = unread[sentence.start() : sentence.end()].replace("\0", " ")
        if not re.search(r"\w", words):
            continue
        words = words if used or left else lead + words
        changed = list(filter(None, (with_sentence(mode, words, known) for mode in read)))
        if len(changed) < len(read):
            left.append(sentence)
        elif changed != read:
            read = changed
            used.append(sentence)
    if not all(
        m.damage or (aimed and m.playable) or m.emanates or m.aura or m.malediction for m in read
    ):
        return [reminded(mode, piece.text) for mode in modes]
    for sentence in used:
        piece.use(*sentence.span())
    if lead and line.level and used and not (left and left[0].start() < used[0].start()):
        line.level.use()
    return [_settled(mode, [sentence[0] for sentence in left]) for mode in read]


def _settled(mode: Mode, left: Sequence[str]) -> Mode:
    if mode.playable and not any(words.strip() in mode.damage_text for words in left):
        mode = mode.but(damage_text="")
    return reminded(mode, *left)
