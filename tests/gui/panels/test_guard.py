"""The guard's sliders stay put, and fit the body."""

from PySide6.QtCore import QPoint

from arena import duel, fighter
from casters import caster
from passado.combat.gm.conditions import Afflict, GiveCondition
from passado.stock import stock_fighters
from passado.views.body import BodyShape, body_shape
from passado_gui.panels.side.guard import GuardSlider


def guarding(gm, sheet):
    return gm.open(duel(sheet, fighter(), "concentrated-defense", yards=5))


def sliders(gm):
    shown = (each for each in gm.table.dock.findChildren(GuardSlider) if each.isVisible())
    return [
        (each.mapTo(gm.window, QPoint()), each.visibleRegion().boundingRect()) for each in shown
    ]


def test_the_sliders_neither_move_nor_are_cut_as_conditions_come(gm):
    before = sliders(guarding(gm, fighter("Broadsword", "Medium Shield")))
    assert len(before) == 5
    gm.slide("head", 2).window.controller.do(GiveCondition(figure="ann", option="stunned"))
    for words in ("cursed by a witch", "soaked to the skin", "hungry and thirsty", "far from home"):
        gm.window.controller.do(Afflict(figure="ann", condition=words))
    gm.window.controller.do(Afflict(figure="ann", condition="crippled", location="left-arm"))
    assert sliders(gm.inspect("ann")) == before


def test_a_beast_guards_only_what_it_has(gm):
    stock = stock_fighters()
    assert body_shape(stock["warhorse"]) == BodyShape(arms=False, legs=4, tail=True)
    assert {"Arms", "Tail"} & set(guarding(gm, stock["warhorse"]).dock) == {"Tail"}
    assert len(sliders(guarding(gm, stock["viper"]))) == 3


def test_a_casters_guard_is_folded_until_it_is_wanted(gm):
    assert not sliders(guarding(gm, caster("Fireball-15")))
    assert len(sliders(gm.press("fold-guard"))) == 5
