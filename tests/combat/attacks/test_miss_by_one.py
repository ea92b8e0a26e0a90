"""An attack on a hit location that misses by 1."""

from fractions import Fraction

import pytest

from arena import duel, fighter
from passado import Attack
from passado.views.attack_card import attack_card


@pytest.mark.parametrize("edition", [3, 4])
@pytest.mark.parametrize(("weapon", "yards"), [("Rapier", 1), ("Regular Bow", 2)])
@pytest.mark.parametrize("skill", [19, 24])
def test_a_17_is_never_a_miss_by_1(edition, weapon, yards, skill):
    arena = duel(fighter(weapon, skill=skill), fighter(), yards=yards, edition=edition)
    arena.attack("bob", location="vitals", attack=17)
    assert "miss by 1" not in arena.story
    assert arena.asking != "defense"


def test_the_odds_count_17_and_18_as_misses():
    arena = duel(fighter("Rapier", skill=21), fighter())
    odds = attack_card(arena.game, Attack(foe="bob", location="vitals")).odds
    assert odds.misses == Fraction(4, 216)


def test_a_real_miss_by_1_is_not_told_as_a_miss():
    arena = duel(fighter("Rapier", skill=14), fighter()).attack("bob", location="vitals", attack=12)
    assert "with the rapier, a little wide." in arena.story
    assert arena.asking == "defense"
