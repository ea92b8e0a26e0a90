"""Grenades with fuses. Ann, at (0, 0), throws north at Bob."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.attacks.areas import threatened_area
from passado.combat.gm.setup import RemoveFigure
from passado.combat.sequence.turns import EndFight
from passado.player_view.public_figure import public_copy, public_dropped
from passado.tactics.turn import suggest
from passado.views.shots import burning_fuses

GRENADE = "fragmentation-grenade"
GRENADIER = fighter("Grenade", skill=14, hp=100)
MARK = fighter(hp=100, skills={"Throwing": 14})


def armed(**rules):
    return (
        duel(GRENADIER, MARK, yards=12, **rules).maneuver("ready", f"arm:{GRENADE}").turn_of("ann")
    )


def test_it_must_be_armed_first():
    with pytest.raises(Refused, match="takes a Ready to arm"):
        duel(GRENADIER, MARK, yards=12).attack("bob")


@pytest.mark.parametrize("edition", [3, 4])
def test_it_goes_off_where_it_lies_four_seconds_after_arming(edition):
    arena = armed(edition=edition).attack("bob", attack=6)
    assert burning_fuses(arena.state) == [((0, -12), 3)]
    arena.turn_of("ann").turn_of("ann").end()
    assert "explodes" not in arena.story
    assert (threatened_area(arena.end().state).origin, arena.state.round) == ((0, -12), 5)
    assert (arena.state.dropped, burning_fuses(arena.state)) == ((), [])
    assert arena.answer(damage=10)["bob"].sheet.hp - arena["bob"].hp == 10


def test_one_that_is_held_too_long_goes_off_in_the_hand():
    arena = armed().turn_of("ann").turn_of("ann").end().end()
    assert "explodes in Ann’s hand" in arena.story
    assert (arena["ann"].grips, threatened_area(arena.state).origin) == ((), (0, 0))


def test_three_turns_are_enough_to_throw_it_back():
    arena = armed().attack("bob", attack=9).end()
    arena.maneuver("change-posture", "kneeling").turn_of("bob")
    arena.maneuver("ready", f"pick-up:ann:{GRENADE}").turn_of("bob").attack("ann", attack=9)
    assert threatened_area(arena.end().state).origin == (0, 0)


def test_it_goes_off_on_time_though_its_thrower_is_gone():
    arena = armed().attack("bob", attack=9).do(RemoveFigure(figure="ann"))
    assert "explodes" not in arena.end().end().end().story
    assert "explodes" in arena.end().story


def test_suggestions_arm_it_throw_it_and_run_from_it():
    arena = duel(GRENADIER, MARK, yards=12)
    assert suggest(arena.game).commands[-1].choice == f"arm:{GRENADE}"
    arena = armed()
    assert suggest(arena.game).commands[-1].weapon == GRENADE
    arena.attack("bob", attack=9).turn_of("ann").end()
    assert suggest(arena.game).commands[0].waypoints[-1].distance(arena["bob"].hex) >= 3


def test_the_players_see_a_grenade_and_not_its_seconds():
    state = armed().attack("bob", attack=9).state
    ann = public_copy(state["ann"].but(tag=state["ann"].tag.but(player=True)), 4)
    assert [each.weapon for each in public_dropped(state, state.dropped)] == ["grenade"]
    assert burning_fuses(state.but(figures={"ann": ann})) == []


def test_a_thrown_one_goes_off_as_the_fight_ends():
    arena = armed().attack("bob", attack=6).do(EndFight(), damage=10)
    assert (arena.state.dropped, arena["bob"].hp, arena.state.phase) == ((), 90, "over")
