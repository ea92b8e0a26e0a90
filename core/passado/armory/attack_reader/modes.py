"""Reads one attack: its trait's modifiers, then its damage text, its note and its trait's notes."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from passado.armory.attack_reader.applying import applied
from passado.armory.attack_reader.facts import Facts, merged, picked
from passado.armory.attack_reader.modifiers import FOLLOWS_OR_LINKS, read_modifier
from passado.armory.attack_reader.natures import NATURE, facts_of
from passado.armory.attack_reader.phrases import read_sentence, sentences, words_of
from passado.armory.notation import after_damage, damage_type
from passado.model.entry import Entry
from passado.model.sheet import Mode

_LONGEST_REMINDER = 600
_ONLY_RESTRICTS = re.compile(r"(?i)accessibility|nuisance|environmental|requires|takes extra")


@dataclass
class Modifiers:
    """A trait's modifiers, sorted by what can be made of them."""

    facts: Facts = field(default_factory=Facts)
    side_effects: dict[str, Facts] = field(default_factory=dict)
    read: list[str] = field(default_factory=list)
    """Those that gave `facts`."""
    unread: list[str] = field(default_factory=list)


def read_modifiers(entry: Entry, *, listed: bool) -> Modifiers:
    """Returns a trait's modifiers with what its name says, but for any Follow-Up or Link."""
    found = Modifiers()
    for modifier in entry.modifiers:
        if FOLLOWS_OR_LINKS.match(modifier):
            continue
        facts = read_modifier(modifier, listed=listed)
        both = None if facts is None else merged(found.facts, facts)
        if facts and facts.get("side_effect"):
            found.side_effects[modifier] = facts
        elif both is None:
            found.unread.append(modifier)
        else:
            found.facts = both
            found.read += [modifier] if facts else []
    found.facts = facts_of(entry) | found.facts
    return found


def reminded(mode: Mode, *words: str) -> Mode:
    """Returns the mode with more of the sheet's words in its reminder."""
    new = (each.strip(" +,.") for each in words)
    text = "; ".join(dict.fromkeys(filter(None, (mode.reminder, *new))))
    if len(text) > _LONGEST_REMINDER:
        text = text[: _LONGEST_REMINDER - 1] + "…"
    return mode.but(reminder=text)


def with_modifiers(mode: Mode, modifiers: Modifiers) -> Mode:
    facts, unread = modifiers.facts.copy(), [*modifiers.unread]
    if picked(facts, "afflicts", "binding", "drain") and mode.damage is None:
        # Such a line has no dice, but its program may still print a type of damage.
        mode = mode.but(damage_text="") if damage_type(mode.damage_text) else mode
    # What was not read may be the very condition that it causes, or may say when an aura works.
    doubtful = not all(map(_ONLY_RESTRICTS.match, unread))
    if doubtful and facts.get("afflicts") and not picked(facts, "kinds", "penalties"):
        return reminded(mode, *modifiers.read, *unread)
    if unread and facts.pop("aura", False):
        if "shape" in facts:
            return reminded(mode, *modifiers.read, *unread)
        unread.insert(0, "Aura")
    changed = applied(mode, facts)
    mode, unread = (changed, unread) if changed else (mode, [*modifiers.read, *unread])
    for modifier, side_effect in modifiers.side_effects.items():
        if changed := applied(mode, side_effect):
            mode = changed
        else:
            unread.append(modifier)
    return reminded(mode, *unread)


def with_sentence(mode: Mode, sentence: str, names: Collection[str]) -> Mode | None:
    """Returns the mode with all that a sentence says, or None unless all of it can be played."""
    if NATURE.fullmatch(sentence.strip()) and not re.search(r"\d", sentence):
        return mode
    clauses = read_sentence(sentence, names)
    if clauses is None:
        return None
    for facts in clauses:
        if (changed := applied(mode, facts)) is None:
            return None
        mode = changed
    return mode


def _with_text(mode: Mode, text: str, names: Collection[str]) -> tuple[Mode, list[str]]:
    """Returns the mode with what a text says, and the sentences that were not read."""
    unread = []
    for sentence in sentences(text):
        if changed := with_sentence(mode, sentence[0], names):
            mode = changed
        else:
            unread.append(sentence[0])
    return mode, unread


def with_words(mode: Mode, names: Iterable[str] = (), notes: Sequence[str] = ()) -> Mode:
    """Returns the mode with what its damage text, its note and some further notes say.

    `names` are those of its weapon and its owner, which a note may repeat as a label.
    """
    if not (mode.damage_text or mode.note or any(notes)):
        return mode
    known = words_of(*names, mode.usage, mode.skill_name, *mode.sources)
    mode, unread = _with_text(mode, after_damage(mode), known)
    if mode.playable and not unread:
        mode = mode.but(damage_text="")
    elif damage_type(mode.damage_text):
        unread = []
    for note in (mode.note, *notes):
        mode, more = _with_text(mode, "" if NATURE.fullmatch(note.rstrip(".")) else note, known)
        unread += more
    return reminded(mode, *unread)
