"""Stunts that move a duelist, and forcing a foe over an edge."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import Hex
from passado.combat.gm.edit_map import SetElevation
from passado.combat.gm.setup import Paint
from passado.duel.commands import SetStyle, StartDuel
from passado.duel.plans import Change, Style, duel_of
from passado.duel.ploys import suggested_stunts
from passado.duel.timeline import Advance


def dueling(*painted):
    arena = Arena("cinematic-duel")
    for command in painted:
        arena.do(command)
    arena.add("Ann", fighter("Broadsword", hp=90), (0, 0))
    arena.add("Bob", fighter("Broadsword", hp=90), (0, -1), SOUTH, "Red")
    return arena.do(StartDuel(figures=("ann", "bob")))


def styled(arena, **style):
    return arena.do(SetStyle(figure="ann", foe="bob", style=Style(**style)))


@pytest.mark.parametrize(
    ("terrain", "yards"), [("crate", 1), ("table", 2), ("pillar", 2), ("chandelier", 4)]
)
def test_a_stunt_moves_the_fighter_and_the_foe_follows(terrain, yards):
    arena = dueling(Paint(hexes=[Hex(0, 1)], terrain=terrain))
    (stunt,) = suggested_stunts(arena.state, Hex(0, 0))
    styled(arena, stunt=stunt).do(Advance(), stunt=4)
    assert Hex(0, 0).distance(arena["ann"].hex) == yards
    assert arena["ann"].hex.distance(arena["bob"].hex) == 1


def test_a_failed_stunt_moves_nobody():
    arena = dueling(Paint(hexes=[Hex(0, 1)], terrain="crate"))
    (stunt,) = suggested_stunts(arena.state, Hex(0, 0))
    assert styled(arena, stunt=stunt).do(Advance(), stunt=16)["ann"].hex == (0, 0)


@pytest.mark.parametrize(("dexterity", "ends", "pairs"), [(16, (0, -2), 0), (8, (0, -1), 1)])
def test_a_win_forces_a_foe_over_the_edge_unless_dx_catches_it(dexterity, ends, pairs):
    arena = styled(
        dueling(SetElevation(hexes=[Hex(0, -2)], feet=-6)), change=Change(kind="over-edge")
    )
    arena.do(Advance(), contest=(6, 12), catch_edge=dexterity)
    while arena.question:
        arena.fight.roll(10)
    assert (arena["bob"].hex, len(duel_of(arena.state).pairs)) == (ends, pairs)
