"""Shield-Wall Training."""

import pytest

from arena import duel, fighter


@pytest.mark.plays("shield-wall-training")
@pytest.mark.parametrize(("traits", "skill"), [([], 12), (["Shield-Wall Training"], 14)])
def test_a_large_shield_does_not_hinder_an_attack(traits, skill):
    ann = fighter("Broadsword", "Large Shield", skill=14, traits=traits)
    assert duel(ann, fighter()).attack("bob").target == skill
