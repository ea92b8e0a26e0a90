"""Telling a tight beam, such as a laser's, from burning damage that spreads."""

import re

from passado.model.sheet import Mode, Weapon

_MARKED_TIGHT = re.compile(r"(?i)\b(tbb|tight[- ]beam)\b")
_SPREADING = re.compile(r"(?i)\b(jet|cone|area|aura|breath|spray|wide|projector|flamer)\b")
_BEAM = re.compile(r"(?i)\b(laser|blaster|phaser|beam|ray)s?\b")
_FLAME = re.compile(r"(?i)\b(fire|flam|flare|torch|napalm|incendiar)")


def is_tight_beam(weapon: Weapon, mode: Mode) -> bool:
    """Returns whether an attack is a ranged burning one that is no jet, cone, area or explosion.

    Few sheets say so outright, so it goes by the attack's name, skill and range.
    """
    damage = mode.damage
    if damage is None or damage.type != "burn" or damage.explosive:
        return False
    if mode.spread or mode.jet or mode.aura:
        return False
    words = f"{weapon.name} {mode.usage} {mode.skill_name} {mode.damage_text}"
    if _MARKED_TIGHT.search(words):
        return True
    if mode.melee or mode.missile.thrown or _SPREADING.search(words):
        return False
    # A monster's cone is usually listed with one range only.
    return bool(_BEAM.search(words) or (mode.missile.half_range and not _FLAME.search(words)))
