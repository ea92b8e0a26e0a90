from datetime import datetime
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QScrollArea

from passado.storage import RecentFight
from passado_gui.first_screen import FirstScreen
from recorded import skirmish

HINT = "One fencer against four. Sweep their blades aside, turn your back and run for the alley."
RECENT = RecentFight(Path("gate.passado"), "<b>Gate", datetime(2020, 3, 4), "Round 2 · Bob")


def examples(count):
    state = skirmish().state_at(5)
    return [(f"e{n}", state.but(title=f"Example {n}", hint=HINT)) for n in range(count)]


@pytest.fixture
def screen(qtbot):
    screen = FirstScreen()
    qtbot.addWidget(screen)
    screen.show_examples(examples(3))
    screen.show_recent([RECENT])
    screen.resize(1280, 690)
    with qtbot.waitActive(screen):
        screen.show()
    return screen


def test_tab_and_enter_reach_everything_in_order(qtbot, screen):
    chosen, names = [], []
    screen.new_requested.connect(lambda: chosen.append("new"))
    screen.open_requested.connect(lambda: chosen.append("open"))
    screen.recent_chosen.connect(chosen.append)
    screen.example_chosen.connect(chosen.append)
    screen.setFocus()
    for _ in range(6):
        focused = QApplication.focusWidget()
        names.append(focused.accessibleName() or focused.text())
        qtbot.keyClick(focused, Qt.Key.Key_Return)
        qtbot.keyClick(focused, Qt.Key.Key_Tab)
    assert chosen == ["new", "open", RECENT.path, "e0", "e1", "e2"]
    assert names == ["New fight", "Open…", "<b>Gate", "Example 0", "Example 1", "Example 2"]


def test_a_click_on_a_cards_words_opens_the_example(qtbot, screen):
    [title] = [label for label in screen.findChildren(QLabel) if label.text() == "Example 1"]
    with qtbot.waitSignal(screen.example_chosen) as chosen:
        qtbot.mouseClick(title, Qt.MouseButton.LeftButton)
    assert chosen.args == ["e1"]


@pytest.mark.parametrize("count", [3, 4, 6])
def test_the_examples_fit_a_large_window_and_then_a_small_one(qtbot, screen, count):
    screen.show_examples(examples(count))
    screen.show_recent([])

    def fits():
        assert sum(b.isVisible() for b in screen.findChildren(QPushButton)) == count + 2
        assert not any(a.verticalScrollBar().maximum() for a in screen.findChildren(QScrollArea))
        for label in filter(QLabel.isVisible, screen.findChildren(QLabel)):
            assert label.height() >= label.heightForWidth(label.width())

    for size in ((1920, 1050), (1280, 690)):
        screen.resize(*size)
        QApplication.processEvents()
        qtbot.waitUntil(fits)


def test_an_error_is_plain_text_until_it_is_taken_away(screen):
    screen.say("<b>gate.passado is empty")
    [line] = [label for label in screen.findChildren(QLabel) if "is empty" in label.text()]
    assert line.isVisible()
    assert line.textFormat() == Qt.TextFormat.PlainText
    screen.say("")
    assert not line.isVisible()
