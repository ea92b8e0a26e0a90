"""Shooting, throwing and areas, by clicks."""

from PySide6.QtTest import QTest

from arena import duel, fighter
from passado.examples import example
from passado.views.shots import burning_fuses

MARK = fighter(hp=100)


def test_a_shot_takes_three_inputs(gm):
    gm.open(example("ambush")).click("captain")
    assert gm.beside("Roll") == "12"
    gm.type(9).key("Return")
    assert (gm.inputs, gm.asking) == (3, None)
    assert "longbow empty" in gm["poacher"].conditions


def test_aim_a_burst_and_a_reload(gm):
    gm.open(duel(fighter("9mm Pistol", skill=14), MARK, yards=5))
    gm.click("bob").press("aim").key("Shift+Space", "Shift+Space").click("bob").press(
        "rapid-fire", "3"
    )
    assert (gm.beside("Acc"), gm.beside("Roll")) == ("+2", "14")
    gm.type(16).key("Shift+Space", "Shift+Space")
    assert any("9mm Pistol (13/16)" in words for words in gm.dock)
    gm.press("maneuver:ready", "Load the")
    assert gm["ann"].conditions == ["loading 9mm pistol 1/3"]


def test_a_grenade_is_moved_to_a_hex_by_a_click(gm):
    gm.open(duel(fighter("Black Powder Grenade", skill=12), MARK, yards=7))
    gm.press("maneuver:ready", "Arm the").key("Shift+Space", "Shift+Space").click("bob")
    assert "Catches Bob." in gm.dock
    gm.click((0, -5))
    assert (gm.beside("Roll"), "Catches Bob and Ann." in gm.dock) == ("14", True)
    assert gm.window.controller.area.origin == (0, -5)
    assert "explodes" not in gm.type(9).story
    assert burning_fuses(gm.fight.state) == [((0, -5), 2)]
    assert "explodes" in gm.key(*["Shift+Space"] * 4).story


def test_suppression_fire_takes_three_inputs(gm):
    gm.open(duel(fighter("Assault Rifle", skill=14), MARK, yards=10))
    gm.press("suppress:assault-rifle").click((0, -7)).key("Return")
    assert (gm.inputs, gm.asking) == (3, None)
    assert "suppressing" in gm["ann"].conditions


def test_the_area_tool_lays_a_radius_and_a_cone(gm):
    gm.open(duel(MARK, MARK, yards=4)).press(gm.table.tools.buttons["area"])
    field = gm.widget("area-dice")
    field.selectAll()
    QTest.keyClicks(field, "lots")
    assert gm.click("bob")["bob"].hp == 100
    field.selectAll()
    QTest.keyClicks(field, "5")
    assert (gm.click((0, -3))["bob"].hp, gm["ann"].hp) == (95, 100)
    gm.press("area:cone").click("bob").click((0, 1))
    assert (gm["bob"].hp, gm["ann"].hp) == (95, 95)
