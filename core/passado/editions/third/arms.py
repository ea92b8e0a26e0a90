"""A fourth-edition fighter's weapons, as third edition has them."""

from passado.dice import Dice
from passado.editions.third import derived
from passado.editions.third.armory import WeaponRow, find_arm
from passado.editions.third.derived import FENCING, LIGHT, level
from passado.model.sheet import Damage, Missile, Mode, Part, Sheet, Weapon

FENCING_SKILLS = (FENCING, "Rapier", "Saber", "Smallsword")

_EDGE = {"fine": 1, "very fine": 2}
_DEFAULTS = {"Knife": -4, "Knife Throwing": -4, "Spear Throwing": -4, "Crossbow": -4}
_DEFAULTS |= dict.fromkeys(("Flail", "Bow", "Sling"), -6)
_DAMAGE_MARKS = ("ignores_dr", "knockback", "wounds", "blunt_trauma")
_NOT_IN_TABLES = ("dose", "effects", "limits", "grapples", "note", "reminder", "sources")
_UNARMED_DAMAGE = {"Karate": 5, "Brawling": 10}
"""The levels of skill that add a point of damage."""


def weight_of(weapon: Weapon) -> float:
    arm = None if weapon.natural else find_arm(weapon.name)
    return weapon.weight if arm is None or arm.weight is None else arm.weight


def converted(old: Sheet, new: Sheet, weapon: Weapon) -> Weapon:
    """Returns a weapon converted to third edition, with the same id.

    `new` is the converted sheet, whose attributes, skills and load are already settled.
    """
    arm = None if weapon.natural else find_arm(weapon.name)
    if weapon.natural and weapon.id in ("punch", "kick"):
        modes = [_unarmed(new, weapon, mode) for mode in weapon.modes]
    elif arm and arm.attacks:
        listed = [_from_table(old, new, weapon, line, arm.other_skill) for line in arm.attacks]
        thrown = [] if any(not mode.melee for mode in listed) else weapon.modes
        listed = [_with_effects(_customized(mode, weapon), weapon) for mode in listed]
        # The grip that the sheet prefers stays first.
        both = bool(weapon.modes) and weapon.modes[0].two_handed
        modes = sorted(listed, key=lambda mode: (not mode.melee, mode.two_handed != both))
        modes += [mode for mode in thrown if not mode.melee]
    else:
        modes = [_kept(old, new, weapon, mode) for mode in weapon.modes]
    weapon = weapon.but(modes=tuple(modes), weight=weight_of(weapon))
    if not weapon.is_shield:
        return weapon
    pd = weapon.shield_bonus and weapon.shield_bonus + 1
    if arm and weapon.shield_bonus <= 1:
        # A buckler has less than a small shield, though their Defense Bonus is the same.
        pd = min(arm.pd, pd or arm.pd)
    # Fourth edition's Block is the same half of skill, plus 3.
    block = weapon.block and max(1, weapon.block - 3)
    return weapon.but(shield_bonus=pd, block=block)


def _customized(listed: Mode, weapon: Weapon) -> Mode:
    """Returns a mode from the tables, with what the sheet says that this one weapon does."""
    use = (listed.melee, listed.swung, listed.two_handed and listed.melee)
    for mode in weapon.modes:
        if mode.custom and (mode.melee, mode.swung, mode.two_handed and mode.melee) == use:
            return listed.but(
                damage=mode.damage,
                damage_text=mode.damage_text,
                reach=mode.reach,
                missile=mode.missile.but(snap=mode.missile.snap or listed.missile.snap),
            )
    return listed


def _with_effects(listed: Mode, weapon: Weapon) -> Mode:
    """Returns a mode from the tables, with the effects and words of the sheet's mode like it."""
    alike = [mode for mode in weapon.modes if mode.melee == listed.melee]
    own = max(alike, key=lambda mode: mode.swung == listed.swung, default=None)
    if own is None:
        return listed
    damage = listed.damage
    if damage and own.damage:
        damage = damage.but(**{mark: getattr(own.damage, mark) for mark in _DAMAGE_MARKS})
    return listed.but(damage=damage, **{field: getattr(own, field) for field in _NOT_IN_TABLES})


def _unhindered(old: Sheet, mode: Mode) -> int:
    """Returns a fourth-edition mode's skill, before any lack of ST or a fencer's encumbrance."""
    return mode.skill + max(0, mode.min_st - old.st) + (old.encumbrance if mode.fencing else 0)


