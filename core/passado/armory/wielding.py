"""Works out an armory weapon's skill, damage and defenses for one fighter."""

import re

from passado.armory.attack_reader.modes import with_words
from passado.armory.items import Equipment, Item, Quality, WeaponAttack
from passado.armory.notation import (
    exploding,
    features_in,
    parse_damage,
    parse_reach,
    ranged,
    slug,
    with_table_marks,
)
from passado.armory.weapon_kinds import read_kinds
from passado.editions.fourth import derived
from passado.model.attack_effects import Spread
from passado.model.sheet import Mode, Sheet, Weapon
from passado.traits.strength import bow_bonus, striking_st

_MUSCLE = re.compile(r"(thr|sw)([+-]\d+)?")
_QUALITY_DAMAGE: dict[Quality, int] = {"fine": 1, "very fine": 2}


def wielded(sheet: Sheet, equipment: Equipment, *, with_shield: bool) -> Weapon:
    item = equipment.item
    modes = [_mode(sheet, attack, equipment) for attack in item.attacks]
    # The best grip comes first: one hand beside a shield, else the better skill, else two hands.
    modes.sort(
        key=lambda mode: (
            not mode.melee,
            with_shield and mode.two_handed,
            -_level(sheet, mode.skill_name),
            not mode.two_handed,
        )
    )
    block = None
    if item.blocks_with:
        block = derived.block(_level(sheet, item.blocks_with), sheet.traits)
    weapon = Weapon(
        id=slug(item.name),
        name=item.name,
        modes=tuple(modes),
        weight=item.weight,
        quality=equipment.quality,
        shield_bonus=item.shield_bonus,
        block=block,
        large_shield=item.large,
        kinds=equipment.kinds,
        stowed=item.flask,
    )
    return read_kinds(weapon)


def _level(sheet: Sheet, skill: str) -> int:
    return derived.skill_level(skill, sheet.dx, sheet.skills)


def _as_flask(mode: Mode, item: Item) -> Mode:
    """Returns a flask's mode. One that only leaves something is thrown at a hex."""
    mode = mode.but(
        missile=mode.missile.but(shatters=True, leaves=item.leaves), sources=(item.name,)
    )
    if item.leaves and mode.damage is None:
        return mode.but(spread=Spread(shape="area", yards=item.leaves.radius))
    return mode


def _mode(sheet: Sheet, attack: WeaponAttack, equipment: Equipment) -> Mode:
    quality, weight = equipment.quality, equipment.item.weight
    least_st = int(attack.st.rstrip("†‡") or 0)
    # A weapon can pass on no more than three times the strength that it needs.
    drawn = bow_bonus(sheet, attack.skill, _level(sheet, attack.skill))
    st, striking = (
        equipment.rated_st or min(own + drawn, 3 * least_st or own + drawn)
        for own in (sheet.st, striking_st(sheet, equipment.item.name, None))
    )
    skill = _level(sheet, attack.skill) - max(0, least_st - sheet.st)
    burden = sheet.encumbrance if "F" in attack.parry else 0

    text = attack.damage
    if muscle := _MUSCLE.match(text):
        dice = derived.swing(striking) if muscle[1] == "sw" else derived.thrust(striking)
        bonus = _QUALITY_DAMAGE.get(quality, 0) if text.endswith(("cut", "imp")) else 0
        text = f"{dice.plus(int(muscle[2] or 0) + bonus)}{text[muscle.end() :]}"
    damage, damage_text = parse_damage(text)

    parry = None
    if attack.parry:
        modifier = int(attack.parry.rstrip("FU"))
        parry = derived.parry(skill, attack.skill, sheet.traits) + modifier - burden

    mode = Mode(
        usage=attack.usage,
        skill_name=attack.skill,
        skill=skill - burden,
        damage=damage,
        damage_text=damage_text,
        swung=attack.damage.startswith("sw"),
        muscle_powered=muscle is not None and not equipment.rated_st,
        by_formula=True,
        custom=bool(equipment.rated_st),
        reach=parse_reach(attack.reach),
        parry=parry,
    )
    if not mode.melee:
        mode = ranged(
            exploding(mode, text),
            st,
            accuracy=str(attack.accuracy),
            yards=attack.range or derived.throwing_range(weight, sheet.basic_lift),
            rate=attack.rate,
            shots=attack.shots,
            bulk=str(attack.bulk),
            recoil=str(attack.recoil),
            **features_in(attack.features),
        )
    if equipment.item.flask:
        mode = _as_flask(mode, equipment.item)
    mode = with_table_marks(mode, reach=attack.reach, parry=attack.parry, strength=attack.st)
    return with_words(mode)
