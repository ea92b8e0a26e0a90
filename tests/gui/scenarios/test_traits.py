"""Traits that are used by clicks."""

from PySide6.QtWidgets import QMenu

from arena import duel, fighter
from gm import fill_form


def test_luck_is_one_click_after_a_miss(gm):
    gm.open(duel(fighter("Broadsword", skill=16, traits=["Luck"]), fighter())).click("bob").type(17)
    gm.press("luck:attack#1")
    assert "Ann calls on Luck." in gm.story
    assert gm.asking == "defense"


def test_a_higher_purpose_is_switched_on_in_the_dock(gm):
    gm.open(duel(fighter("Broadsword", traits=["Higher Purpose"]), fighter()))
    gm.press("switch:Higher Purpose").click("bob")
    assert gm.beside("Higher Purpose") == "+1"


def test_luck_with_real_dice_from_the_log(gm):
    gm.open(duel(fighter("Broadsword", traits=["Luck"]), fighter())).click("bob").type(15)
    menu = QMenu()
    gm.table.overrides.fill_for_log(menu, gm.fight.history.head, gm.fight.log[-1])
    next(each for each in menu.actions() if "with real dice" in each.text()).trigger()
    fill_form(gm.table.dock.form, **{"Second roll": "14", "Third roll": "9"})
    gm.table.dock.form.submit()
    assert "rolls 9: made by 3" in gm.story
