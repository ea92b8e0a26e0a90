"""Seeded random fights. PASSADO_FIGHTS=600 makes a long campaign of it."""

import os
import re
from itertools import combinations

import pytest

from passado import EndTurn, Fight, Refused
from passado.catalog import EDITIONS, RULES
from passado.combat.body.holds import foes_in_close_combat, holds_by, holds_on, pinned_by, touching
from passado.combat.space.occupancy import can_stand_in
from passado.conditions.close_combat import engaged
from passado.conditions.grappled import PINNED
from passado.engine.questions import Choose
from random_play import RandomPlay

FIGHTS = int(os.environ.get("PASSADO_FIGHTS", "12"))
INPUTS = 120

TRACES = {rule.id: rule.title for rule in RULES.values()} | {
    "shield-as-cover": "behind a shield",
    "trained-feint": "training",
    "sweeping-counter-parry": "sweep|swept",
    "concentrated-defense": "guarding the|guards the|even guard|’s guard",
    "deceptive-attack": "deceptive",
    "dual-weapon-attack": "two weapons",
    "acrobatic-dodge": "acrobatics [−+=]| tumbles",
    "sacrificial-dodge": "dives in front|too late to shield",
    "feverish-defense": "feverish",
    "flurry-of-blows": "flurry",
    "mighty-blows": "mighty",
    "rapid-recovery": "hauls",
}
"""Words that only one rule puts in the log."""


def fights(count):
    return pytest.mark.parametrize(
        ("edition", "seed"), [(edition, seed) for edition in EDITIONS for seed in range(count)]
    )


def standing_of(fight):
    question = fight.question
    if isinstance(question, Choose):
        return fight.state, question.key, question.options, question.extras, question.default
    return fight.state, question and (question.key, getattr(question, "target", question.dice))


def take(fight, given):
    """Whether the input was taken. A refusal must change nothing, and an answer gets none."""
    before = standing_of(fight), fight.history.head
    try:
        given(fight)
    except Refused:
        assert given.func is Fight.do, "an allowed answer was refused"
        assert fight.question or given.keywords["command"] != EndTurn() or not fight.state.round
        assert (standing_of(fight), fight.history.head) == before
        return False
    return True


def check_the_map(state):
    standing = [figure for figure in state.figures.values() if not figure.out]
    assert all(can_stand_in(state.battlefield, at) for figure in standing for at in figure.hexes)
    for one, other in combinations(standing, 2):
        # Friends may be left in one hex by a foe who has fallen or gone.
        if one.side != other.side and touching(one, other):
            assert engaged(one) or engaged(other)
    for figure in state.figures.values():
        assert not engaged(figure) or foes_in_close_combat(state, figure)
        assert not figure.has(PINNED) or holds_on(figure, pinned_by(figure))
        for hold in (*holds_by(figure), *holds_on(figure)):
            holder, victim = state.figures[hold.holder], state.figures[hold.victim]
            assert hold in holds_by(holder) and hold in holds_on(victim)
            assert touching(holder, victim) and not holder.out
    assert sorted(state.order) == sorted(state.figures)
    assert all(turn.figure in state.figures for turn in state.turns)


def check_the_log(fight):
    """A rule that was off throughout a command leaves no trace in it."""
    steps = fight.history.command_at(fight.history.head)
    if not any(event.type == "rules" for step in steps for event in step.events):
        notes = [note for note in steps[-1].notes if note.kind != "gm"]
        said = " ".join(f"{note.text} {note.working}" for note in notes)
        for rule_id in set(RULES) - set(fight.state.rules.options):
            assert not re.search(TRACES[rule_id], said, re.IGNORECASE), rule_id


@fights(FIGHTS)
def test_play_never_crashes_sticks_or_uses_a_rule_that_is_off(edition, seed):
    play = RandomPlay(seed, edition, meddling=(0.05, 0.3)[seed % 2])
    for _ in range(INPUTS):
        if take(play.fight, play.next_input()):
            check_the_map(play.fight.state)
            check_the_log(play.fight)
    for _ in range(200):
        if play.fight.question:
            play.answer()(play.fight)
    assert play.fight.question is None
    assert len(play.fight.history.steps) > INPUTS / 3


@fights(FIGHTS // 6)
def test_undo_then_redo_changes_nothing(edition, seed):
    play = RandomPlay(-1 - seed, edition)
    fight = play.fight
    for _ in range(INPUTS):
        before, head = standing_of(fight), fight.history.head
        if take(fight, play.next_input()) and fight.history.head != head:
            after = standing_of(fight)
            fight.undo()
            assert standing_of(fight) == before
            fight.redo()
            assert standing_of(fight) == after


@fights(FIGHTS // 12)
def test_a_twin_reloaded_at_every_question_stays_equal(edition, seed, tmp_path):
    play = RandomPlay(10_000 + seed, edition)
    twin = RandomPlay(10_000 + seed, edition).fight
    twin.save_as(tmp_path / "twin.passado")
    for _ in range(INPUTS):
        given = play.next_input()
        assert take(play.fight, given) == take(twin, given)
        if twin.question:
            twin.close()
            twin = Fight.open(tmp_path / "twin.passado")
        assert standing_of(twin) == standing_of(play.fight)
    assert twin.log == play.fight.log
    twin.close()
