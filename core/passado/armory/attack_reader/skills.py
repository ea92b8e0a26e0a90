"""The skill of an attack for which a sheet gives none."""

from passado.armory.items import find_equipment
from passado.editions.fourth import derived
from passado.model.sheet import Mode, Sheet, Weapon

_INNATE_ATTACK = "Innate Attack"
_INNATE_DEFAULT = -4
_UNKNOWN_DEFAULT = -5
"""The default from DX of most weapon skills."""


def at_default(sheet: Sheet, weapon: Weapon, mode: Mode) -> Mode:
    """Returns the mode with the best skill or default that the sheet has for it."""
    if not weapon.natural:
        known = find_equipment(weapon.name)
        names = (mode.skill_name, *(each.skill for each in (known.item.attacks if known else ())))
        if name := next((each for each in names if each in derived.WEAPON_SKILLS), None):
            return mode.but(
                skill_name=name, skill=derived.skill_level(name, sheet.dx, sheet.skills)
            )
        return mode.but(skill=sheet.dx + _UNKNOWN_DEFAULT)
    if mode.melee:
        levels = {"DX": sheet.dx, "Brawling": derived.named(sheet.skills, "Brawling") or 0}
    else:
        innate = (level for name, level in sheet.skills.items() if name.startswith(_INNATE_ATTACK))
        levels = {_INNATE_ATTACK: max(innate, default=sheet.dx + _INNATE_DEFAULT)}
    name = max(levels, key=levels.__getitem__)
    return mode.but(skill_name=name, skill=levels[name])
