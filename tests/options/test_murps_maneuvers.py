"""The MURPS forms of All-Out Attack, All-Out Defense and Move and Attack."""

import pytest

from arena import duel, fighter, variants
from passado import Refused

SWORD = fighter("Broadsword", skill=14)


class TestMurpsManeuvers:
    def test_all_out_attack_has_three_options_and_half_move_any_way(self):
        arena = duel(SWORD, SWORD, "murps-all-out-attack")
        assert variants(arena, "All-Out Attack") == ["Determined", "Double", "Strong"]
        arena.attack("bob", maneuver="all-out-attack:determined", attack=17).move((2, 0))
        assert arena["ann"].hex == (2, 0)
        with pytest.raises(Refused):
            arena.move((3, 0))

    def test_all_out_defense_has_half_move_with_any_defense_and_no_double(self):
        arena = duel(SWORD, SWORD, "murps-all-out-defense", yards=4)
        assert variants(arena, "All-Out Defense") == ["+2 Dodge", "+2 Parry", "+2 Block"]
        arena.maneuver("all-out-defense:parry").move((0, -3)).end().attack("ann", attack=9)
        assert (arena.scores["parry:broadsword"], arena.scores["dodge"]) == (12, 8)

    def test_move_and_attack_keeps_defenses_and_so_needs_no_asking(self):
        arena = duel(SWORD, SWORD, "murps-move-and-attack", yards=6).attack("bob", attack=10).end()
        assert arena.targets("attack") == [9]
        assert "parry:broadsword+retreat" in arena.attack("ann", attack=9).scores
