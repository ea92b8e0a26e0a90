"""The size of the main window."""

from npc_fights import npcs
from passado_gui.app.window import Window
from passado_gui.board.layers import Layer


def test_the_window_fits_a_small_screen(gm):
    gm.open(npcs(1, "concentrated-defense")).key("Ctrl+2").click("bob").type(10)
    assert (gm.window.width(), gm.window.height()) == (1280, 720)


def test_a_first_window_fills_a_small_screen_and_has_room_for_its_title_bar(qtbot, data_folder):
    qtbot.addWidget(window := Window(bare=True))
    room = window.screen().availableSize()
    assert room.height() < 900
    assert window.height() <= room.height() - 32
    window.present()
    assert window.isMaximized()


def test_what_the_map_always_shows_is_kept_at_quitting(gm, qtbot):
    gm.open(npcs()).menu("View", "Always show", "Lines of fire")
    gm.window.close()
    qtbot.addWidget(again := Window())
    assert again.fight_screen.board.layers == {Layer.FIRE}
