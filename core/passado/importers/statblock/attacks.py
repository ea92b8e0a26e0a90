"""Puts a stat block's attack lines on the sheet, in place of the weapons that they name."""

import re
from dataclasses import replace

from passado.armory.items import Equipment, exact_equipment, similar_equipment
from passado.armory.natural import has_hands
from passado.armory.notation import numbered, rank, slug
from passado.armory.wielding import wielded
from passado.importers.imported import check_attack_count
from passado.importers.statblock.blows import USAGES, Printed, read_attack
from passado.importers.statblock.equipment import BOW_SKILLS, Gear, take_materials
from passado.importers.statblock.layout import AttackLine
from passado.importers.statblock.weapons import WeaponReader
from passado.importers.terms import striking_part
from passado.model.sheet import Part, Sheet, Weapon
from passado.wording import capitalized

_USAGE = re.compile(rf"(?i)[ ,(]*\b({USAGES})\b\)?")
_SHIELD_BASH = re.compile(r"(?i)(?:shield )?bash|shield(?: slam| strike)?")
_INNATE = re.compile(
    r"(?i)\b(?:aura|constrict\w*|engulf|jet|ray|stare|howl|roar|scream|wail|drain|lightning"
    r"|fire ?ball|spine|pseudopod|wing|web|natural attack)s?$"
)
_BODY_PARTS = {"bite": "bite|fang|teeth|beak", "claws": "claw|talon", "hooves": "hoof|hooves|kick"}
"""The attacks that traits give, and the names of the printed ones that take their place."""


def with_attacks(
    sheet: Sheet, gear: Gear, lines: list[AttackLine], warnings: list[str], *, third: bool
) -> Sheet:
    """Returns the sheet with its printed attacks.

    Details in `gear` change the carried weapons, and `lines` replace those that they name.
    """
    for line in gear.attacks:
        parsed = read_attack(line.text, line.level, sheet.dx)
        reader = _reader(sheet, gear, line, line.name, parsed, warnings, third)
        weapon = reader.weapon(keep_other_modes=True)
        meant = _copies(sheet, line)
        weapons = [weapon.but(id=each.id) if each in meant else each for each in sheet.weapons]
        sheet = sheet.but(weapons=numbered(weapons if meant else [*weapons, weapon]))
    printed: dict[str, Weapon] = {}
    replaced = set()
    for line in lines:
        parsed = read_attack(line.text, line.level, sheet.dx)
        for name in _names(line.name):
            reader = _reader(sheet, gear, line, name, parsed, warnings, third)
            weapon = reader.weapon(keep_other_modes=False)
            earlier = printed.get(weapon.id, weapon.but(modes=()))
            printed[weapon.id] = earlier.but(modes=earlier.modes + weapon.modes)
            replaced |= {weapon.id, reader.listed_id, *_parts_named(name)}
    whole = [_with_other_kind(weapon, sheet) for weapon in printed.values()]
    others = [weapon for weapon in sheet.weapons if weapon.id not in replaced]
    weapons = sorted([*whole, *others], key=_order)
    check_attack_count(sum(len(weapon.modes) for weapon in weapons))
    return sheet.but(weapons=numbered(weapons))


def _order(weapon: Weapon) -> tuple[int, bool]:
    return rank(weapon), not any(mode.melee for mode in weapon.modes)


def _names(name: str) -> list[str]:
    """Returns the attacks that a line's name stands for: two for "Bite or Claw"."""
    parts = re.split(r"(?i),? or |, | ?/ ?", name)
    known = all(striking_part(part) or exact_equipment(part) for part in parts)
    return [capitalized(part) for part in parts] if known and parts[1:] else [name]


def _parts_named(name: str) -> list[str]:
    return [key for key, words in _BODY_PARTS.items() if re.search(rf"(?i)\b(?:{words})", name)]


def _with_other_kind(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Returns the weapon with its carried melee or ranged modes, if none such are printed."""
    carried = next((each for each in sheet.weapons if each.id == weapon.id), None)
    kinds = {mode.melee for mode in weapon.modes}
    others = [mode for mode in carried.modes if mode.melee not in kinds] if carried else []
    return weapon.but(modes=tuple(sorted([*weapon.modes, *others], key=lambda m: not m.melee)))


def _reader(
    sheet: Sheet,
    gear: Gear,
    line: AttackLine,
    name: str,
    printed: Printed,
    warnings: list[str],
    third: bool,
) -> WeaponReader:
    usage = None if exact_equipment(name) else _USAGE.search(name)
    bare = _USAGE.sub("", name).strip() if usage else name
    part = striking_part(bare)
    shield = next((each for each in sheet.weapons if each.shield_bonus), None)
    exact = exact_equipment(shield.name if shield and _SHIELD_BASH.fullmatch(bare) else bare)
    found = exact or (None if part else similar_equipment(bare.replace("(", ",").split(",")[0]))
    st = sheet.st
    if found and found.item.attacks:
        found = next((each for each in gear.carried if each.item.name == found.item.name), found)
        carried = _copies(sheet, line) or [w for w in sheet.weapons if w.name == found.item.name]
        if printed.strength and _is_rated_st(printed.strength, found):
            found = replace(found, rated_st=int(printed.strength.rstrip("†‡")))
            printed, carried = replace(printed, strength=""), []
        st = found.rated_st or st
        base = carried[0] if carried else wielded(sheet, found, with_shield=shield is not None)
        listed_id = base.id
        base = base if exact else base.but(id=slug(bare), name=bare)
    else:
        part = part or _innate_part(sheet, name, printed)
        base = Weapon(id=slug(name), name=name, natural=part, weight=line.weight or 0)
        own = (each for each in sheet.weapons if each.id in (base.id, *_parts_named(name)))
        if not printed.blows[0].amount and not line.text.unused():
            base = base.but(modes=next(own, base).modes)
        listed_id = base.id
    base = base.but(kinds=tuple(dict.fromkeys((*base.kinds, *take_materials(line.text)))))
    blows = [
        replace(blow, usage=blow.usage or (usage[1] if usage else "")) for blow in printed.blows
    ]
    return WeaponReader(
        sheet, line, replace(printed, blows=blows), base, listed_id, st, warnings, third
    )


def _innate_part(sheet: Sheet, name: str, printed: Printed) -> Part | None:
    """Returns the body part for an attack that needs no hand but names no part, or else None."""
    is_a_gun = printed.blows[0].columns.keys() & {"shots", "bulk"}
    if _INNATE.search(name) and not is_a_gun:
        return Part.TORSO
    return None if has_hands(sheet) else Part.FACE


def _copies(sheet: Sheet, line: AttackLine) -> list[Weapon]:
    alike = [weapon for weapon in sheet.weapons if weapon.name == line.name]
    return alike[line.copies.start : line.copies.stop]


def _is_rated_st(strength: str, found: Equipment) -> bool:
    """Returns whether a printed ST is a bow's rated ST, rather than the tables' minimum."""
    listed = found.item.attacks[0]
    return listed.skill in BOW_SKILLS and strength.rstrip("†‡") != listed.st.rstrip("†‡")
