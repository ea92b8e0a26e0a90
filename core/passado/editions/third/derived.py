"""The scores that third edition derives from attributes, skills and load."""

from math import floor

from passado.combat.body import damage_by_st
from passado.dice import Dice
from passado.model.sheet import Sheet
from passado.traits.registry import score_bonus

LOAD_LIMITS = (2, 4, 6, 12, 20)
"""The most that each encumbrance level carries, in pounds for each point of ST."""
SMALL_SHIELD_PD = 2
LIGHT = 1
"""The most encumbrance that fencing and the martial arts allow."""
FENCING = "Fencing"
MARTIAL_ARTS = ("Karate", "Judo")

_FULL_STRENGTH = 8


def thrust(st: int) -> Dice:
    return damage_by_st.thrust(st) if st >= _FULL_STRENGTH else _feeble(st)


def swing(st: int) -> Dice:
    return damage_by_st.swing(st) if st >= _FULL_STRENGTH else _feeble(st)


def _feeble(st: int) -> Dice:
    return Dice(1, st - 10) if st > 4 else Dice(0)


def level(sheet: Sheet, skill: str) -> int:
    """Returns the level of a skill on the sheet, in any letter case, or 0 if it is not there."""
    wanted = skill.casefold()
    return next((score for name, score in sheet.skills.items() if name.casefold() == wanted), 0)


def encumbrance(load: float, st: int) -> int:
    """Returns the encumbrance level, 0 to 4. A load past the last limit still counts as 4."""
    return sum(load > st * limit for limit in LOAD_LIMITS[:-1])


def move(sheet: Sheet) -> int:
    """Returns a sheet's Move under its load, keeping any that was bought apart from Speed."""
    bought = sheet.basic_move - floor(sheet.basic_speed)
    unladen = floor(sheet.basic_speed + level(sheet, "Running") / 8) + bought
    return max(min(1, sheet.basic_move), unladen - sheet.encumbrance)


def dodge(sheet: Sheet) -> int:
    return max(1, floor(sheet.basic_speed) - sheet.encumbrance) + dodge_bonus(sheet)


def dodge_bonus(sheet: Sheet) -> int:
    return score_bonus(sheet.traits, "dodge")


def parry(sheet: Sheet, skill: int, skill_name: str, *, two_thirds: bool) -> int:
    share = 2 * skill // 3 if two_thirds else skill // 2
    return (
        share + score_bonus(sheet.traits, "parry", skill_name) - (1 if skill_name == "Knife" else 0)
    )


def bare_parries(sheet: Sheet) -> dict[str, int]:
    """Returns an empty hand's Parry by each skill that it can use under its load, and by "DX"."""
    usable = (*(MARTIAL_ARTS if sheet.encumbrance <= LIGHT else ()), "Brawling")
    parries = {
        name: parry(sheet, skill, "Bare Hands", two_thirds=True)
        for name in usable
        if (skill := level(sheet, name))
    }
    return parries | {"DX": parry(sheet, sheet.dx, "Bare Hands", two_thirds=False)}
