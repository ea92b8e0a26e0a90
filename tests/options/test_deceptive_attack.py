"""Deceptive Attack."""

import pytest

from arena import duel, fighter
from passado import Refused

SWORD = fighter("Broadsword", skill=14)


def test_a_deceptive_attack_has_one_level_and_no_floor():
    arena = duel(fighter("Broadsword", skill=11), SWORD, "deceptive-attack")
    with pytest.raises(Refused):
        arena.attack("bob", options={"deceptive-attack": 2})
    arena.attack("bob", options={"deceptive-attack": 1}, attack=7)
    assert (arena.targets("attack"), arena.scores["dodge"]) == ([7], 6)
