"""Adding figures before the fight starts."""

from PySide6.QtCore import QMimeData

from arena import SOUTH, Arena, fighter
from passado import Hex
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
