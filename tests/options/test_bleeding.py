"""The optional rule for bleeding."""

import pytest

from arena import duel, fighter
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice


def a_minute_on(arena, **rolls):
    for _ in range(59):
        arena.turn_of("ann")
    return arena.end().end(**rolls)


def wounded(kind="cut", *options):
    arena = duel(fighter(), fighter(ht=11, hp=30), *options)
    return arena.do(Hurt(figure="bob", dice=Dice(0, 8), type=kind))


@pytest.mark.parametrize(("roll", "hp"), [(9, 18), (10, 17), (18, 15)])
def test_ht_11_with_12_hp_lost_bleeds_on_a_roll_over_9(roll, hp):
    arena = a_minute_on(wounded("cut", "bleeding"), bleed=roll)
    assert (arena.targets("bleed"), arena["bob"].hp) == ([9], hp)


def test_a_critical_success_stops_it():
    assert "bleeding" not in a_minute_on(wounded("cut", "bleeding"), bleed=3)["bob"].conditions


def test_a_bruise_does_not_bleed_and_nor_does_a_cut_without_the_rule():
    assert (
        "bleeding" not in wounded("cr", "bleeding")["bob"].conditions + wounded()["bob"].conditions
    )
