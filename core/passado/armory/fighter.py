"""A finished sheet from attributes, traits, skills and the names of equipment."""

from collections.abc import Iterable, Mapping
from math import floor

from passado.armory.items import Equipment, find_equipment
from passado.armory.natural import natural_weapons
from passado.armory.notation import numbered, rank
from passado.armory.wielding import wielded
from passado.editions.fourth import derived
from passado.errors import Refused
from passado.model.entry import Entry
from passado.model.sheet import Sheet
from passado.traits.build import carrying_share
from passado.traits.fitness import fatigue_points
from passado.traits.strength import lifting_st, striking_st


def build_sheet(
    name: str,
    *,
    st: int = 10,
    dx: int = 10,
    iq: int = 10,
    ht: int = 10,
    hp: int | None = None,
    fp: int | None = None,
    will: int | None = None,
    per: int | None = None,
    basic_speed: float | None = None,
    basic_move: int | None = None,
    size: int = 0,
    traits: Mapping[str, int] | Iterable[str] = (),
    skills: Mapping[str, int] | None = None,
    equipment: Iterable[str | Equipment] = (),
    extra_load: float = 0,
) -> Sheet:
    """Returns a fourth-edition sheet, deriving every score that is left out.

    `traits` maps names to levels, or just names them. `extra_load` is the pounds carried beside
    the equipment. A name that the armory does not know is refused.
    """
    carried = [_find(each) if isinstance(each, str) else each for each in equipment]
    levels = traits if isinstance(traits, Mapping) else dict.fromkeys(traits, 1)
    speed = derived.basic_speed(dx, ht) if basic_speed is None else basic_speed
    basic_move = floor(speed) if basic_move is None else basic_move
    lift = derived.basic_lift(lifting_st(st, levels)) * carrying_share(levels)
    load = extra_load + sum(each.item.weight * each.count for each in carried)
    encumbrance = derived.encumbrance(load, lift)
    sheet = Sheet(
        name=name,
        st=st,
        dx=dx,
        iq=iq,
        ht=ht,
        hp=max(1, st) if hp is None else hp,
        fp=fatigue_points(levels, ht if fp is None else fp),
        will=iq if will is None else will,
        per=iq if per is None else per,
        basic_speed=speed,
        basic_move=basic_move,
        basic_lift=lift,
        size=size,
        load=load,
        encumbrance=encumbrance,
        move=derived.move(basic_move, encumbrance),
        dodge=derived.dodge(speed, encumbrance, levels),
        traits={str(trait): level for trait, level in levels.items()},
        entries=tuple(_entry(each) for each in carried),
        skills=dict(skills or {}),
        armor=tuple(each.item.armor for each in carried if each.item.armor),
    )
    sheet = sheet.but(thrust=derived.thrust(striking_st(sheet)))
    with_shield = any(each.item.shield_bonus for each in carried)
    held = [
        wielded(sheet, each, with_shield=with_shield)
        for each in carried
        if not each.item.armor
        for _ in range(each.count)
    ]
    return sheet.but(weapons=numbered([*sorted(held, key=rank), *natural_weapons(sheet)]))


def _entry(carried: Equipment) -> Entry:
    item = carried.item
    return Entry(
        kind="item", name=item.name, level=carried.count, marked="scores" if item.armor else ""
    )


def _find(text: str) -> Equipment:
    if found := find_equipment(text):
        return found
    raise Refused(f"The armory has no {text[:60]!r}")
