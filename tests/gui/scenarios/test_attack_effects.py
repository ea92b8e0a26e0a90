"""Attacks with effects, played by clicks."""

from arena import duel
from monsters import monster, victim
from passado import Hex


def test_effects_and_reminders_are_on_the_card_and_the_result(gm):
    viper = monster(
        "Bite (14): 1d imp + follow-up 2d tox. Reach 1. Hisses first.", "Traits: Vermiform."
    )
    gm.open(duel(viper, victim())).click("bob")
    said = {"Follow-up: 2d tox", "Left to you: Hisses first"}
    assert said <= set(gm.dock)
    gm.type(10).press("option:none").type(3).type(7)
    assert gm["bob"].hp == 40 - 6 - 7
    assert said <= set(gm.dock)


def test_a_cone_is_aimed_on_the_map_before_it_is_rolled(gm):
    dragon = monster("Breath (14): 2d cor, cone 3 yards wide. Range 6.", "Traits: Vermiform.")
    gm.open(duel(dragon, victim(), yards=4)).click("bob")
    assert "Catches Bob." in gm.dock
    gm.click(Hex(2, -3))
    assert "Catches nobody." in gm.dock
    gm.click(Hex(0, -2))
    assert Hex(0, -6) in gm.window.controller.area.hexes(gm.state)
    assert gm.type(10).type(5)["bob"].hp == 35
