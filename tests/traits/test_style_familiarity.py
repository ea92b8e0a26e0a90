"""Style Familiarity."""

import pytest

from arena import duel, fighter


@pytest.mark.plays("style-familiarity")
@pytest.mark.parametrize(("style", "dodge"), [("Judo", 6), ("Sumo", 5)])
def test_a_feint_by_one_of_the_same_style_is_1_less(style, dodge):
    ann = fighter("Broadsword", skill=14, traits=["Style Familiarity (Judo)"])
    bob = fighter("Broadsword", skill=14, traits=[f"Style Familiarity ({style})"])
    arena = duel(ann, bob).attack("bob", maneuver="feint", feint=7, resist_feint=10)
    assert arena.turn_of("ann").attack("bob", attack=10).scores["dodge"] == dodge
