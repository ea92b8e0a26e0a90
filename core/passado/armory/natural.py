"""Fists, feet, teeth and claws."""

from passado.armory.notation import slug
from passado.dice import Dice
from passado.editions.fourth import derived
from passado.model.sheet import Damage, Mode, Part, Sheet, Weapon
from passado.traits.body_shapes import lacks_hands
from passado.traits.born_biter import holding_on
from passado.traits.strength import striking_st

_TEETH = {"Fangs": "imp", "Sharp Teeth": "cut", "Sharp Beak": "pi+"}
_CLAWS = ("Sharp Claws", "Talons")


def has_hands(sheet: Sheet) -> bool:
    return not lacks_hands(sheet)


def natural_weapons(sheet: Sheet) -> list[Weapon]:
    """Returns the attacks that traits give, then a punch and a kick if the body has hands."""
    hands = has_hands(sheet)
    weapons = []
    teeth = next(
        (kind for name, kind in _TEETH.items() if derived.named(sheet.traits, name)),
        None if hands else "cr",
    )
    if teeth:
        weapons.append(
            _weapon(
                "Bite",
                Part.FACE,
                _strike(sheet, _thrust(sheet, "Bite, Beak", Part.FACE), ("Brawling",), -1, teeth),
            )
        )
    if any(derived.named(sheet.traits, trait) for trait in _CLAWS):
        slash = _strike(
            sheet,
            _thrust(sheet, "Claws, Talons", Part.HAND),
            ("Karate", "Boxing", "Brawling"),
            -1,
            "cut",
        )
        weapons.append(_weapon("Claws", Part.HAND, slash))
    if derived.named(sheet.traits, "Hooves"):
        thrust = _thrust(sheet, "Hooves, Kick", Part.FOOT)
        kick = _strike(sheet, thrust, ("Brawling",), thrust.count, "cr")
        weapons.insert(0, _weapon("Hooves", Part.FOOT, kick.but(reach=(0, 1))))
    if hands:
        weapons += [_weapon("Punch", Part.HAND, _punch(sheet)), _kick(sheet)]
    return [holding_on(sheet, weapon) for weapon in weapons]


def _weapon(name: str, part: Part, mode: Mode) -> Weapon:
    return Weapon(id=slug(name), name=name, natural=part, modes=(mode.but(usage=name),))


def _known(sheet: Sheet, skills: tuple[str, ...]) -> dict[str, int]:
    """Returns the levels of the given skills that the fighter has, in order, and then DX."""
    levels = {name: derived.named(sheet.skills, name) for name in skills}
    return {name: level for name, level in levels.items() if level is not None} | {"DX": sheet.dx}


def _burden(sheet: Sheet, skill: str) -> int:
    return sheet.encumbrance if skill in derived.MARTIAL_ARTS else 0


def _thrust(sheet: Sheet, names: str, part: Part) -> Dice:
    """Returns the sheet's thrust, with any ST that only one of its attacks has."""
    usual, own = striking_st(sheet), striking_st(sheet, names, part)
    return sheet.thrust.shifted(derived.thrust(usual), derived.thrust(own))


def _strike(sheet: Sheet, thrust: Dice, skills: tuple[str, ...], adds: int, kind: str) -> Mode:
    levels = _known(sheet, skills)
    best = max(levels, key=lambda name: levels[name] - _burden(sheet, name))
    training = derived.unarmed_bonus(best, levels[best], sheet.dx) * thrust.count
    return Mode(
        skill_name=best,
        skill=levels[best] - _burden(sheet, best),
        damage=Damage(dice=thrust.plus(adds + training), type=kind),
        reach=(0, 1) if sheet.size > 0 else (0,),
    )


def _punch(sheet: Sheet) -> Mode:
    punch = _strike(
        sheet, _thrust(sheet, "Punch", Part.HAND), ("Karate", "Boxing", "Brawling"), -1, "cr"
    )
    return punch.but(parry=max(derived.bare_parries(sheet).values()))


def _kick(sheet: Sheet) -> Weapon:
    boots = any(armor.name == "Boots" for armor in sheet.armor)
    thrust = _thrust(sheet, "Kick", Part.FOOT)
    kick = _strike(sheet, thrust, ("Karate", "Brawling"), 1 if boots else 0, "cr")
    skill = max(kick.skill - 2, derived.named(sheet.skills, "Kicking") or kick.skill - 2)
    return _weapon("Kick", Part.FOOT, kick.but(skill=skill, reach=(0, 1)))
