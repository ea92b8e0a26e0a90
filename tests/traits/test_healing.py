"""The Healing advantage."""

import pytest

from arena import fighter
from ended import ended
from passado.combat.gm.overrides import SetPoints


def beside_a_patient():
    arena = ended(fighter(iq=12, traits=["Healing"]), over=False)
    return arena.do(SetPoints(figure="cy", hp=1))


@pytest.mark.plays("healing")
def test_it_restores_2_hp_for_each_fp_and_is_at_minus_3_the_next_time():
    arena = beside_a_patient().action("ann", "heal:cy", heal_by="2", healing_touch=12)
    assert (arena["cy"].hp, arena["ann"].fp, arena.state.turn.maneuver) == (5, 8, "concentrate")
    assert arena.turn_of("ann").action("ann", "heal:cy", heal_by="1").target == 9


def test_a_failure_costs_a_die_of_fp():
    arena = beside_a_patient().action("ann", "heal:cy", heal_by="2", healing_touch=13, healing=5)
    assert (arena["cy"].hp, arena["ann"].fp) == (1, 5)
