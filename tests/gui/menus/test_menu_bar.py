"""Which entries of the menu bar are enabled, and their keys."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from npc_fights import even_npcs
from passado.combat.gm.edit_map import Build
from passado.examples import example
from passado.model.walls import Wall, WallKind


def grayed(gm, title):
    gm.menu(title)
    menu = QApplication.activePopupWidget()
    found = {action.text() for action in menu.actions() if not action.isEnabled()}
    menu.close()
    gm.focus_window()
    return found


def test_a_grayed_entry_still_has_a_key_that_says_why(gm):
    gm.open(even_npcs()).menu("Edit")
    menu = QApplication.activePopupWidget()
    grayed = {action.text() for action in menu.actions() if not action.isEnabled()}
    assert {
        "Redo",
        "Change the attack, with the same dice",
        "Restart the turn",
    } <= grayed and "Undo" not in grayed
    menu.close()
    gm.focus_window()
    assert gm.key("Ctrl+Y").told == ["There is nothing to redo."]


def test_the_map_and_players_menus_gray_what_cannot_apply(gm):
    door = "Open or close the nearest door"
    assert {"Play tool", "Resize the map…"} <= grayed(
        gm, "Map"
    ) and "Point out a spot to the players" in grayed(gm, "Players")
    gm.open(even_npcs())
    assert grayed(gm, "Map") == {door, "Remove the picture", "Clear the map", "Light the whole map"}
    assert grayed(gm, "Players") == {"Show what they see"}
    gm.window.controller.do(Build(walls=(Wall(a=(-1, 0.5), b=(1, 0.5), kind=WallKind.DOOR),)))
    gm.menu("Players", "Hide everything")
    assert (grayed(gm, "Map"), grayed(gm, "Players")) == (
        {"Remove the picture", "Light the whole map"},
        {"Hide everything"},
    )
    gm.key("PgUp")
    assert {door, "Clear the map", "Resize the map…"} <= grayed(gm, "Map")
    assert len(grayed(gm, "Players")) == 3


def test_the_main_key_is_called_enter_and_both_such_keys_work(gm):
    gm.open(even_npcs()).menu("Fight")
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].shortcut().toString() == "Enter"
    menu.close()
    gm.focus_window()
    for key in ("Return", "Enter"):
        assert "Ann swings" in gm.open(even_npcs()).key("T", key).story


def test_right_goes_to_the_next_menu_and_not_to_the_map(gm):
    before, bar = gm.open(example("getaway")).state, gm.window.menuBar()
    gm.table.board.setFocus()
    first, second, *_ = bar.actions()
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(first).center())
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Right)
    opened = bar.activeAction()
    QApplication.activePopupWidget().close()
    assert opened is second and gm.state is before
