"""Rapid Strike and Dual-Weapon Attack, alone and together."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.dice import Dice
from several_blows import DUAL, RAPID, blow, spent, two_swords

SWORD = fighter("Broadsword", skill=14)
DOUBLE = "all-out-attack:double"


class TestSeveralBlows:
    @pytest.mark.parametrize(("off_hand", "second"), [(False, 16), (True, 12)])
    def test_two_weapons_at_one_foe(self, off_hand, second):
        arena = blow(two_swords(DUAL, settings={f"{DUAL}.off-hand": off_hand}), "bob", DUAL)
        for foe, weapon in [("cy", "shortsword"), ("bob", "broadsword"), ("bob", "kick")]:
            with pytest.raises(Refused):
                arena.attack(foe, weapon=weapon)
        assert (spent(blow(arena, "bob")), arena.targets("defense")) == ([16, second], [7, 7])

    def test_two_weapons_at_two_foes(self):
        arena = blow(two_swords(DUAL), "bob", DUAL, level=2)
        with pytest.raises(Refused, match="another foe"):
            arena.attack("bob")
        assert blow(arena, "cy").targets("defense") == [8, 8]

    def test_one_weapon_is_not_two(self):
        with pytest.raises(Refused):
            blow(duel(SWORD, SWORD, DUAL), "bob", DUAL)

    @pytest.mark.parametrize(
        ("maneuver", "skill"), [("attack", 14), ("all-out-attack:determined", 18)]
    )
    def test_a_rapid_strike_at_two_foes(self, maneuver, skill):
        arena = blow(two_swords(RAPID), "bob", RAPID, maneuver=maneuver)
        assert spent(blow(arena, "cy")) == [skill, skill]

    def test_strong_goes_with_both_halves(self):
        arena = blow(two_swords(RAPID), "bob", RAPID, maneuver="all-out-attack:strong")
        assert arena.attack("bob", attack=9, defense="none").question.dice == Dice(1, 3)

    def test_a_master_halves_the_penalty(self):
        arena = duel(fighter("Broadsword", traits=["Weapon Master"]), SWORD, RAPID)
        assert arena.attack("bob", options={RAPID: 1}).target == 9

    def test_not_on_the_run_or_with_a_weapon_that_needs_readying(self):
        with pytest.raises(Refused, match="it takes Attack"):
            blow(two_swords(RAPID), "bob", RAPID, maneuver="move-and-attack")
        with pytest.raises(Refused, match="unready"):
            blow(duel(fighter("Maul", st=13, skill=20), SWORD, RAPID, yards=2), "bob", RAPID)

    def test_only_one_blow_of_a_double_splits_and_the_other_keeps_its_foe(self):
        arena = blow(blow(two_swords(RAPID), "bob", RAPID, maneuver=DOUBLE), "cy")
        with pytest.raises(Refused, match="aimed at Bob"):
            blow(arena, "cy")
        with pytest.raises(Refused, match="only one"):
            blow(arena, "bob", RAPID)
        assert spent(blow(arena, "bob")) == [14, 14, 20]

    def test_the_first_of_two_weapons_can_strike_rapidly(self):
        arena = blow(two_swords(RAPID, DUAL), "bob", RAPID, DUAL)
        with pytest.raises(Refused):
            blow(arena, "bob", weapon="shortsword")
        assert spent(blow(blow(arena, "bob"), "bob")) == [10, 10, 16]
        assert arena.story.count("with the shortsword") == 1

    def test_so_can_the_second(self):
        arena = blow(blow(two_swords(RAPID, DUAL), "bob", DUAL), "bob", RAPID)
        assert spent(blow(arena, "bob")) == [16, 10, 10]
        assert arena.story.count("with the shortsword") == 2

    def test_half_a_rapid_strike_cannot_become_two_weapons(self):
        with pytest.raises(Refused, match="first blow"):
            blow(blow(two_swords(RAPID, DUAL), "bob", RAPID), "bob", DUAL)
