"""Weakness and Dependency."""

import pytest

from arena import duel, fighter
from passado.traits.status import trait_status
from passado.views.dock import actions


def switched(arena):
    (switch,) = (each for each in actions(arena.game, arena["bob"]) if each.on is not None)
    return arena.do(switch.command)


@pytest.mark.plays("weakness", "dependency")
@pytest.mark.parametrize(
    ("trait", "seconds", "name"),
    [
        ("Weakness (Sunlight; 1 HP per 2 seconds)", 2, "exposed to sunlight"),
        ("Dependency (Mana; Rarity: Common; Frequency: Constantly)", 60, "without mana"),
    ],
)
def test_it_hurts_while_its_switch_is_on(trait, seconds, name):
    arena = switched(duel(fighter(), fighter(traits=[trait])))
    assert arena["bob"].conditions == [name]
    assert [arena.turn_of("ann")["bob"].hp for _ in range(seconds)][-2:] == [10, 9]
    assert name not in switched(arena)["bob"].conditions


@pytest.mark.parametrize(
    ("trait", "status"),
    [
        ("Dependency (Rest in own tomb; Frequency: Daily)", "none"),
        ("Weakness (Salt water; 1d damage per 30 minutes)", "none"),
        ("Weakness (Water)", "reminder"),
    ],
)
def test_one_too_slow_for_a_fight_has_no_bearing(trait, status):
    assert trait_status(trait) == status


def test_one_that_comes_with_each_casting_is_a_button():
    arena = duel(fighter(), fighter(traits=["Weakness (Shape Earth; 1d damage per casting)"]))
    assert 4 <= arena.action("bob", "weakness")["bob"].hp <= 9


def test_its_switch_names_the_trait_and_the_harm():
    arena = duel(fighter(), fighter(traits=["Dependency (Mana; Frequency: Constantly)"]))
    (switch,) = (each for each in actions(arena.game, arena["bob"]) if each.on is not None)
    assert (switch.group, switch.cost) == ("Dependency", "loses 1 HP a minute")
