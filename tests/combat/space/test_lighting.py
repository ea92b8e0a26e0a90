"""Lights lessen darkness, walls cast shadows, and smoke hinders sight."""

import random
from fractions import Fraction

import pytest

from arena import Arena, duel, fighter
from passado import Hex
from passado.analysis.odds import attack_odds
from passado.combat.attack import Attack, AttackPlanner
from passado.combat.gm.edit_map import Build, SetDarkness, SwingDoor
from passado.combat.gm.lasting import CarryLight, LayLasting, PlaceLight, RemoveLasting
from passado.combat.gm.setup import Paint
from passado.combat.space.lighting import darkness_at, lit_map
from passado.combat.space.sight import sight
from passado.model.battlefield import Terrain
from passado.model.entry import Entry
from passado.model.walls import Wall, WallKind

HERE = Hex(0, 0)


def darkened(arena, level=10):
    return arena.do(SetDarkness(hexes=tuple(arena.state.battlefield.hexes()), level=level))


def penalty(arena):
    return sight(arena.game, arena["ann"], arena["bob"]).penalty


def test_a_carried_torch_makes_total_darkness_minus_three():
    sheet = fighter("Broadsword").but(entries=(Entry(kind="item", name="Torch", level=2),))
    arena = darkened(duel(sheet, fighter(), yards=7))
    assert penalty(arena.action("ann", "light:torch")) == -10
    assert penalty(arena.move((0, -1))) == -3
    assert penalty(arena.action("ann", "light:torch")) == -10


def test_a_light_never_darkens():
    arena = darkened(duel(fighter(), fighter()), 2).do(CarryLight(figure="ann"))
    assert penalty(arena) == -2


def test_doors_and_pillars_cast_shadows():
    arena = darkened(Arena()).do(PlaceLight(at=HERE))
    arena.do(Build(walls=(Wall(a=(-2, -1.5), b=(2, -1.5), kind=WallKind.DOOR),)))
    arena.do(Paint(hexes=((0, 2),), terrain=Terrain.PILLAR))
    assert [darkness_at(arena.state, Hex(0, r)) for r in (-2, -1, 2, 3)] == [10, 3, 3, 10]
    assert darkness_at(arena.do(SwingDoor(door=1)).state, Hex(0, -2)) == 3
    assert darkness_at(arena.do(RemoveLasting(at=HERE)).state, HERE) == 10


def test_shadows_agree_with_the_walls_that_part_two_hexes():
    dice = random.Random(4)
    points = [(dice.uniform(-7, 7), dice.uniform(-7, 7)) for _ in range(12)]
    walls = tuple(Wall(a=a, b=b) for a, b in zip(points[::2], points[1::2], strict=True))
    state = darkened(Arena()).do(Build(walls=walls)).do(PlaceLight(at=HERE)).state
    lit = {at for at, level in lit_map(state).darkness.items() if level == 3}
    assert lit == {at for at in HERE.within(6) if not state.battlefield.wall_index.parts(HERE, at)}


def test_fire_lights_the_ground_around_it():
    state = darkened(Arena()).do(LayLasting(what="fire", at=HERE, radius=2)).state
    assert [darkness_at(state, Hex(0, r)) for r in (4, 5)] == [3, 10]


@pytest.mark.parametrize(
    ("what", "traits", "expected"),
    [
        ("smoke", {}, -10),
        ("smoke", {"Dark Vision": 1}, -10),
        ("fog", {"Infravision": 1}, 0),
        ("darkness", {}, -10),
        ("darkness", {"Dark Vision": 1}, 0),
    ],
)
def test_an_area_between_two_figures_blocks_sight(what, traits, expected):
    arena = duel(fighter().but(traits=traits), fighter(), yards=6).do(CarryLight(figure="bob"))
    assert penalty(arena.do(LayLasting(what=what, at=(0, -3)))) == expected


def test_smoke_and_darkness_add_up_to_ten_at_most():
    arena = duel(fighter(), fighter()).do(LayLasting(what="smoke", at=HERE, penalty=4))
    assert penalty(darkened(arena, 3)) == -7
    assert penalty(darkened(arena, 9)) == -10


def test_the_odds_count_torchlight():
    arena = darkened(duel(fighter("Broadsword"), fighter())).do(CarryLight(figure="ann"))
    strike = AttackPlanner(arena.game, Attack(foe="bob")).best().strike
    # Skill 12 at −3 hits on 81 of 216 rolls.
    assert attack_odds(arena.game, strike).misses == 1 - Fraction(81, 216)
