"""Attack lines, such as `Boat Hook (14): 2d+1 impaling or 1d+2 crushing. Reach 1, 2*.`"""

import re

from passado.armory import find_equipment
from passado.armory.natural import has_hands
from passado.armory.notation import (
    DICE_PATTERN,
    PRINTED_COLUMNS,
    PRINTED_REACH,
    TYPE_PATTERN,
    columns_in,
    exploding,
    numbered,
    parse_damage,
    parse_reach,
    ranged,
    rank,
    slug,
)
from passado.armory.wielding import wielded
from passado.combat.hands import added_reach
from passado.editions.fourth import derived
from passado.importers.imported import check_attack_count, one_line
from passado.importers.statblock.layout import AttackLine
from passado.importers.terms import striking_part
from passado.model.sheet import Damage, Missile, Mode, Part, Sheet, Weapon

_GUESSED_WEIGHT = 3

_DAMAGE = re.compile(
    rf"(?<![\w\[])(?:{DICE_PATTERN}|\d{{1,4}}) ?(?:\([\d.]+\))? ?(?:\[[^\]]{{0,20}}\])? ?"
    rf"(?:{TYPE_PATTERN})(?![a-z])",
    re.IGNORECASE,
)
_OF_NO_ACCOUNT = re.compile(r"(?i)\b(?:or|ex)\b|\W")
_MISSILE = re.compile(r"(?i)\b(?:thrown|ranged)\b")
_TWO_HANDED_SKILLS = ("Polearm", "Staff", "Two-Handed")


def with_attacks(sheet: Sheet, lines: list[AttackLine], warnings: list[str]) -> Sheet:
    """Each printed attack takes the place of the same weapon from the armory."""
    printed: dict[str, Weapon] = {}
    for line in lines:
        weapon = _weapon(sheet, line, warnings)
        earlier = printed.get(weapon.id, weapon.but(modes=()))
        printed[weapon.id] = earlier.but(modes=earlier.modes + weapon.modes)
    bites = any(weapon.natural is Part.FACE for weapon in printed.values())
    others = [
        weapon
        for weapon in sheet.weapons
        if weapon.id not in printed and not (bites and weapon.id == "bite")
    ]
    weapons = sorted([*printed.values(), *others], key=_order)
    check_attack_count(sum(len(weapon.modes) for weapon in weapons))
    return sheet.but(weapons=numbered(weapons))


def _order(weapon: Weapon) -> tuple[int, bool]:
    return rank(weapon), not any(mode.melee for mode in weapon.modes)


def _weapon(sheet: Sheet, line: AttackLine, warnings: list[str]) -> Weapon:
    known = find_equipment(_MISSILE.sub("", line.name))
    if known and known.item.attacks:
        with_shield = any(weapon.is_shield for weapon in sheet.weapons)
        weapon = wielded(sheet, known, with_shield=with_shield)
    else:
        part = striking_part(line.name) or (None if has_hands(sheet) else Part.FACE)
        weapon = Weapon(id=slug(line.name), name=line.name, natural=part)

    damages = _damages(line, warnings)
    check_attack_count(len(damages))
    modes = tuple(_mode(sheet, weapon, line, damage) for damage in damages)
    if len(modes) > 1:
        modes = tuple(mode.but(usage=mode.usage or _usage(mode)) for mode in modes)
    if not weapon.modes and not weapon.natural and modes[0].melee:
        warnings.append(f"{line.name} is not in the armory; it weighs {_GUESSED_WEIGHT} lb here.")
        weapon = weapon.but(weight=_GUESSED_WEIGHT)
    return weapon.but(modes=modes)


def _usage(mode: Mode) -> str:
    return "Swing" if mode.swung else "Thrust" if mode.melee else ""


