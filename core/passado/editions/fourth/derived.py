"""The scores that fourth edition derives from attributes, skills and load."""

from collections.abc import Mapping
from math import floor

from passado.combat.body.damage_by_st import swing as swing
from passado.combat.body.damage_by_st import thrust as thrust
from passado.model.sheet import Sheet
from passado.traits.registry import score_bonus

LOAD_LIMITS = (1, 2, 3, 6, 10)
"""The most that each encumbrance level carries, in Basic Lifts."""

MARTIAL_ARTS = ("Karate", "Judo")
"""The skills that parry swung weapons at no penalty. A load hinders them as it does fencing."""
TWO_HANDED_PARRIES = ("Wrestling", "Sumo Wrestling")
GRAPPLING = ("Judo", *TWO_HANDED_PARRIES)
UNARMED_SKILLS = (*MARTIAL_ARTS, "Boxing", "Brawling", *TWO_HANDED_PARRIES)

_FENCING = ("Rapier", "Saber", "Smallsword", "Main-Gauche")


def _fencing_defaults(**others: int) -> dict[str, int]:
    # "Fencing" is third edition's one skill for them all.
    return {"DX": -5, "Fencing": 0, **dict.fromkeys(_FENCING, -3), **others}


_DEFAULTS: dict[str, dict[str, int]] = {
    "Axe/Mace": {"DX": -5, "Two-Handed Axe/Mace": -3, "Flail": -4},
    "Bow": {"DX": -5},
    "Broadsword": {"DX": -5, "Shortsword": -2, "Rapier": -4, "Saber": -4, "Two-Handed Sword": -4},
    "Cloak": {"DX": -5, "Net": -4, "Shield": -4},
    "Crossbow": {"DX": -4},
    "Flail": {"DX": -6, "Two-Handed Flail": -3, "Axe/Mace": -4},
    "Guns (Pistol)": {"DX": -4, "Guns": 0, "Guns (Rifle)": -2},
    "Guns (Rifle)": {"DX": -4, "Guns": 0, "Guns (Pistol)": -2},
    "Guns (Musket)": {"DX": -4, "Guns": 0, "Guns (Rifle)": -2, "Guns (Pistol)": -2},
    "Guns (Shotgun)": {"DX": -4, "Guns": 0, "Guns (Rifle)": -2, "Guns (Pistol)": -2},
    "Knife": {"DX": -4, "Main-Gauche": -3, "Shortsword": -3},
    "Main-Gauche": _fencing_defaults(Knife=-4),
    "Polearm": {"DX": -5, "Spear": -4, "Staff": -4, "Two-Handed Axe/Mace": -4},
    "Rapier": _fencing_defaults(Broadsword=-4),
    "Saber": _fencing_defaults(Broadsword=-4, Shortsword=-4),
    "Shield": {"DX": -4, "Shield (Shield)": 0, "Shield (Buckler)": 0, "Buckler": 0},
    "Shortsword": {"DX": -5, "Broadsword": -2, "Knife": -4, "Saber": -4, "Smallsword": -4},
    "Sling": {"DX": -6},
    "Smallsword": _fencing_defaults(Shortsword=-4),
    "Lance": {"DX": -5, "Spear": -3},
    "Spear": {"DX": -5, "Staff": -2, "Polearm": -4},
    "Staff": {"DX": -5, "Spear": -2, "Polearm": -4},
    "Throwing": {"DX": -3},
    "Thrown Weapon (Axe/Mace)": {"DX": -4},
    "Thrown Weapon (Knife)": {"DX": -4},
    "Thrown Weapon (Spear)": {"DX": -4},
    "Two-Handed Axe/Mace": {"DX": -5, "Axe/Mace": -3, "Polearm": -4, "Two-Handed Flail": -4},
    "Two-Handed Flail": {"DX": -6, "Flail": -3, "Two-Handed Axe/Mace": -4},
    "Two-Handed Sword": {"DX": -5, "Broadsword": -4},
}
WEAPON_SKILLS = tuple(_DEFAULTS)

# ST times this many yards, for a weight up to each share of Basic Lift.
_THROWS = {0.05: 3.5, 0.1: 2.5, 0.15: 2, 0.2: 1.5, 0.25: 1.2, 0.3: 1.1, 0.4: 1, 0.5: 0.8}
_THROWS |= {0.75: 0.7, 1: 0.6, 1.5: 0.4, 2: 0.3}

# The levels above DX at which a skill earns each +1 per die.
_UNARMED_STEPS = {"Brawling": (2,), "Boxing": (1, 2), "Karate": (0, 1)}


def basic_lift(st: int) -> float:
    pounds = st * st / 5
    return pounds if pounds < 10 else round(pounds)


def basic_speed(dx: int, ht: int) -> float:
    return (dx + ht) / 4


def encumbrance(load: float, lift: float) -> int:
    """Returns the encumbrance level, 0 to 4. A load past the last limit still counts as 4."""
    return sum(load > lift * limit for limit in LOAD_LIMITS[:-1])


def move(basic_move: int, level: int) -> int:
    return max(min(1, basic_move), basic_move * (5 - level) // 5)


def dodge(speed: float, level: int, traits: Mapping[str, int]) -> int:
    return max(1, floor(speed) + 3 - level + score_bonus(traits, "dodge"))


def parry(skill: int, skill_name: str, traits: Mapping[str, int]) -> int:
    """Returns a Parry before the weapon's own modifier.

    An empty hand's `skill_name` is "Bare Hands".
    """
    return skill // 2 + 3 + score_bonus(traits, "parry", skill_name)


def bare_parries(sheet: Sheet) -> dict[str, int]:
    """Returns an empty hand's Parry under the sheet's load, by each unarmed skill known and by
    "DX".
    """
    levels = {name: named(sheet.skills, name) for name in UNARMED_SKILLS} | {"DX": sheet.dx}
    return {
        name: parry(level, "Bare Hands", sheet.traits)
        - (sheet.encumbrance if name in MARTIAL_ARTS else 0)
        for name, level in levels.items()
        if level is not None
    }


def block(skill: int, traits: Mapping[str, int]) -> int:
    return skill // 2 + 3 + score_bonus(traits, "block")


def named(levels: Mapping[str, int], name: str) -> int | None:
    """Returns the level of a skill or trait, in any letter case, or None if it is not listed."""
    wanted = name.casefold()
    return next((level for key, level in levels.items() if key.casefold() == wanted), None)


def is_learned(name: str, skills: Mapping[str, int]) -> bool:
    """Returns whether one of `WEAPON_SKILLS` is listed, under its own name or one that stands for
    it.
    """
    names = (name, *(other for other, penalty in _DEFAULTS[name].items() if not penalty))
    return any(named(skills, each) is not None for each in names)


def skill_level(name: str, dx: int, skills: Mapping[str, int]) -> int:
    """Returns the level of one of `WEAPON_SKILLS` as learned, or else its best default."""
    if (learned := named(skills, name)) is not None:
        return learned
    known = {**skills, "DX": dx}
    return max(
        level + penalty
        for source, penalty in _DEFAULTS[name].items()
        if (level := named(known, source)) is not None
    )


def throwing_range(weight: float, lift: float) -> str:
    """Returns the range of an unlisted thrown object as a multiple of ST, such as "x3.5"."""
    return f"x{next((times for share, times in _THROWS.items() if weight <= share * lift), 0.1)}"


def unarmed_bonus(skill_name: str, level: int, dx: int) -> int:
    """Returns what an unarmed skill adds to each die of damage."""
    return sum(level - dx >= step for step in _UNARMED_STEPS.get(skill_name, ()))
