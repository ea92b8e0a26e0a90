"""The editor's line of potions, poisons and ammunition."""

import re

from passado.armory.drafting import Draft
from passado.errors import Refused
from passado.importers.statblock.equipment import read_equipment
from passado.importers.statblock.pieces import Piece
from passado.model.consumables import consumable
from passado.model.entry import Entry

HINT = "2 Minor Healing Potions; 20 arrows; 3 Monster Drool"


def _is_counted(entry: Entry) -> bool:
    return entry.kind == "item" and consumable(entry.name, entry.notes) is not None


def _entries(draft: Draft) -> tuple[Entry, ...] | None:
    return draft.opened.but(**draft.stated).entries


def _text(entry: Entry) -> str:
    return f"{entry.level or 1} {entry.name}"


def items_text(draft: Draft) -> str:
    return "; ".join(_text(entry) for entry in _entries(draft) or () if _is_counted(entry))


def with_items(draft: Draft, text: str) -> Draft:
    """Returns the draft with typed items. One that it had keeps its notes, whatever its count."""
    had = {
        entry.name.casefold(): entry for entry in draft.opened.entries or () if _is_counted(entry)
    }
    items: list[Entry] = []
    for typed in filter(None, map(str.strip, re.split(r"\n|;(?![^()]*\))", text))):
        counted = re.fullmatch(r"([1-9]\d{0,4}) (.*)", typed)
        if counted and (known := had.get(counted[2].casefold())):
            items.append(known.but(level=int(counted[1])))
        elif read := read_equipment([Piece(typed)], []).consumables:
            items += read
        else:
            raise Refused(f"“{typed[:40]}” is no potion, poison or ammunition, as in {HINT}.")
    if (entries := _entries(draft)) is None and not items:
        return draft
    others = (entry for entry in entries or () if not _is_counted(entry))
    return draft.with_fields(entries=(*others, *items))
