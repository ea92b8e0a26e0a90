import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QScrollArea

from passado import Fight
from passado.example_index import ExampleSummary
from passado.storage import RecentFight, new_fight_path, remember
from passado_gui.app.window import Window
from passado_gui.screens.first_screen import FirstScreen
from passado_gui.screens.first_screen_cards import ExampleCard

HINT = "One fencer against four. Sweep their blades aside, turn your back and run for the alley."
RECENT = RecentFight(Path("gate.passado"), "<b>Gate", datetime(2020, 3, 4), "Round 2 · Bob")


def examples(count):
    return [ExampleSummary(f"e{n}", f"Example {n}", HINT) for n in range(count)]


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


def test_the_first_screen_is_shown_without_loading_the_rules():
    with Fight.new("Bridge") as fight:
        fight.save_as(new_fight_path("Bridge"))
        remember(fight.path)
    script = (
        "import os, sys\n"
        "from passado_gui.cli import main\n"
        "from passado_gui.app.window import Window\n"
        "def report(window):\n"
        "    print(*(card.accessibleName() for card in window.first_screen._recent))\n"
        "    print({'pydantic', 'typer', 'rich'} & sys.modules.keys(), flush=True)\n"
        "    os._exit(0)\n"
        "Window._preload = report\n"
        "main([])"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert done.stdout.decode().split() == ["Bridge", "set()"], done.stderr


@pytest.fixture
def bare(qtbot, monkeypatch):
    """A window as it is just after launch, which is given no idle time."""
    window = Window(bare=True)
    qtbot.addWidget(window)
    monkeypatch.setattr(window.idle_worker, "begin", lambda work: None)
    window.show_first_screen()
    with qtbot.waitActive(window):
        window.show()
    assert not window.is_built
    return window


def test_an_example_opens_before_the_rest_of_the_window_is_built(qtbot, bare):
    card = bare.findChild(ExampleCard)
    qtbot.mouseClick(card, Qt.MouseButton.LeftButton)
    assert bare.playing
    assert bare.controller.state.title == card.accessibleName()


def test_a_menus_key_works_before_the_menus_are_built(qtbot, bare):
    qtbot.keyClick(bare.windowHandle(), Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    assert bare.playing


def test_a_bare_window_closes(bare):
    assert bare.close()
