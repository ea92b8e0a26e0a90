"""A line of a character file, kept in the file's own words."""

from typing import Literal

from passado.model.base import Frozen
from passado.model.spell import SpellWords


class Entry(Frozen):
    """A trait, a spell or a carried item. `passado.armory.parts` says what is played of it."""

    kind: Literal["trait", "spell", "item"]
    name: str
    level: int | None = None
    """A trait's level, a spell's skill, or how many there are of an item."""
    modifiers: tuple[str, ...] = ()
    notes: str = ""
    trait: str = ""
    """A trait's key in `Sheet.traits`. The entry counts only while that key is there."""
    marked: Literal["", "quirk", "scores"] = ""
    """The file shows that it is only a quirk, or that all of it is in the sheet's numbers."""
    spell: SpellWords | None = None
