"""Movement points, evading and sprinting."""

import pytest

from arena import NORTH, NORTHEAST, SOUTH, SOUTHEAST, Arena, duel, fighter
from passado import Hex, Refused
from passado.combat.gm.conditions import Afflict, Relieve
from passado.combat.gm.overrides import SetPosture
from passado.combat.gm.setup import Face, Paint, Reposition
from passado.model.route import Gait


def alone(at=(0, 0), **scores):
    return Arena().add("Ann", fighter(**scores), at).start()


def costs(arena):
    return [(stride.kind, stride.cost) for stride in arena.state.turn.path]


def corridor(arena):
    walls = [Hex(q, r) for q in (-1, 1) for r in range(-8, 8)]
    return arena.do(Paint(hexes=walls, terrain="wall"))


@pytest.mark.parametrize(
    ("to", "gait", "strides", "facing"),
    [
        ((1, -1), Gait.RUNNING, [("forward", 1)], NORTHEAST),
        ((1, -1), Gait.BACKING, [("sidestep", 2)], NORTH),
        ((1, 0), Gait.BACKING, [("back", 2)], NORTH),
        ((0, 2), Gait.BACKING, [("back", 2)] * 2, NORTH),
        ((0, 2), Gait.RUNNING, [("turn", 1)] * 2 + [("forward", 1)] * 2, SOUTH),
    ],
)
def test_what_each_stride_costs(to, gait, strides, facing):
    arena = alone().move(to, gait=gait)
    assert (costs(arena), arena["ann"].facing) == (strides, facing)


def test_a_step_goes_any_way_and_ends_in_any_facing():
    arena = alone().maneuver("attack").move((0, 1), facing=SOUTH)
    assert (arena["ann"].hex, arena["ann"].facing) == ((0, 1), SOUTH)


def test_after_more_than_half_move_the_free_turn_is_one_side():
    arena = alone().move((0, -5), facing=NORTHEAST)
    with pytest.raises(Refused):
        arena.move(facing=SOUTHEAST)


def test_changing_one_s_mind_about_facing_costs_nothing():
    arena = alone().move(facing=SOUTH).move(facing=NORTHEAST).move(facing=NORTH)
    assert arena.move((0, -5))["ann"].hex == (0, -5)


@pytest.mark.parametrize(
    ("terrain", "cost"),
    [("grass", 1), ("rough ground", 2), ("mud", 2), ("stairs", 2), ("shallow water", 2)],
)
def test_bad_ground(terrain, cost):
    arena = alone().do(Paint(hexes=[(0, -1)], terrain=terrain)).move((0, -1))
    assert costs(arena) == [("forward", cost)]


def test_deep_water_takes_every_point_and_one_hex_is_always_possible():
    arena = alone().do(Paint(hexes=Hex(0, -3).within(2), terrain="deep water")).move((0, -1))
    with pytest.raises(Refused):
        arena.move((0, -2))
    slow = alone(basic_move=1).do(SetPosture(figure="ann", posture="crawling"))
    assert slow.move((1, 0))["ann"].hex == (1, 0)


def test_sitting_is_immobile():
    with pytest.raises(Refused, match="sitting"):
        alone().do(SetPosture(figure="ann", posture="sitting")).move((0, -1))


def test_solid_things_and_the_edge_of_the_map_are_gone_round():
    arena = alone().do(Paint(hexes=[(0, -1)], terrain="pillar"))
    with pytest.raises(Refused, match="pillar is in the way"):
        arena.move((0, -1))
    with pytest.raises(Refused, match="edge of the map"):
        arena.move((0, -400))
    assert Hex(0, -1) not in [stride.hex for stride in arena.move((0, -2)).state.turn.path]


def test_an_ally_or_a_body_costs_1_and_only_a_body_can_be_stood_on():
    arena = corridor(alone()).add("Cy", fighter(), (0, -1)).add("Bob", fighter(), (0, -3), 0, "Red")
    arena.do(Afflict(figure="bob", condition="unconscious"))
    with pytest.raises(Refused, match="Cy is in the way"):
        arena.move((0, -1))
    assert costs(arena.move((0, -2))) == [("forward", 2), ("forward", 2)]
    arena.do(Relieve(figure="bob", label="unconscious"))
    assert arena["ann"].hex not in arena["bob"].hexes


