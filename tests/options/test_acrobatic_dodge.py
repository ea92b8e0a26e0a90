"""Acrobatic Dodge."""

import pytest

from arena import duel, fighter
from passado.engine.questions import Choice

SWORD = fighter("Broadsword", skill=14)
DOUBLE = "all-out-attack:double"


class TestAcrobaticDodge:
    @pytest.mark.parametrize(("roll", "dodge"), [(13, 13), (14, 9)])
    def test_it_adds_to_a_retreat_once_a_turn(self, roll, dodge):
        arena = duel(SWORD, fighter(skills={"Acrobatics": 13}), "acrobatic-dodge")
        tumble = Choice(option="dodge+retreat", extras=["acrobatic-dodge"])
        arena.attack("bob", maneuver=DOUBLE, attack=9, defense=(tumble, 7), acrobatics=roll)
        assert arena.targets("defense") == [dodge]
        assert arena.attack("bob", attack=9).scores["dodge"] == 11
        assert arena.question.extras[0].reason == "once a turn"

    def test_it_takes_the_skill(self):
        assert duel(SWORD, SWORD, "acrobatic-dodge").attack("bob", attack=9).question.extras == ()
