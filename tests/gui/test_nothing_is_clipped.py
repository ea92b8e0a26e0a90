"""No text in the window is cut off or overlaps another, at 1280 × 720 and with long names."""

import inspect
import pkgutil
from functools import wraps
from importlib import import_module

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QPushButton, QWidget

import passado_gui
from painted_text import text_faults
from passado_gui.board.camera import Camera
from passado_gui.widgets.eliding import Button, Line
from passado_gui.widgets.form import Form
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK, LIGHT
from tour import KNIGHT, tour

SHOWN = (QWidget, QWidget | None, QDialog, Form)


def modules():
    names = (each.name for each in pkgutil.walk_packages(passado_gui.__path__, "passado_gui."))
    return [import_module(name) for name in names if not name.endswith("__main__")]


def is_shown(value):
    """Whether a value is a widget's class, or a function that makes a card, a form or a dialog."""
    if inspect.isclass(value):
        return issubclass(value, QWidget) and not issubclass(value, Camera)
    return inspect.isfunction(value) and value.__annotations__.get("return") in SHOWN


@pytest.fixture
def unwalked(monkeypatch):
    """Every widget class and card function of the window. A function leaves it once called."""
    left = set()

    def watched(make):
        @wraps(make)
        def call(*arguments, **keywords):
            left.discard(make)
            return make(*arguments, **keywords)

        return call

    for module in modules():
        for name, value in list(vars(module).items()):
            home = getattr(value, "__module__", None) or ""
            if home.startswith("passado_gui") and is_shown(value):
                left.add(value)
                if inspect.isfunction(value):
                    monkeypatch.setattr(module, name, watched(value))
    return left


def on_show(widget):
    """A visible widget and its visible descendants, but for other windows.

    Of a map, only what floats over it is walked: its own labels run off its edge as it pans.
    """
    if widget.isVisible():
        is_map = isinstance(widget, Camera)
        if not is_map:
            yield widget
        for child in widget.children():
            is_ground = is_map and child is widget.viewport()
            if isinstance(child, QWidget) and not (child.isWindow() or is_ground):
                yield from on_show(child)


def windows():
    shown = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    return [each for each in shown if each.windowType() != Qt.WindowType.ToolTip]


@pytest.fixture(params=[DARK, LIGHT], ids=lambda theme: theme.name)
def themed(request, qapp, gm):
    apply_theme(qapp, request.param)
    return gm


def test_nothing_is_clipped_anywhere(themed, unwalked, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: ("", ""))
    faults = {}
    for stop in tour(themed):
        for window in windows():
            widgets = list(on_show(window))
            unwalked.difference_update(kind for each in widgets for kind in type(each).__mro__)
            found = text_faults(widgets)
            if window.width() > 1280 or window.height() > 720:
                found.append(f"{type(window).__name__} has grown to {window.size().toTuple()}")
            for fault in found:
                faults.setdefault(fault, stop)
    assert not faults, "\n".join(f"{stop}: {fault}" for fault, stop in faults.items())
    assert not unwalked, "Add these to tests/support/tour.py"


def test_every_kind_of_card_and_dialog_is_asked_for(unwalked):
    names = {each.__name__ for each in unwalked}
    assert {"duel_card", "roll_form", "about_dialog", "ExportDialog", "TurnChip"} <= names


class Painting(QWidget):
    """Paints some words in each of some boxes."""

    def __init__(self, parent, *texts):
        super().__init__(parent)
        self.texts = texts

    def paintEvent(self, event):
        with QPainter(self) as painter:
            for box, words in self.texts:
                painter.drawText(QRect(*box), 0, words)


def wrapped(parent):
    return QLabel(KNIGHT, parent, wordWrap=True)


def astray(parent):
    (label := QLabel("63%", parent)).move(390, 0)
    return label


def covered(parent):
    QLabel("63%", parent).move(4, 2)
    return QLabel("17.6", parent)


@pytest.mark.parametrize(
    ("plant", "fault"),
    [
        (lambda parent: QPushButton(KNIGHT, parent), "cut off"),
        (lambda parent: QLabel(KNIGHT, parent), "cut off"),
        (wrapped, "not drawn"),
        (astray, "cut off by QWidget"),
        (lambda parent: QLabel("Sir Barth…", parent), "no tooltip"),
        (lambda parent: Painting(parent, ((0, 0, 30, 20), "Stunned")), "cut off by its own box"),
        (covered, "overlaps"),
        (lambda p: Painting(p, ((0, 0, 50, 20), "63%"), ((22, 0, 50, 20), "17.6")), "overlaps"),
        (lambda parent: Button(KNIGHT, parent), None),
        (lambda parent: Line(KNIGHT), None),
    ],
)
def test_a_planted_fault_is_caught(qtbot, plant, fault):
    qtbot.addWidget(window := QWidget())
    window.resize(400, 100)
    planted = plant(window)
    planted.setParent(window)
    planted.resize(120, 32)
    window.show()
    found = text_faults(on_show(window))
    assert any(fault in each for each in found) if fault else not found, found
