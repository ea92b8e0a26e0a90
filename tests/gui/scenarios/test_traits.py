"""Traits that are used by clicks."""

from arena import duel, fighter


def test_luck_is_one_click_after_a_miss(gm):
    gm.open(duel(fighter("Broadsword", skill=16, traits=["Luck"]), fighter())).click("bob").type(17)
    gm.press("luck:attack#1")
    assert "Ann calls on Luck." in gm.story
    assert gm.asking == "defense"


def test_a_higher_purpose_is_switched_on_in_the_dock(gm):
    gm.open(duel(fighter("Broadsword", traits=["Higher Purpose"]), fighter()))
    gm.press("switch:Higher Purpose").click("bob")
    assert gm.beside("Higher Purpose") == "+1"
