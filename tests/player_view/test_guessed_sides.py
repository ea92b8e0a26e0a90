"""A side that Passado guessed never shows the players what an NPC sees."""

from itertools import permutations

import pytest

from arena import Arena, fighter
from passado import AddFigure, Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import CopyFigure
from passado.combat.gm.squads import Enlist
from passado.combat.sequence.party import ChooseViewpoint
from passado.model.walls import Wall
from passado.player_view.party_memory import PartyMemory

PLACES = {"orc": (0, -1), "ogre": (1, -2), "ann": (0, 1), "bob": (1, 1)}
"""The monsters are north of a wall, and the heroes just south of it."""


def drop(name, side=None, *, player=False):
    recruit = Recruit(sheet=fighter().but(name=name), player=player)
    return Muster(recruits=(recruit,), hex=Hex(*PLACES[name]), side=side)


def walled(*commands):
    arena = Arena().do(Build(walls=(Wall(a=(-60, 0.2), b=(60, 0.2)),)))
    for command in commands:
        arena.do(command)
    return arena


def met(arena):
    memory = PartyMemory()
    memory.follow(arena.fight.history)
    return {*memory.view.met}


MARKINGS = {
    "together": [Enlist(figures=("ann", "bob"))],
    "one by one": [Enlist(figures=("ann",)), Enlist(figures=("bob",))],
    "by script": [Retag(figure="bob", player=True), Retag(figure="ann", player=True)],
}


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("marking", MARKINGS)
def test_in_any_order_of_arrival_the_heroes_end_up_together_and_see_no_monster(marking, begun):
    for order in permutations(PLACES):
        arena = walled(*map(drop, order))
        if begun:
            arena.start()
        for command in MARKINGS[marking]:
            assert met(arena.do(command)) <= {"ann", "bob"}, order
        assert arena["ann"].side == arena["bob"].side, order
        assert arena["ann"].side not in (arena["orc"].side, arena["ogre"].side), order


def test_two_heroes_marked_one_by_one_are_on_one_side():
    arena = walled(drop("ann"), drop("bob"), *MARKINGS["one by one"], drop("orc"))
    assert [figure.side for figure in arena.state.figures.values()] == ["Blue", "Blue", "Red"]


@pytest.mark.parametrize(
    "heroes",
    [
        [drop("ann", player=True), drop("bob", player=True)],
        [drop("ann", "Blue"), drop("bob", "Blue"), ChooseViewpoint(side="Blue")],
    ],
)
def test_an_npc_does_not_join_the_party_by_being_near(heroes):
    arena = walled(*heroes, drop("orc"))
    assert (arena["orc"].side, met(arena)) == ("Red", {"ann", "bob"})


def test_a_players_figure_does_not_arrive_on_the_side_of_monsters_near_it():
    arena = walled(drop("orc", "Blue"), drop("ogre", "Red"), drop("ann", player=True))
    assert (arena["ann"].side, met(arena)) == ("Green", {"ann"})


@pytest.mark.parametrize("begun", [False, True])
def test_an_npc_lends_its_sight_only_once_the_gm_picks_its_side(begun):
    first = AddFigure(sheet=fighter().but(name="orc"), hex=Hex(0, -3))
    arena = walled(first, CopyFigure(figure="orc"), drop("ann", "Blue"), drop("ogre", "Red"))
    (arena.start() if begun else arena).do(Enlist(figures=("ann",)))
    assert (arena["orc"].side, arena["ann"].side, met(arena)) == ("Blue", "Blue", {"ann"})
    assert "ogre" in met(arena.do(Retag(figure="orc", side="Blue")))


def test_a_monster_marked_by_mistake_lends_nothing_once_unmarked():
    arena = walled(drop("ann", player=True), drop("orc"), Enlist(figures=("orc",)))
    assert met(arena.do(Retag(figure="orc", player=False))) == {"ann"}


def test_a_hidden_monster_leaves_the_side_that_the_party_takes():
    arena = walled(drop("ogre"), drop("orc").but(hidden=True), drop("ann", player=True))
    assert (arena["ann"].side, arena["hidden-orc"].side) == ("Red", "Blue")
