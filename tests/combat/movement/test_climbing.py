"""Climbing, ladders and clambering."""

import pytest

from arena import fighter
from passado.combat.gm.overrides import Hurt
from passado.combat.gm.setup import Reposition
from passado.combat.movement.climbing import StopClimbing
from passado.dice import Dice
from passado.tactics import suggest
from terrain import band, course, route

CLIFF = {6: band(-1, -2, -3)}


def turns_to_arrive(arena):
    start = arena.state.round
    while arena["ann"].has("climbing"):
        arena.end()
    return arena.state.round - start + 1


def test_climbing_13_under_a_medium_load_rolls_at_8_and_6_ft_takes_30_seconds():
    bryn = fighter(skills={"Climbing": 13}).but(encumbrance=2)
    arena = course(bryn, feet=CLIFF)
    assert (
        route(arena, (0, -1)).remarks[0].startswith("Climbs up 6 ft in 30 turns: Climbing 8, 26%")
    )
    assert turns_to_arrive(arena.move((0, -1), climb=8)) == 30
    assert arena["ann"].hex == (0, -1)


def test_a_ladder_takes_no_roll_at_3_ft_a_second_up_and_2_down():
    arena = course(feet=CLIFF, ladder=[(0, 0)])
    assert turns_to_arrive(arena.move((0, -1))) == 2
    assert turns_to_arrive(arena.turn_of("ann").move((0, 0))) == 3
    assert (arena["ann"].hex, arena["ann"].altitude) == ((0, 0), 0)


def test_clambering_onto_a_table_takes_two_turns_and_no_roll():
    arena = course(table=[(0, -1)])
    assert route(arena, (0, -1)).other_gait == "careful"
    assert turns_to_arrive(arena.move((0, -1), gait="careful")) == 2
    assert arena["ann"].hex == (0, -1)


def halfway_up():
    return course(fighter(hp=20), feet={12: band(-1)}, ladder=[(0, 0)]).move((0, -1)).end().end()


def test_a_stunned_climber_falls_from_where_it_is():
    arena = halfway_up().do(Hurt(figure="ann", dice=Dice(0, 11)), knockdown=12)
    assert "Ann falls 2 yards" in arena.story
    assert (arena["ann"].altitude, arena["ann"].has("climbing")) == (0, False)


def test_a_climber_can_let_go():
    assert "Ann drops 2 yards" in halfway_up().do(StopClimbing(figure="ann"), land=3).story


@pytest.mark.plays("clinging")
def test_clinging_walks_up_at_half_move():
    arena = course(fighter(traits=["Clinging", "Quadruped"]), feet={12: band(-1)})
    assert turns_to_arrive(arena.move((0, -1))) == 2


def test_a_suggestion_climbs_out_of_a_pit():
    arena = course(fighter("Broadsword"), pit=[(0, -3)]).do(Reposition(places={"ann": (0, -3)}))
    arena.fight.do(suggest(arena.game).commands[0])
    assert arena.asking == "climb"
