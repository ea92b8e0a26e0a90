"""Suggested turns keep out of fire."""

from arena import SOUTH, Arena, fighter
from passado.combat.gm.lasting import LayLasting
from suggested_play import play_turn


def fire_at(at, radius):
    arena = Arena().add("Ann", fighter("Broadsword"), (0, 0), player_rolls=False)
    arena.add("Bob", fighter("Broadsword"), (0, -10), SOUTH, side="Red", player_rolls=False)
    return arena.start().do(LayLasting(what="fire", at=at, radius=radius))


def test_they_go_round_a_fire_to_fight():
    arena = fire_at((0, -5), 4)
    for _ in range(12):
        play_turn(arena.fight)
    assert arena.rolls("attack")
    assert not arena.rolls("lasting-damage")


def test_one_who_stands_in_fire_leaves_it():
    arena = fire_at((0, 0), 3)
    play_turn(arena.fight)
    assert arena["ann"].hex not in arena.state.lasting[1].hexes
