"""The log's words for a change of posture."""

import pytest

from arena import duel, fighter
from passado.combat.gm.overrides import SetPosture
from passado.stock import stock_fighters

SWORD = fighter("Broadsword", skill=14)


@pytest.mark.parametrize(
    ("kind", "was", "now", "words"),
    [
        ("wolf", "prone", "kneeling", "Ann gets halfway up."),
        ("wolf", "standing", "kneeling", "Ann sinks low."),
        ("wolf", "prone", "crawling", "Ann crawls on its belly."),
        ("orc", "prone", "kneeling", "Ann kneels."),
    ],
)
def test_a_beast_does_not_kneel(kind, was, now, words):
    arena = duel(stock_fighters()[kind], SWORD, yards=5).do(SetPosture(figure="ann", posture=was))
    assert arena.maneuver("change-posture", now).fight.log[-1].text == words
