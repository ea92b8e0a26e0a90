"""The modifiers of Enhanced Move. High speed itself is tested with movement."""

import pytest

from arena import fighter
from passado import Hex, Refused
from passado.combat.gm.setup import Reposition
from terrain import course


def runner(modifiers):
    return course(fighter(basic_move=5, traits=[f"Enhanced Move (Ground; {modifiers})"]))


def test_instantaneous_acceleration_needs_no_run_up_and_is_paid_for():
    arena = runner("Instantaneous Acceleration; Costs Fatigue 1; Reduced Duration: 1/60")
    ann = arena.move((0, -10), farther="burst-of-speed")["ann"]
    assert (ann.hex, ann.sheet.fp - ann.fp) == ((0, -10), 1)
    assert arena.turn_of("ann").move((0, -2)).asking == "farther"


def test_one_that_requires_a_ready_does_nothing_before_it():
    with pytest.raises(Refused, match="Too far"):
        runner("Requires Ready").move((0, -5)).turn_of("ann").move((0, -15))
    arena = runner("Requires Ready").maneuver("ready", "enhanced-move").turn_of("ann")
    assert arena.move((0, -5)).turn_of("ann").move((0, -15))["ann"].hex == (0, -15)


@pytest.mark.parametrize(("modifier", "asked"), [("All-Out", "damage"), ("Magical", "defense")])
def test_all_out_speed_leaves_no_defense(modifier, asked):
    arena = runner(modifier).move((0, -4), (0, -5)).turn_of("ann").move((0, -13)).end()
    arena.do(Reposition(places={"bob": Hex(0, -14)}))
    assert arena.attack("ann", attack=9).asking == asked
