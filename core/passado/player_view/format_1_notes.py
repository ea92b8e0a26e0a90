"""Works out the players' sentence for a note of format 1, which stored only the GM's.

Every clause with a number is left out, unless the number is plain to see or a player's own.
"""

import re

from passado.model.events import Note
from passado.model.figure import Figure
from passado.model.mentions import mentions_in

_CLAUSES = re.compile(r"(?=[,;:] | \()")
_PLAIN_NUMBERS = r"\d+ (?:yards?|hex(?:es)?|shots?)\b|\d+:\d\d"
_RESULT = re.compile(r": ([a-z ]+(?: by \d+)?)")
_OWN_NUMBERS = r"\d+ [HF]P\b"


def upgraded(note: Note, figures: dict[str, Figure]) -> Note:
    """Returns an old note with the `public`, `mentions` and `sides` that a new one has."""
    named = [figure for each in mentions_in(note.text, figures.values()) for figure in each.figures]
    subject = figures.get(note.figure or "")
    public = _without_numbers(note.text, [subject, *named] if subject else named)
    if not public and subject and note.kind == "wound":
        public = f"{subject.name} is hurt."
    sides: tuple[str, ...] = ()
    initiative = note.roll is not None and note.roll.key == "initiative"
    if subject is None and note.kind == "action" and not initiative:
        sides = tuple({f.side for f in figures.values() if f"{f.side} side" in note.text})
    if note.roll and (result := _RESULT.fullmatch(note.working.removeprefix(note.roll.working))):
        note = note.but(roll=note.roll.but(result=result[1]))
    return note.but(public=public, mentions=tuple(figure.id for figure in named), sides=sides)


def _without_numbers(text: str, involved: list[Figure]) -> str:
    """Returns a sentence less each clause with a private number, or nothing at all."""
    names = [name for f in involved for w in f.sheet.weapons for name in (w.name, w.noun)]
    names += [figure.name for figure in involved]
    harmless = [*map(re.escape, sorted(names, key=len, reverse=True)), _PLAIN_NUMBERS]
    if involved and not any(figure.npc for figure in involved):
        harmless.append(_OWN_NUMBERS)
    # The mask keeps the length, so that positions in it are positions in the text.
    masked = re.sub("|".join(harmless), lambda found: "_" * len(found[0]), text, flags=re.I)
    kept, start = "", 0
    for clause in _CLAUSES.split(masked):
        if not any(map(str.isdigit, clause)):
            kept += text[start : start + len(clause)]
        elif not kept:
            return ""
        start += len(clause)
    return kept if kept == text or kept.endswith((".", "!")) else f"{kept}."
