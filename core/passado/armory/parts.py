"""Every trait, attack, spell and item of a sheet, each with how much of it Passado plays."""

import re
from collections.abc import Iterator
from typing import Literal

from passado.armory.attack_words import sheet_words
from passado.combat.body.lamps import lamp_of
from passado.magic.energy import item_capacity
from passado.magic.spellbook import spell_of, spells_of
from passado.model.consumables import consumable
from passado.model.entry import Entry
from passado.model.sheet import Mode, Sheet, Weapon
from passado.records import record
from passado.traits.definition import Status
from passado.traits.registry import parse_trait
from passado.traits.status import trait_status

_MUNDANE = re.compile(
    r"(?i)\b(cloth(es|ing)|shirt|tunic|robes?|trousers|dress|hat|belt|sandals|shoes|pouch|purse"
    r"|(back)?pack|sack|bag|quiver|sheath|scabbard|holster|bandoleer|rations?|food|canteen"
    r"|(water|wine)skin|blanket|bedroll|sleeping fur|tent|basics|coins?|copper|silver|gold"
    r"|money|cash|wallet|paper|parchment|ink|quill|pen|pencil|notebook|chalk|whetstone|soap)"
    r"( \(.*\)|, .*)?$"
)
"""Gear that only weighs something."""


@record
class SheetPart:
    kind: Literal["trait", "attack", "spell", "item"]
    name: str
    status: Status
    words: str = ""
    """What the sheet itself says of it."""


def parts_of(sheet: Sheet) -> list[SheetPart]:
    """Returns a sheet's traits, attacks, spells and items, in that order."""
    others = [entry for entry in sheet.entries or () if entry.kind != "trait"]
    return [
        *(_trait(sheet, entry) for entry in _trait_entries(sheet)),
        *dict.fromkeys(_attacks(sheet)),
        *(_spell(entry) for entry in others if entry.kind == "spell"),
        *(_item(sheet, entry) for entry in others if entry.kind == "item"),
    ]


def fighting_reminders(sheet: Sheet) -> list[SheetPart]:
    """Returns the traits and attacks that are left to the GM, but for the attacks of spells."""
    spells = {entry.name for entry in sheet.entries or () if entry.kind == "spell"}
    cast = {attack_name(w, m) for w in sheet.weapons for m in w.modes if spells & {*m.sources}}
    return [
        part
        for part in parts_of(sheet)
        if part.status is Status.REMINDER
        and (part.kind == "trait" or (part.kind == "attack" and part.name not in cast))
    ]


def attack_name(weapon: Weapon, mode: Mode) -> str:
    """Returns a name such as "Broadsword (Swung)"."""
    return f"{weapon.name} ({mode.usage})" if mode.usage not in ("", weapon.name) else weapon.name


def _trait_entries(sheet: Sheet) -> list[Entry]:
    """Returns the file's entries for the traits still on the sheet, then any that were typed."""
    listed = [e for e in sheet.entries or () if e.kind == "trait" and e.trait in sheet.traits]
    keys = {entry.trait for entry in listed}
    typed = (
        Entry(kind="trait", name=key, level=level if level != 1 else None, trait=key)
        for key, level in sheet.traits.items()
        if key not in keys
    )
    return [*listed, *typed]


def _attack_status(mode: Mode) -> Status:
    unread = mode.reminder or mode.damage_text or not mode.playable
    return Status.REMINDER if unread else Status.PLAYED


def _status_of_its_attacks(sheet: Sheet, entry: Entry) -> Status | None:
    """Returns the status of the attacks that a trait or an item gives, if it gives any."""
    modes = (mode for weapon in sheet.weapons for mode in weapon.modes)
    found = {_attack_status(mode) for mode in modes if entry.name in mode.sources}
    return Status.REMINDER if Status.REMINDER in found else next(iter(found), None)


def _trait(sheet: Sheet, entry: Entry) -> SheetPart:
    level = sheet.traits[entry.trait]
    status = trait_status(entry.trait, level, sheet.edition)
    attacks = _status_of_its_attacks(sheet, entry)
    if parse_trait(entry.trait):
        status = attacks if attacks is Status.REMINDER else status
    elif attacks:
        status = attacks
    elif status is Status.REMINDER and entry.marked:
        status = Status.NONE if entry.marked == "quirk" else Status.SCORES
    name = entry.name if entry.level in (None, 1) else f"{entry.name} {entry.level}"
    return SheetPart("trait", name, status, _words(entry))


def _attacks(sheet: Sheet) -> Iterator[SheetPart]:
    cast = {spell.entry.name: _spell(spell.entry).status for spell in spells_of(sheet)}
    for weapon in sheet.weapons:
        for mode in weapon.modes:
            words = "; ".join(sheet_words(mode))
            status = cast.get(mode.spell) or _attack_status(mode)
            yield SheetPart("attack", attack_name(weapon, mode), status, words)


def _spell(entry: Entry) -> SheetPart:
    spell = spell_of(entry)
    status = Status.PLAYED if spell.played and not spell.row.reminder else Status.REMINDER
    return SheetPart("spell", entry.name, status, _words(entry))


def _item(sheet: Sheet, entry: Entry) -> SheetPart:
    status = _status_of_its_attacks(sheet, entry)
    armed = any(weapon.name == entry.name for weapon in sheet.weapons)
    if status is None and (armed or lamp_of(entry) or item_capacity(entry)):
        status = Status.PLAYED
    elif status is None and (kind := consumable(entry.name, entry.notes)):
        status = Status.PLAYED if kind.played else Status.REMINDER
    elif status is None and entry.marked:
        status = Status.SCORES
    elif status is None:
        status = Status.NONE if _MUNDANE.search(entry.name) else Status.REMINDER
    name = entry.name if entry.level in (None, 1) else f"{entry.name} × {entry.level}"
    return SheetPart("item", name, status, _words(entry))


def _words(entry: Entry) -> str:
    return "; ".join(filter(None, (*entry.modifiers, entry.notes)))
