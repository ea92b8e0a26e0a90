import subprocess
import sys

import pytest

from arena import Arena, duel, fighter
from passado import Refused
from passado.examples import example
from passado.exporters import build_report
from passado.rehearsal import (
    ROUND_LIMIT,
    Rehearsal,
    RehearsalReport,
    Run,
    Share,
    as_it_stands,
    rebuild,
    rehearse,
    with_rules,
)
from passado.rehearsal.report import difference
from passado.rehearsal.runs import ending

SWORDSMAN = fighter("Broadsword", skill=14, st=12)


@pytest.mark.parametrize(
    ("name", "runs"), [("two-shields", 15), ("cliff-duel", 15), ("getaway", 2)]
)
def test_a_rebuilt_run_ends_the_same_way(name, runs):
    state = example(name).state
    # The later ones take the most suggestions from the cache.
    for run in rehearse(state, runs, seed=5, jobs=1).runs[-2:]:
        fight = rebuild(state, 5, run.number)
        assert ending(run.number, fight.state, fight.state.round - state.round + 1) == run
        assert run.escaped or any(note.kind == "wound" for note in fight.log)


def test_the_workers_make_no_difference_and_the_seed_does():
    state = duel(SWORDSMAN, SWORDSMAN).state
    alone = rehearse(state, 6, seed=1, jobs=1).runs
    assert rehearse(state, 6, seed=1, jobs=2).runs == alone
    assert rehearse(state, 6, seed=2, jobs=1).runs != alone


def test_it_starts_from_setup_or_from_an_open_question():
    arena = Arena().add("Ann", SWORDSMAN, (0, 0)).add("Bob", SWORDSMAN, (0, -1), side="Red")
    assert rehearse(as_it_stands(arena.fight), 2, 1, 1).undecided.count == 0
    before = arena.start().state
    assert as_it_stands(arena.attack("bob", attack=10).fight) == before


def test_a_giant_drops_a_child_every_time():
    giant = fighter("Greatsword", skill=25, st=40, hp=400)
    report = rehearse(duel(giant, fighter(st=5, hp=5)).state, 10, 1, 1)
    assert [share.count for share in report.wins.values()] == [10, 0]
    assert [fate.dropped.count for fate in report.fates] == [0, 10]


def test_a_fight_that_nobody_can_win_stops_at_the_limit():
    statue = fighter().but(weapons=(), move=0, basic_move=0)
    (run,) = rehearse(duel(statue, statue).state, 1, 1).runs
    assert (run.winner, run.rounds) == (None, ROUND_LIMIT)


def test_the_interval_is_wilson_s():
    # The roots in p of (observed − p)² = 1.96² p (1 − p) / n.
    assert Share(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_canceled_rehearsal_is_over_at_once():
    rehearsal = Rehearsal([example("two-shields").state], 100_000, seed=1, jobs=1)
    rehearsal.cancel()
    assert (rehearsal.running, rehearsal.reports) == (False, [])
    rehearsal.close()


def test_what_cannot_be_rehearsed_is_refused():
    state = example("two-shields").state
    with pytest.raises(Refused, match="two sides"):
        rehearse(Arena().add("Ann", SWORDSMAN, (0, 0)).state, 5, 1)
    with pytest.raises(Refused, match="1 to 100,000 runs"):
        rehearse(state, 0, 1)
    with pytest.raises(Refused, match="both on and off"):
        with_rules(state, ["dash"], ["dash"])


def test_a_worker_imports_no_qt():
    script = "import sys, passado_gui.cli, passado.rehearsal; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_comparison_states_only_what_luck_would_not_explain():
    state = duel(SWORDSMAN, SWORDSMAN).state

    def report(blue, rounds):
        sides = ["Blue"] * blue + ["Red"] * (100 - blue)
        runs = [Run(n, side, rounds + n % 2, (), (), ()) for n, side in enumerate(sides)]
        return RehearsalReport(state, 1, runs)

    said = difference(report(50, 12), report(30, 9))
    assert "Red wins 20 points more often and the fight is 3.0 rounds shorter." in said
    assert "no difference" in difference(report(50, 12), report(42, 12))


@pytest.mark.parametrize("players", [False, True])
def test_a_kept_run_is_exported_under_the_round_and_turn_it_began_in(players):
    fight = rebuild(duel(SWORDSMAN, SWORDSMAN).state, 1, 1)
    first = build_report(fight.history, {}, players=players).sections[0]
    assert (first.heading, first.turns[0][0]) == ("Round 1", "Ann’s turn")
    assert list(first.map.figures) == ["ann", "bob"]
