"""A shield as a penalty to hit."""

import pytest

from arena import SOUTH, duel, fighter
from passado.combat.gm.conditions import Afflict
from passado.combat.gm.setup import Face

SWORD = fighter("Broadsword", skill=14)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)


class TestShieldAsCover:
    @pytest.mark.parametrize(("facing", "skill"), [(SOUTH, 12), (SOUTH + 2, 12), (SOUTH - 2, 14)])
    def test_it_hinders_blows_from_the_front_and_the_shield_side(self, facing, skill):
        arena = duel(SWORD, GUARD, "shield-as-cover").do(Face(figure="bob", facing=facing))
        assert arena.attack("bob").target == skill

    def test_it_adds_to_no_defense(self):
        scores = duel(SWORD, GUARD, "shield-as-cover").attack("bob", attack=9).scores
        assert (scores["dodge"], scores["block:medium-shield"]) == (8, 10)

    def test_it_stays_for_the_stunned_and_comes_before_the_cap_and_criticals(self):
        arena = duel(SWORD, GUARD, "shield-as-cover", yards=3)
        arena.do(Afflict(figure="bob", condition="stunned"))
        assert arena.attack("bob", maneuver="move-and-attack").target == 8
        arena = duel(fighter("Broadsword", skill=16), GUARD, "shield-as-cover")
        assert arena.attack("bob", attack=6).asking == "defense"

    def test_a_feint_ignores_it(self):
        assert duel(SWORD, GUARD, "shield-as-cover").attack("bob", maneuver="feint").target == 14