def _damages(line: AttackLine, warnings: list[str]) -> list[Damage | None]:
    """The first damage, and those offered in its place. What follows a plus is a rider."""
    sentence = re.split(r"\.(?!\d)", line.text)[0]
    choices = [_DAMAGE.search(choice) for choice in re.split(r"(?i) or |;", sentence)]
    damages = [damage for each in choices if each and (damage := parse_damage(each[0])[0])]
    rest = sentence
    for pattern in (_DAMAGE, PRINTED_REACH, *PRINTED_COLUMNS.values(), _OF_NO_ACCOUNT):
        rest = pattern.sub("", rest, count=len(damages) if pattern is _DAMAGE else 0)
    if not damages:
        warnings.append(f"{line.name} does “{one_line(sentence)}”, which is left to the GM.")
    elif rest:
        warnings.append(f"{line.name} does “{one_line(sentence)}”; only its dice are rolled.")
    return [*damages] or [None]


def _own_reach(sheet: Sheet, weapon: Weapon, printed: str) -> tuple[int, ...]:
    """A printed reach counts the wielder's size, which the rules will add again."""
    yards = parse_reach(printed) or (1,)
    longest = max(1, max(yards) - (0 if weapon.natural else added_reach(sheet.size)))
    return tuple(sorted({min(each, longest) for each in yards}))


def _mode(sheet: Sheet, weapon: Weapon, line: AttackLine, damage: Damage | None) -> Mode:
    reach, columns = PRINTED_REACH.search(line.text), columns_in(line.text)
    only_shoots = bool(weapon.modes) and not any(mode.melee for mode in weapon.modes)
    missile = not reach and bool(
        columns.keys() & {"yards", "accuracy", "rate", "shots"}
        or only_shoots
        or _MISSILE.search(line.name)
    )
    like = [mode for mode in weapon.modes if mode.melee != missile]
    same_type = [m for m in like if m.damage and damage and m.damage.type == damage.type]
    mode = next(iter(same_type or like), None) or _guessed(sheet, weapon, line, damage)

    parry = None
    if mode.parry is not None and not missile:
        parry = mode.parry + line.skill // 2 - mode.skill // 2
    mode = mode.but(
        skill=line.skill,
        damage=damage,
        damage_text="" if damage else one_line(line.text),
        parry=parry,
    )
    if reach:
        return mode.but(reach=_own_reach(sheet, weapon, reach[1]), regrips="*" in reach[1])
    if not missile:
        return mode
    if not like:
        thrown = "thrown" in line.name.casefold() or columns.get("shots", "").upper().startswith(
            "T"
        )
        by_muscle = thrown or (damage is not None and damage.type in ("imp", "cut", "cr"))
        mode = mode.but(reach=(), swung=False, two_handed=False, muscle_powered=by_muscle)
        mode = mode.but(missile=Missile(thrown=thrown and not weapon.natural))
    elif damage and (listed := like[0].damage) and listed.explosive:
        mode = mode.but(damage=damage.but(explosive=True, fragments=listed.fragments))
    return ranged(exploding(mode, line.text), sheet.st, **columns)


def _guessed(sheet: Sheet, weapon: Weapon, line: AttackLine, damage: Damage | None) -> Mode:
    """A mode for what the armory lacks. Its skill is the one listed at the same level."""
    kinds = ("Karate", "Boxing", "Brawling") if weapon.natural else derived.WEAPON_SKILLS
    skill_name = next(
        (name for name in kinds if derived.named(sheet.skills, name) == line.skill),
        "DX" if weapon.natural else "",
    )
    parries = weapon.natural in (None, Part.HAND)
    heavy = damage is not None and (damage.type == "cut" or damage.dice.count > sheet.thrust.count)
    return Mode(
        skill_name=skill_name,
        skill=line.skill,
        damage=damage,
        swung=heavy and not weapon.natural,
        reach=(0, 1) if weapon.natural is Part.FOOT else (0,) if weapon.natural else (1,),
        parry=derived.parry(line.skill, skill_name, sheet.traits) if parries else None,
        flail=skill_name.endswith("Flail"),
        two_handed=skill_name.startswith(_TWO_HANDED_SKILLS),
    )
