"""Updates a weapon's skill, defenses and damage after its wielder's sheet has changed."""

from passado.armory.items import find_equipment
from passado.armory.wielding import wielded
from passado.dice import Dice
from passado.editions.fourth import derived
from passado.model.sheet import Mode, Sheet, Weapon
from passado.traits.strength import bow_bonus, striking_st


def retrained(weapon: Weapon, old: Sheet, new: Sheet) -> Weapon:
    known = None if weapon.natural else find_equipment(f"{weapon.quality} {weapon.name}")
    shielded = any(each.shield_bonus for each in old.weapons)
    if known and wielded(old, known, with_shield=shielded).but(id=weapon.id) == weapon:
        return wielded(new, known, with_shield=shielded).but(id=weapon.id)
    block = weapon.block
    if block is not None:
        was, now = (derived.block(level(s, skill_of(weapon)), s.traits) for s in (old, new))
        block += now - was
    return weapon.but(
        modes=tuple(_mode(weapon, mode, old, new) for mode in weapon.modes), block=block
    )


def skill_of(weapon: Weapon) -> str:
    """Returns the name of a weapon's main skill, or "" if its sheet does not say."""
    named = weapon.modes[0].skill_name if weapon.modes else ""
    return named or ("Shield" if weapon.is_shield else "")


def level(sheet: Sheet, skill: str) -> int:
    """Returns a skill's level. One that is neither learned nor in the tables is at DX."""
    if skill in derived.WEAPON_SKILLS:
        return derived.skill_level(skill, sheet.dx, sheet.skills)
    return derived.named(sheet.skills, skill) or sheet.dx


def _mode(weapon: Weapon, mode: Mode, old: Sheet, new: Sheet) -> Mode:
    def burden(sheet: Sheet) -> int:
        return sheet.encumbrance if mode.fencing or mode.skill_name in ("Karate", "Judo") else 0

    def trained(sheet: Sheet) -> int:
        return level(sheet, mode.skill_name) - max(0, mode.min_st - sheet.st)

    def parry(sheet: Sheet, skill: int) -> int:
        return derived.parry(skill, mode.skill_name, sheet.traits) - burden(sheet)

    def strength(sheet: Sheet) -> Dice:
        st = striking_st(sheet, f"{weapon.name} {mode.usage}", weapon.natural)
        st += bow_bonus(sheet, mode.skill_name, level(sheet, mode.skill_name))
        st = min(st, 3 * mode.min_st or st)
        return derived.swing(st) if mode.swung else derived.thrust(st)

    was = mode.skill + burden(old)
    now = was + trained(new) - trained(old)
    damage = mode.damage
    if damage and mode.muscle_powered:
        damage = damage.but(dice=damage.dice.shifted(strength(old), strength(new)))
    return mode.but(
        skill=now - burden(new),
        parry=None if mode.parry is None else mode.parry + parry(new, now) - parry(old, was),
        damage=damage,
    )
