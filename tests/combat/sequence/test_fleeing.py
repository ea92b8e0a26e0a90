"""Fleeing, surrender and morale."""

import pytest

from arena import SOUTH, Arena, fighter
from passado import Flee, Hex, Refused
from passado.combat.gm.conditions import Afflict, Relieve
from passado.combat.gm.edit_map import Resize
from passado.combat.gm.overrides import Retag, SetPoints
from passado.combat.sequence.fleeing import Surrender
from passado.model.figure import Morale
from passado.rehearsal import RehearsalReport
from passado.rehearsal.runs import Simulator
from passado.tactics import suggest
from passado.views.ending import ending


def near_the_edge(yards=3, **ann):
    """The map's last hex to the north is (0, -7)."""
    arena = Arena().do(Resize(columns=15, rows=15))
    arena.add("Ann", fighter("Broadsword"), (0, yards - 7), **ann)
    return arena.add("Bob", fighter("Broadsword"), (0, 3), SOUTH, side="Red").start()


def test_one_who_flees_from_the_edge_is_out_and_off_the_map_but_still_in_the_fight_s_record():
    arena = near_the_edge().move((0, -7)).do(Flee())
    ann = arena.state.figures["ann"]
    assert (ann.fled, ann.out, arena.state.actor.id) == (True, True, "bob")
    assert arena.state.figures_at(Hex(0, -7)) == []
    assert ending(arena.state).sides[1].fates == (("Got away", "Ann"),)


def test_it_cannot_flee_from_the_middle_or_from_too_far():
    with pytest.raises(Refused, match="only from a hex at the edge"):
        near_the_edge().do(Flee())
    with pytest.raises(Refused):
        near_the_edge(8).do(Flee(toward=(0, -8)))


def test_it_can_come_back():
    arena = near_the_edge().do(Flee(toward=(0, -9))).do(Relieve(figure="ann", condition="fled"))
    assert (arena["ann"].out, arena.end().state.actor.id) == (False, "ann")


def test_one_who_surrenders_drops_its_weapon_and_takes_no_turn():
    arena = near_the_edge().do(Surrender(figure="bob"))
    assert (arena["bob"].out, arena["bob"].grips, arena.end().state.actor.id) == (True, (), "ann")


@pytest.mark.parametrize(
    ("morale", "hp", "flees"),
    [
        ("fights to the end", 1, False),
        ("flees when badly hurt", 4, False),
        ("flees when badly hurt", 3, True),
        ("flees when hurt", 9, True),
        ("aims to escape", 10, True),
    ],
)
def test_a_suggestion_flees_by_its_morale(morale, hp, flees):
    arena = near_the_edge(1).do(Retag(figure="ann", morale=morale))
    arena.do(SetPoints(figure="ann", hp=hp))
    assert isinstance(suggest(arena.game).commands[0], Flee) is flees


def test_one_who_cannot_run_surrenders():
    arena = near_the_edge().do(Retag(figure="ann", morale="flees when hurt"))
    arena.do(SetPoints(figure="ann", hp=5)).do(
        Afflict(figure="ann", condition="crippled", location="leg")
    )
    assert suggest(arena.game).commands == (Surrender(figure="ann"),)


def test_a_rehearsal_reports_who_got_away():
    arena = near_the_edge(5).do(Retag(figure="ann", morale="aims to escape"))
    arena.do(SetPoints(figure="bob", hp=3))
    run = Simulator(arena.state, 1).play(1)
    assert (run.escaped, run.dropped) == (("ann",), ())
    report = RehearsalReport(arena.state, 1, [run])
    chances = {report.win_in_words(side): share.chance for side, share in report.wins.items()}
    assert chances == {"Blue gets away": 1, "Red wins": 0}


def test_a_side_that_merely_runs_away_has_lost():
    arena = near_the_edge(5).do(Retag(figure="ann", morale=Morale.TIMID))
    run = Simulator(arena.do(SetPoints(figure="ann", hp=5)).state, 1).play(1)
    assert (run.escaped, run.winner) == (("ann",), "Red")
