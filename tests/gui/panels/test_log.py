import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from npc_fights import even_npcs
from passado import Fight
from passado.model.events import Note
from passado_gui.panels.log.panel import LogPanel
from passado_gui.widgets.paragraph import Paragraph
from passado_gui.widgets.theme import theme
from recorded import record, skirmish

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def history():
    return skirmish()


@pytest.fixture
def window(qtbot, history):
    window = QWidget()
    window.board, window.log = QWidget(), LogPanel()
    window.board.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    layout = QVBoxLayout(window)
    layout.addWidget(window.board)
    layout.addWidget(window.log)
    window.log.show_history(history)
    window.resize(700, 220)
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    window.board.setFocus()
    return window


@pytest.fixture
def log(window):
    return window.log


@pytest.fixture
def view(log):
    return log.findChild(QTableView)


def texts(view):
    return [view.model().index(row).data() for row in range(view.model().rowCount())]


def area(view, row):
    return view.visualRect(view.model().index(row % view.model().rowCount()))


def test_it_follows_undo_redo_a_new_branch_and_another_fight(log, view, history):
    whole = texts(view)
    assert whole[-1] == "Override: Lookout is taken off the map."
    assert "Secret: Bravo takes a hidden guard." in whole
    assert "A blow that was undone." not in whole

    history.head = 10
    log.show_history(history)
    assert texts(view) == whole[:-3]
    history.head = history.tip
    log.show_history(history)
    assert texts(view) == whole

    history.head = 10
    record(history, Note(text="Otherwise.", working="1 + 1"))
    log.show_history(history)
    assert texts(view) == [*whole[:-3], "Otherwise. 1 + 1"]

    log.show_history(skirmish("Hrut"))
    assert texts(view) == [text.replace("Inês", "Hrut") for text in whole]


def test_a_long_line_wraps_and_the_end_stays_in_sight(window, log, view, history):
    record(history, Note(text="Long.", working="1 + 1 " * 40))
    log.show_history(history)
    wide = area(view, -1).height()
    assert wide > area(view, -2).height()
    window.resize(400, 220)
    QApplication.processEvents()
    assert area(view, -1).height() > wide
    assert area(view, -1).bottom() == view.viewport().height() - 1


def test_only_lines_in_sight_are_laid_out(log, history, monkeypatch):
    laid, lay_out = [], Paragraph.__init__
    monkeypatch.setattr(Paragraph, "__init__", lambda *a, **k: laid.append(1) or lay_out(*a, **k))
    for number in range(10_000):
        record(history, Note(text=f"Line {number}."))
    log.show_history(history)
    QApplication.processEvents()
    assert 0 < len(laid) < 100


def test_clicks_name_their_step_and_leave_the_keyboard_alone(qtbot, window, log, view, history):
    at = area(view, -1).center()
    with qtbot.waitSignal(log.line_clicked) as clicked:
        qtbot.mouseClick(view.viewport(), LEFT, pos=at)
    assert clicked.args == [history.head]

    on_screen = view.viewport().mapToGlobal(at)
    with qtbot.waitSignal(log.menu_requested) as menu:
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, on_screen)
        QApplication.sendEvent(view.viewport(), event)
    assert menu.args == [history.head, history.line()[-1].notes[0], on_screen]

    pills = {pill.text(): pill for pill in log.findChildren(QPushButton)}
    assert not pills["Undo"].isEnabled()
    log.set_can_undo(True)
    log.set_can_redo(True)
    signals = {"Undo": log.undo_requested, "Redo": log.redo_requested}
    for name, signal in {**signals, "Export…": log.export_requested}.items():
        with qtbot.waitSignal(signal):
            qtbot.mouseClick(pills[name], LEFT)
    assert window.board.hasFocus()


def test_the_step_being_looked_at_is_brought_into_sight_and_lit(log, view):
    def ground(row):
        return view.viewport().grab().toImage().pixelColor(400, area(view, row).center().y()).name()

    log.set_viewing(2)
    assert ground(0) == theme().highlight_fill != ground(1)
    log.set_viewing(None)
    assert view.viewport().rect().contains(area(view, -1))


def test_the_note_field_keeps_its_keys_and_escape_leaves_it(qtbot, window, log):
    stolen, notes = [], []
    for key in ("Space", "Return", "Esc"):
        QShortcut(key, window, lambda: stolen.append(1))
    log.note_entered.connect(notes.append)
    log.focus_note()
    field = log.findChild(QLineEdit)
    qtbot.keyClicks(field, " a <b>note ")
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Return, Qt.Key.Key_Escape):
        qtbot.keyClick(field, key)
    assert (notes, stolen) == (["a <b>note"], [])
    assert window.board.hasFocus()


def test_the_turn_on_which_the_fight_is_ended_has_no_empty_heading(gm):
    def before_the_end():
        told = [line.note.text for line in gm.table.log.findChild(QAbstractItemView).model().lines]
        return told[: told.index("After the fight")][-1] if gm.state.phase == "over" else told[-2:]

    gm.open(even_npcs()).key("Shift+Space", "Shift+Space").menu("Fight", "End the fight")
    assert before_the_end() == "Bob does nothing."
    gm.key("Ctrl+Z")
    assert before_the_end() == ["Round 2.", "Ann’s turn."]
    gm.key("Ctrl+Y")
    assert before_the_end() == "Bob does nothing."
    gm.open(Fight.read(gm.fight.path))
    assert before_the_end() == "Bob does nothing."
