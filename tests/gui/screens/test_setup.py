"""Adding figures before the fight starts."""

from PySide6.QtCore import QEvent, QMimeData
from PySide6.QtWidgets import QApplication, QLabel

from arena import SOUTH, Arena, fighter
from passado import Hex
from passado.combat.gm.add_from_roster import Muster, Recruit
from passado.model.battlefield import Terrain
from passado_gui.board.host import STOCK_MIME


def stock(name):
    data = QMimeData()
    data.setData(STOCK_MIME, name.encode())
    return data


def test_setting_up_numbers_sides_and_faces_figures(gm):
    gm.key("Ctrl+N").drop(stock("knight"), (0, 1)).drop(stock("bravo"), (0, -2)).press("copy")
    assert [(f.name, f.side) for f in gm.state.figures.values()] == [
        ("Knight", "Blue"),
        ("Bravo", "Red"),
        ("Bravo 2", "Red"),
    ]
    assert gm["bravo"].facing == SOUTH
    gm.drag("knight", (3, 0)).key("Ctrl+3").click((1, 0)).key("Esc", "Return")
    assert gm["knight"].hex == Hex(3, 0)
    assert gm.state.battlefield.at(Hex(1, 0)) is Terrain.WALL
    assert gm.state.phase == "fighting"


def test_the_search_is_cleared_for_the_next_name(gm):
    gm.key("Ctrl+N")
    for name in ("duelist", "captain"):
        gm.press("roster-search").type(name)
    assert [figure.name for figure in gm.state.figures.values()] == ["Duelist", "Captain"]


def test_the_check_boxes_stay_put_as_a_figure_becomes_a_player_s(gm):
    gm.open(Arena().add("Ann", fighter("Broadsword"), (0, 0), player=False)).inspect("ann")

    def place():
        box = gm.widget("player-rolls")
        return box.mapTo(gm.window, box.rect().topLeft())

    before = place()
    gm.press("player")
    assert not gm["ann"].npc and place() == before


def test_one_click_brings_along_those_that_a_new_player_character_came_with(gm):
    recruits = tuple(Recruit(sheet=fighter().but(name=name)) for name in ("Ann", "Bob", "Cy"))
    arena = Arena().do(Muster(recruits=recruits, hex=Hex(0, 3)))
    arena.add("Orc", fighter(), (0, -4), SOUTH, "Red", player=False)
    gm.open(arena).inspect("ann").press("player")
    assert "As a player character, it has left Bob and Cy." in gm.dock
    gm.press("player-rolls").press("enlist-side")
    assert [(f.side, f.npc) for f in gm.state.figures.values()] == [
        *[("Blue", False)] * 3,
        ("Red", True),
    ]
    assert not any("has left" in words for words in gm.dock)


def test_the_terrain_under_the_pointer_is_named_and_otherwise_the_chosen_one(gm):
    gm.key("Ctrl+N", "Ctrl+3").press("paint:mud")
    for kind, name in ((QEvent.Type.Enter, "Ice"), (QEvent.Type.Leave, "Mud")):
        QApplication.sendEvent(gm.widget("paint:ice"), QEvent(kind))
        shown = {label.text() for label in gm.table.tools.findChildren(QLabel)}
        assert shown & {"Ice", "Mud"} == {name}
