"""The words for a change of posture."""

import pytest

from arena import duel, fighter
from passado.combat.gm.overrides import SetPosture
from passado.combat.maneuvers.posture import CHANGE_POSTURE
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


@pytest.mark.parametrize(("kind", "label"), [("wolf", "Get halfway up"), ("orc", "Kneel")])
def test_the_menu_names_a_posture_as_the_log_will(kind, label):
    arena = duel(stock_fighters()[kind], SWORD, yards=5)
    game = arena.do(SetPosture(figure="ann", posture="prone")).game
    labels = {option.id: option.label for option in CHANGE_POSTURE.choices(game, game["ann"])}
    assert labels["kneeling"] == label
