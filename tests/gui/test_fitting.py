"""Words that must not be cut, and keys that must not go astray."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from passado.examples import example
from passado_gui.app.window import Window
from passado_gui.board.paint.fit_text import fitted
from passado_gui.board.paint.pens import font


def test_words_shrink_only_as_far_as_they_must_and_can_be_read(qapp):
    width = QFontMetricsF(font(12)).horizontalAdvance("badly wounded")
    sizes = [fitted("badly wounded", font(14), room).pixelSize() for room in (500, width, 5)]
    assert sizes == [14, 12, 12]


def test_the_strip_has_room_for_every_name_of_the_big_battle(gm):
    gm.open(example("big-battle"))
    metrics = QFontMetricsF(font(11, QFont.Weight.DemiBold))
    for key, chip in gm.table.strip.chips.items():
        assert chip.width() - 13 >= metrics.horizontalAdvance(gm[key].name)


def test_right_goes_to_the_next_menu_and_not_to_the_map(gm):
    before, bar = gm.open(example("getaway")).state, gm.window.menuBar()
    gm.table.board.setFocus()
    first, second, *_ = bar.actions()
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.actionGeometry(first).center())
    QTest.keyClick(QApplication.activePopupWidget(), Qt.Key.Key_Right)
    opened = bar.activeAction()
    QApplication.activePopupWidget().close()
    assert opened is second and gm.state is before


def test_a_first_window_fills_a_small_screen_and_has_room_for_its_title_bar(qtbot, data_folder):
    qtbot.addWidget(window := Window(bare=True))
    room = window.screen().availableSize()
    assert room.height() < 900
    assert window.height() <= room.height() - 32
    window.present()
    assert window.isMaximized()
