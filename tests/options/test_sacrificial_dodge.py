"""Sacrificial Dodge."""

from arena import NORTH, SOUTH, Arena, fighter
from passado.combat.gm.turn_order import ActNow

SWORD = fighter("Broadsword", skill=14)
GUARD = fighter("Broadsword", "Medium Shield", skill=14)
DOUBLE = "all-out-attack:double"


class TestSacrificialDodge:
    OFFER = "sacrificial-dodge:cy"

    def attacked(self, at=(1, -2), facing=SOUTH, roll=9):
        arena = Arena("sacrificial-dodge").add("Ann", SWORD, (0, 0))
        arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").add("Cy", GUARD, at, facing, "Red").start()
        return arena.attack("bob", maneuver=DOUBLE, location="leg", attack=roll)

    def test_the_friend_steps_in_and_is_hit_in_the_same_place(self):
        arena = self.attacked().answer(defense=(self.OFFER, 8), damage=2)
        assert arena.targets("defense") == [8]
        assert (arena["cy"].hex, arena["cy"].hp, arena["bob"].hp) == ((1, -1), 7, 10)
        assert "Cy is hit in the right leg" in arena.story

    def test_it_takes_the_place_of_the_friend_s_retreat(self):
        arena = self.attacked().answer(defense=(self.OFFER, 8), damage=2).add("Di", SWORD, (1, 0))
        arena.do(ActNow(figure="di")).attack("cy", attack=9)
        assert "sacrificial" in arena.question.option("retreat").reason

    def test_after_a_failure_the_victim_defends_and_the_friend_has_had_its_chance(self):
        arena = self.attacked().answer(defense=(self.OFFER, 9, "dodge", 8))
        assert arena["cy"].hex == (1, -2)
        assert self.OFFER not in arena.attack("bob", attack=9).scores

    def test_not_from_afar_or_unseen_or_against_a_critical_hit(self):
        assert self.OFFER not in self.attacked(at=(0, -3)).scores
        assert self.OFFER not in self.attacked(facing=NORTH).scores
        assert self.attacked(roll=3).asking == "critical"
