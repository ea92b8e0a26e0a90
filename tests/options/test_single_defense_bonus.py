"""All-Out Defense with +2 to any one defense."""

from arena import duel, fighter, variants

SWORD = fighter("Broadsword", skill=14)
DOUBLE = "all-out-attack:double"


def test_one_defense_at_2_more_is_picked_blow_by_blow_and_gets_no_second_roll():
    arena = duel(SWORD, SWORD, "single-defense-bonus").maneuver("all-out-defense:single").end()
    arena.attack("ann", maneuver=DOUBLE, attack=9, defense=("dodge", 11), damage=2)
    arena.attack("ann", attack=9, defense=("parry:broadsword+retreat", 9))
    assert arena.targets("defense") == [10, 13]
    assert "Double" in variants(arena, "All-Out Defense")
