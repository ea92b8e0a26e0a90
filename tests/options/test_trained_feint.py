"""Which skill resists a feint."""

import pytest

from arena import duel, fighter

SWORD = fighter("Broadsword", skill=14)


@pytest.mark.parametrize(
    ("foe", "score"),
    [
        (fighter("Broadsword", dx=14), 12),
        (fighter("Broadsword", "Small Shield", skills={"Shield": 15}), 15),
        (fighter(dx=14), 14),
    ],
    ids=["no DX for the armed", "no bonus for a shield", "DX for the unarmed"],
)
def test_resisting_a_trained_feint(foe, score):
    arena = duel(SWORD, foe, "trained-feint").attack("bob", maneuver="feint", feint=10)
    assert (arena.targets("feint"), arena.target) == ([18], score)
