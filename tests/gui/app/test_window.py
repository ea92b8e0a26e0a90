"""The size of the main window."""

from npc_fights import npcs
from passado_gui.app.window import Window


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