def _with_skill(new: Sheet, mode: Mode, skill: int, *, parries: bool) -> Mode:
    skill -= max(0, mode.min_st - new.st)
    two_thirds = mode.skill_name == "Staff" or (mode.fencing and new.encumbrance <= LIGHT)
    parry = derived.parry(new, skill, mode.skill_name, two_thirds=two_thirds)
    return mode.but(skill=skill, parry=parry if parries else None)


def _from_table(old: Sheet, new: Sheet, weapon: Weapon, line: WeaponRow, other_skill: str) -> Mode:
    melee, name = bool(line.reach), line.skill
    alike = [m for m in weapon.modes if (m.melee, m.two_handed) == (melee, line.two_handed)]
    learned = level(new, name)
    skill = _unhindered(old, alike[0]) if alike else learned or new.dx + _DEFAULTS.get(name, -5)
    if name == FENCING or not melee:
        skill = max(skill, learned)
    if other_skill and level(new, other_skill) > (learned or skill):
        name, skill = other_skill, level(new, other_skill)

    dice = (derived.swing if line.base == "sw" else derived.thrust)(new.st).plus(line.adds)
    if line.most:
        dice = min(dice, Dice.parse(line.most), key=lambda dice: dice.lowest + dice.highest)
    edge = _EDGE.get(weapon.quality, 0) if line.type != "cr" else 0
    mode = Mode(
        usage=line.usage,
        skill_name=name,
        skill=skill,
        damage=Damage(dice=dice.plus(edge), type=line.type),
        swung=line.base == "sw",
        reach=line.reach,
        regrips=line.regrips,
        fencing=name == FENCING,
        unbalanced=line.unbalanced,
        flail=name == "Flail",
        sticks=melee and line.base == "sw" and line.type == "imp",
        min_st=line.st,
        two_handed=line.two_handed,
        missile=Missile() if melee else _missile(new, line),
    )
    return _with_skill(new, mode, skill, parries=melee)


def _missile(sheet: Sheet, line: WeaponRow) -> Missile:
    half, most = (max(1, int(sheet.st * times) + adds) for times, adds in line.range)
    return Missile(
        accuracy=line.accuracy,
        half_range=half,
        max_range=most,
        shots=int(bool(line.reload)),
        reload=line.reload,
        thrown=not line.reload,
        snap=line.snap,
    )


def retrained(sheet: Sheet, weapon: Weapon) -> Weapon:
    def known(name: str) -> int:
        return level(sheet, name) or sheet.dx + _DEFAULTS.get(name, -4 if "(" in name else -5)

    modes = (
        _with_skill(sheet, mode, known(mode.skill_name), parries=mode.parry is not None)
        for mode in weapon.modes
    )
    block = weapon.block and max(1, (level(sheet, "Shield") or sheet.dx - 4) // 2)
    return weapon.but(modes=tuple(modes), block=block)


def _kept(old: Sheet, new: Sheet, weapon: Weapon, mode: Mode) -> Mode:
    """Converts a mode of a weapon that the tables lack, keeping its damage and reach."""
    if weapon.natural:
        return mode.but(parry=mode.parry and max(derived.bare_parries(new).values()))
    skill = _unhindered(old, mode)
    if mode.skill_name in FENCING_SKILLS:
        mode, skill = mode.but(skill_name=FENCING), max(skill, level(new, FENCING))
    mode = mode.but(unbalanced=mode.unbalanced or mode.unwieldy, unwieldy=False)
    return _with_skill(new, mode, skill, parries=mode.parry is not None)


def _unarmed(new: Sheet, weapon: Weapon, mode: Mode) -> Mode:
    kicks = weapon.natural is Part.FOOT
    levels = {name: level(new, name) for name in _UNARMED_DAMAGE} | {"DX": new.dx}
    name = max(levels, key=levels.__getitem__)
    training = max(levels[skill] // per_point for skill, per_point in _UNARMED_DAMAGE.items())
    dice = derived.thrust(new.st).plus(training - (0 if kicks else 2))
    return mode.but(
        skill_name=name,
        skill=max(mode.skill, levels[name] - (2 if kicks else 0)),
        damage=mode.damage and mode.damage.but(dice=dice),
        reach=(1,) if kicks else (0, 1),
        parry=mode.parry and max(derived.bare_parries(new).values()),
    )
