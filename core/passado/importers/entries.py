"""A file's traits, spells and items as a sheet keeps them, whichever program wrote the file."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from passado.importers.imported import one_line
from passado.importers.terms import stored_name
from passado.model.entry import Entry
from passado.model.spell import SpellWords
from passado.traits.registry import parse_trait

LONGEST_NOTE = 600
_HALF = r"(?:(\d{1,2})?(?:\.5|[ -]?½)|(?:(\d{1,2})[ -])?1/2)"
_HALF_MOVE = re.compile(rf"(?i)Enhanced Move:? ?(?:{_HALF} ?)?(?:\((.*)\))?(?: ?{_HALF})?")
_LIMITATION = re.compile(
    r"(?i)(?:^|[.;] )((?:only|not|except|unless|no effect|can (?:only|be killed only))"
    r"\b(?:[^.;]|(?<=\bvs)\.){0,150})"
)
"""A sentence of a trait's notes that limits it as a modifier would."""


class EntryModifier(NamedTuple):
    """An enhancement or a limitation, as a file lists it."""

    name: str
    level: float | None = None
    notes: str = ""

    def written(self, *, with_notes: bool = True) -> str:
        """Returns it as one phrase, such as "Hardened 2" or "Limited: Fire"."""
        name = re.sub(r", ?", ": ", self.name, count=1)
        name = f"{name} {self.level:g}" if self.level else name
        notes = one_line(self.notes, 150) if with_notes else ""
        return (f"{name}: {notes}" if notes else name).replace(";", ",")


def with_half_level(text: str) -> str:
    """Rewrites `Enhanced Move (Water) 0.5` as `Enhanced Move (Water; Level 0.5)`."""
    found = _HALF_MOVE.fullmatch(text)
    if not (found and re.search(r"\.5|½|1/2", text.replace(found[3] or "()", ""))):
        return text
    whole = found[1] or found[2] or found[4] or found[5] or 0
    return f"Enhanced Move ({'; '.join(filter(None, (found[3], f'Level {whole}.5')))})"


def half_level(name: str, levels: float | None) -> list[EntryModifier]:
    """Returns the modifier that keeps a half level of Enhanced Move, since levels are whole."""
    halved = levels and levels % 1 == 0.5 and name.casefold().startswith("enhanced move")
    return [EntryModifier("Level", levels)] if halved else []


def trait_entry(
    name: str,
    level: int | None,
    modifiers: Sequence[EntryModifier] = (),
    notes: str = "",
    marked: Literal["", "quirk", "scores"] = "",
) -> Entry:
    """Returns a trait's entry, with the key under which the rules will read it."""
    notes = one_line(notes, LONGEST_NOTE)
    return Entry(
        kind="trait",
        name=name,
        level=level,
        modifiers=tuple(modifier.written() for modifier in modifiers),
        notes=notes,
        trait=_key(name, modifiers, notes),
        marked=marked,
    )


def _key(name: str, modifiers: Sequence[EntryModifier], notes: str) -> str:
    trait = parse_trait(name)
    if trait is None:
        return stored_name(name)
    noted = re.compile(trait.definition.reads_notes_of or "(?!)", re.IGNORECASE)
    written = [each.written(with_notes=bool(noted.match(each.name))) for each in modifiers]
    if trait.definition.specialized and not trait.specialty and modifiers:
        first, written = modifiers[0], written[1:]
        specialty = one_line(first.notes, 150) if noted.match(first.name) else first.name
        trait = replace(trait, specialty=specialty.replace(";", ","))
    limitations = (f"Note: {sentence}" for sentence in _LIMITATION.findall(notes))
    return stored_name(replace(trait, modifiers=(*trait.modifiers, *written, *limitations)).written)


def levels_of(entries: Iterable[Entry]) -> dict[str, int]:
    """Returns a sheet's `traits`. The levels of a trait that is listed twice add up."""
    levels: dict[str, int] = {}
    for entry in entries:
        if entry.kind == "trait" and entry.level is None:
            levels.setdefault(entry.trait, 1)
        elif entry.kind == "trait":
            levels[entry.trait] = levels.get(entry.trait, 0) + (entry.level or 0)
    return levels


def spell_entry(name: str, skill: int, notes: str = "", **columns: str) -> Entry:
    """Returns a spell's entry. `columns` are fields of `SpellWords`."""
    words = {key: one_line(value) for key, value in columns.items() if value.strip()}
    return Entry(
        kind="spell",
        name=name,
        level=skill,
        notes=one_line(notes, LONGEST_NOTE),
        spell=SpellWords(**words) if words else None,
    )


def cost_and_upkeep(words: str) -> dict[str, str]:
    """Returns the columns in a cost as the books' tables write it, such as "4/2" or "1 to 3/S"."""
    match = re.fullmatch(r"(?i)(.+?)\s*/\s*(\d{1,3}|h|s|half|same)[#* ]*", words.strip())
    # An area's base cost may be a fraction, and no spell costs more to keep up than to cast.
    if match is None or (match[1] == "1" and match[2].isdigit() and match[2] != "1"):
        return {"cost": words}
    return {"cost": match[1], "upkeep": match[2]}


def class_and_resistance(words: str) -> dict[str, str]:
    """Returns the columns in a class such as "Regular/R-HT"."""
    kind, *resist = re.split(r"(?i)\W*\b(?:R-|resisted by )", words, maxsplit=1)
    return {"spell_class": kind, "resist": "".join(resist)}


def item_entry(name: str, count: float, notes: str = "", *, is_armor: bool = False) -> Entry:
    return Entry(
        kind="item",
        name=name,
        level=max(1, int(count)),
        notes=one_line(notes, LONGEST_NOTE),
        marked="scores" if is_armor else "",
    )
