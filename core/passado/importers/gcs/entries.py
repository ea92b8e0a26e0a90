"""The traits, spells and carried items of a GCS sheet."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from passado.armory.attack_reader.natures import is_attack
from passado.importers.entries import (
    EntryModifier,
    half_level,
    item_entry,
    spell_entry,
    trait_entry,
    with_half_level,
)
from passado.importers.gcs.document import Document, Row, enabled
from passado.model.entry import Entry
from passado.traits.damage_resistance import DAMAGE_RESISTANCE, SPECIAL
from passado.traits.impairments import HINDER_SKILLS, IN_THE_SKILLS
from passado.traits.registry import parse_trait
from passado.traits.self_control import USUAL_SELF_CONTROL
from passado.traits.strength import LEFT_OUT, ON_EVERY_ATTACK
from passado.traits.weapon_master import ALSO_WITH

_OF_DR = re.compile(rf"(?i){SPECIAL}|limited(?! use)|tough skin|directional|partial|flexible")
_IN_SCORES = {"st", "dx", "iq", "ht", "hp", "fp", "will", "per", "basic_speed", "basic_move", "sm"}
_KINDS_OF_ST = ("Striking ST", "Lifting ST", "Arm ST")


def read_entries(document: Document) -> tuple[Entry, ...]:
    """Returns them all, but for a trait at a level 0 that costs nothing and so does nothing."""
    traits = [row for row in _named(document.traits) if row.trait_level != 0 or row.base_points]
    names = numbered_names(document)
    worn = {id(row) for row in document.gear if any(row.bonuses("dr_bonus"))}
    return (
        *(entry_of(row).but(name=names.get(id(row), row.name)) for row in traits),
        *map(_spell, _named(document.spells)),
        *(
            item_entry(row.name, row.count, row.notes, is_armor=id(row) in worn)
            for row in _carried(document.equipment)
        ),
    )


def _spell(row: Row) -> Entry:
    return spell_entry(
        row.name,
        int(row.level),
        row.notes,
        spell_class=row.spell_class,
        cost=row.casting_cost,
        upkeep=row.maintenance_cost,
        time=row.casting_time,
        duration=row.duration,
        resist=row.resist,
    )


def numbered_names(document: Document) -> dict[int, str]:
    """Returns names such as "Affliction #2" for attacking traits that share one, by row id."""
    by_name: dict[str, list[Row]] = {}
    for row in _named(document.traits):
        by_name.setdefault(row.name, []).append(row)
    names: dict[int, str] = {}
    for rows in (each for each in by_name.values() if each[1:]):
        entries = [entry_of(row) for row in rows]
        if is_attack(entries[0]) or any(row.weapons for row in rows):
            places = {entry: n for n, entry in enumerate(dict.fromkeys(entries), 1)}
            numbered = zip(rows, map(places.__getitem__, entries), strict=True)
            names |= {id(row): f"{row.name} #{n}" for row, n in numbered if n > 1}
    return names


def entry_of(row: Row) -> Entry:
    """Returns a trait's entry. DR under a name of its own, such as Ice Armor, is read as DR."""
    name, modifiers = with_half_level(row.name), _all_modifiers(row)
    modifiers += half_level(name, row.levels)
    trait = parse_trait(name)
    if trait and trait.definition in HINDER_SKILLS and _lowers_skills(row):
        modifiers.append(EntryModifier(IN_THE_SKILLS))
    only_dr = row.features and all(each.type == "dr_bonus" for each in row.features)
    if only_dr and not trait and any(_OF_DR.match(each.name) for each in modifiers):
        name = DAMAGE_RESISTANCE.name
    return trait_entry(name, row.trait_level, modifiers, row.notes, _marked(row)).but(name=row.name)


def _lowers_skills(row: Row) -> bool:
    return any(amount < 0 for _, amount in row.bonuses("skill_bonus"))


def modifiers_of(row: Row) -> list[EntryModifier]:
    """Returns a row's enhancements and limitations, without the folders that hold them."""
    return [
        EntryModifier(each.name, each.levels, row.filled(each.filled(each.notes)))
        for each in row.active_modifiers
        if each.name and not (each.children or each.id.startswith("M"))
    ]


def _all_modifiers(row: Row) -> list[EntryModifier]:
    """Returns a trait's modifiers, with its self-control number and what its features tell."""
    modifiers = modifiers_of(row)
    if row.self_control not in (0, USUAL_SELF_CONTROL):
        modifiers.append(EntryModifier("Self-control", row.self_control))
    if row.name.startswith("Weapon Master"):
        skills = dict.fromkeys(feature.skill for feature, _ in row.bonuses("weapon_bonus"))
        unnamed = (skill for skill in skills if skill.casefold() not in row.name.casefold())
        modifiers += [EntryModifier(f"{ALSO_WITH} {skill}") for skill in unnamed]
    if row.name in _KINDS_OF_ST and not any(each.features for each in row.active_modifiers):
        if not row.features:
            modifiers.append(EntryModifier(LEFT_OUT))
        elif any(each.name == "One Attack Only" for each in modifiers):
            modifiers.append(EntryModifier(ON_EVERY_ATTACK))
    return modifiers


def _named(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in enabled(rows) if row.name and not row.is_container)


def _carried(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if row.count > 0:
            yield from [row] if row.name else []
            yield from _carried(row.children)


def _marked(row: Row) -> Literal["", "quirk", "scores"]:
    tags = {tag.casefold() for tag in row.tags}
    if "quirk" in tags or (row.base_points == -1 and not row.features and not row.weapons):
        return "quirk"
    counted = all(
        each.type in ("dr_bonus", "skill_bonus")
        or (each.type == "attribute_bonus" and each.attribute in _IN_SCORES)
        for each in row.features
    )
    plain = row.features and counted and not row.notes and not modifiers_of(row)
    return "scores" if plain or "talent" in tags else ""