def test_bad_footing_costs_2_to_attack_and_1_to_defend():
    arena = duel(fighter("Broadsword"), fighter())
    arena.do(Paint(hexes=[(0, 0), (0, -1)], terrain="mud")).attack("bob", attack=10)
    assert (arena.targets("attack"), arena.scores["dodge"]) == ([10], 7)


class TestEvading:
    @pytest.mark.parametrize(
        ("posture", "facing", "modifier"),
        [
            ("standing", SOUTH, -5),
            ("kneeling", SOUTH, -2),
            ("standing", NORTHEAST, -5 + 2),
            ("standing", NORTH, -5 + 5),
            ("prone", SOUTH, 5),
        ],
    )
    def test_the_modifiers(self, posture, facing, modifier):
        arena = corridor(duel(fighter(), fighter())).do(Face(figure="bob", facing=facing))
        arena.do(SetPosture(figure="bob", posture=posture)).move((0, -3), bar_the_way="bar")
        assert arena.target == 10 + modifier
        assert arena.answer(evade=3, obstruct=16)["ann"].hex == (0, -3)

    def test_it_needs_no_roll_if_the_foe_allows_it(self):
        arena = corridor(duel(fighter(), fighter())).move((0, -2), bar_the_way="allow")
        assert arena["ann"].hex == (0, -2)

    def test_a_way_round_is_preferred(self):
        assert duel(fighter(), fighter()).move((0, -2)).question is None

    def test_a_failure_never_leaves_two_in_a_hex(self):
        arena = corridor(duel(fighter(), fighter(), yards=3)).add("Cy", fighter(), (0, -2))
        arena.move((0, -4), bar_the_way="bar", evade=12, obstruct=8)
        assert arena["ann"].hex == (0, -1)

    def test_a_hex_filled_during_the_rolls_is_not_entered(self):
        arena = corridor(duel(fighter(), fighter())).add("Cy", fighter(), (0, 5))
        arena.move((0, -2), bar_the_way="bar", evade=3).do(Reposition(places={"cy": (0, -2)}))
        assert arena.answer(obstruct=16)["ann"].hex == (0, 0)


class TestSprinting:
    @pytest.mark.parametrize(
        ("waypoints", "earned"),
        [
            ([(0, -3)], True),
            ([(0, -2)], False),
            ([(0, -1), (1, -2), (1, -3)], True),
            ([(0, -1), (1, -2), (2, -2)], False),
            ([(0, 3)], True),
        ],
        ids=["half move", "less", "weaving", "curving", "after a pivot"],
    )
    def test_what_earns_it(self, waypoints, earned):
        assert ("running" in alone().move(*waypoints).end()["ann"].conditions) == earned

    def test_it_needs_good_ground_and_the_move_maneuver(self):
        arena = alone().move((0, -5)).end()
        with pytest.raises(Refused):
            arena.maneuver("move-and-attack").move((0, -11))
        corridor(arena).do(Paint(hexes=Hex(0, -7).within(3), terrain="stairs")).maneuver("move")
        with pytest.raises(Refused):
            arena.move((0, -8))

    def test_it_is_lost_by_stopping(self):
        with pytest.raises(Refused):
            alone().move((0, -5)).end().end().move((0, -11))

    def test_there_is_no_retreat_after_it(self):
        arena = duel(fighter(), fighter("Broadsword"), yards=12).move((0, -5)).end().end()
        assert "dodge+retreat" not in arena.move((0, -11)).end().attack("ann", attack=9).scores

    def test_every_15_seconds_of_it_risks_1_fp(self):
        arena = alone(ht=11, skills={"Running": 13}).move((0, -5)).end()
        for second in range(1, 16):
            arena.do(Reposition(places={"ann": (0, 0)})).move((0, -6)).end()
            assert (arena.asking == "sprint") == (second == 15)
        assert arena.target == 13
        assert arena.answer(sprint=14)["ann"].fp == 10
