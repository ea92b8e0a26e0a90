"""Doors: opened with a Ready, or fastened, forced and broken."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import Refused
from passado.combat.gm.edit_map import Build, FastenDoor, SwingDoor
from passado.combat.maneuvers.doors import StrikeDoor
from passado.model.entry import Entry
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory
from passado.tactics import suggest


def at_a_door(sheet=None, fastening=None):
    arena = Arena().do(Build(walls=[Wall(a=(-40, -0.5), b=(40, -0.5))]))
    arena.do(Build(walls=[Wall(a=(-0.5, -0.5), b=(0.5, -0.5), kind="door")]))
    (key,) = (k for k, wall in arena.state.battlefield.walls.items() if wall.kind == "door")
    arena.do(FastenDoor(door=key, fastening=fastening)).add("Ann", sheet or fighter(), (0, 0))
    arena.key = key
    return arena.add("Bob", fighter(), (0, -5), SOUTH, side="Red", player_rolls=False).start()


def door(arena):
    return arena.state.battlefield.walls.get(arena.key)


def test_opening_takes_a_ready():
    arena = at_a_door().maneuver("ready", "door")
    assert (door(arena).open, arena.state.turn.maneuver) == (True, "ready")


def test_a_locked_door_does_not_just_open_but_the_gm_can_open_it():
    arena = at_a_door(fastening="locked")
    with pytest.raises(Refused):
        arena.maneuver("ready", "door")
    assert door(arena.do(SwingDoor(door=arena.key))).open


def test_st_15_with_a_crowbar_against_an_average_lock_is_11_against_12():
    orla = fighter(st=15).but(entries=(Entry(kind="item", name="Crowbar"),))
    arena = at_a_door(orla, "locked").maneuver("ready", "force-door", force=8).rig("door", 11)
    assert (arena.targets("force"), arena.targets("door"), door(arena).open) == ([11], [12], True)


def test_a_second_try_costs_1_fp_and_is_at_minus_1():
    arena = at_a_door(fighter(st=15), "barred").maneuver("ready", "force-door", force=16)
    arena.turn_of("ann").maneuver("ready", "force-door", force=16)
    assert (arena.targets("force"), arena["ann"].fp, door(arena).open) == ([13, 12], 9, False)


def test_9_cutting_leaves_a_door_19_hp_and_it_breaks_past_0():
    arena = at_a_door(fighter("Axe", st=13), "barred").do(StrikeDoor(), damage=9)
    assert "injury 10, 19 HP left" in arena.story
    for _ in range(2):
        arena.turn_of("ann").do(StrikeDoor(), damage=9)
    assert door(arena.rig("door", 13)) is None


def test_the_players_do_not_see_that_a_door_is_locked():
    arena = at_a_door(fastening="locked")
    *_, (_, view) = PartyMemory().replay(arena.fight.history)
    walls = view.state.battlefield.walls.values()
    assert [wall.fastening for wall in walls if wall.kind == "door"] == [None]


@pytest.mark.parametrize(("fastening", "choice"), [(None, "door"), ("locked", "force-door")])
def test_a_suggestion_opens_or_forces_it(fastening, choice):
    assert suggest(at_a_door(fighter(st=18), fastening).game).commands[0].choice == choice
