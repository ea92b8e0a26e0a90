"""Random clicks, drags and keys in the real widgets."""

import random

from PySide6.QtCore import QPoint, QPointF, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QWidget,
)

from gm import LEFT, PLAIN, RIGHT

_MODIFIERS = [PLAIN] * 6 + [Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier]
_TYPED = ["3", "9", "12", "18", "-2", "0", "99999", "2d+1 cut", "made it", "by 3", "<b>", "6 orc"]
_TYPED += ["!secret", "stone missile", "=-3"]
_PLAYING = ["Return"] * 6 + [
    "Space",
    "Shift+Space",
    "S",
    "S",
    "S",
    "Esc",
    "Tab",
    "Ctrl+1",
    "T",
    "T",
]
_LEAVING = ("Quit", "Back to the start screen", "New fight")
"""Left out, so that the monkey stays in one fight long enough to get somewhere."""


class Monkey:
    def __init__(self, gm, seed):
        self.gm, self.rng, self.window = gm, random.Random(seed), gm.window
        every = gm.window.findChildren(QAction)
        assert set(_LEAVING) <= {action.text() for action in every}
        actions = [action for action in every if action.text() not in _LEAVING]
        self.keys = sorted({key.toString() for action in actions for key in action.shortcuts()})
        self.done = []

    def act(self):
        deeds = {
            self._play_key: 26,
            self._any_key: 12,
            self._control: 22,
            self._click_map: 14,
            self._drag_map: 10,
            self._anywhere: 7,
            self._type: 5,
            self._menu_bar: 3,
            self._wheel: 5,
        }
        popup = QApplication.activePopupWidget()
        deed = self._in_popup if popup else self.rng.choices(list(deeds), deeds.values())[0]
        self.done.append(deed.__name__)
        deed()
        self.gm.settle()

    def _say(self, what):
        self.done[-1] += f" {what}"

    def _press(self, key):
        self._say(key)
        combination = QKeySequence(key)[0]
        target = QApplication.focusWidget() or self.window
        QTest.keyClick(target, combination.key(), combination.keyboardModifiers())

    def _play_key(self):
        self._press(self.rng.choice(_PLAYING))

    def _any_key(self):
        self._press(self.rng.choice(self.keys))

    def _type(self):
        words = self.rng.choice(_TYPED)
        self._say(words)
        if isinstance(QApplication.focusWidget(), QLineEdit | QPlainTextEdit | QAbstractSpinBox):
            QTest.keyClicks(QApplication.focusWidget(), words)
        else:
            QTest.keyClicks(QApplication.focusWidget() or self.window, str(self.rng.randint(3, 9)))

    def _in_popup(self):
        popup = QApplication.activePopupWidget()
        if not isinstance(popup, QMenu):
            QTest.keyClick(popup, self.rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Return]))
            return
        open_to_us = [
            a for a in popup.actions() if a.isEnabled() and a.text() not in ("", *_LEAVING)
        ]
        if not open_to_us or self.rng.random() < 0.1:
            QTest.keyClick(popup, Qt.Key.Key_Escape)
            return
        action = self.rng.choice(open_to_us)
        self._say(action.text())
        popup.setActiveAction(action)
        if not action.menu():
            QTest.keyClick(popup, Qt.Key.Key_Return)

    def _menu_bar(self):
        bar = self.window.menuBar()
        QTest.mouseClick(
            bar, LEFT, PLAIN, bar.actionGeometry(self.rng.choice(bar.actions())).center()
        )

    def _surface(self):
        """The window, or now and then a dialog beside it."""
        others = [w for w in self._windows() if w is not self.window]
        others.sort(key=lambda window: type(window).__name__)
        surface = self.rng.choice(others) if others and self.rng.random() < 0.4 else self.window
        if surface is not self.window and self.rng.random() < 0.1:
            surface.close()
            surface = self.window
        surface.activateWindow()
        QApplication.processEvents()
        return surface

    def _windows(self):
        shown = (w for w in QApplication.topLevelWidgets() if w.isVisible())
        return [w for w in shown if w.windowType() in (Qt.WindowType.Window, Qt.WindowType.Dialog)]

    def _point_in(self, widget):
        size = widget.size().expandedTo(QSize(1, 1))
        return QPoint(self.rng.randrange(size.width()), self.rng.randrange(size.height()))

    def _control(self):
        surface = self._surface()
        kinds = (QAbstractButton, QLineEdit, QAbstractItemView)
        controls = [w for w in surface.findChildren(QWidget) if isinstance(w, kinds)]
        controls = [
            w for w in controls if w.isVisible() and w.isEnabled() and w.window() is surface
        ]
        # The dock is where the rules are.
        docked = [w for w in controls if self.gm.table.dock.isAncestorOf(w)]
        if controls:
            control = self.rng.choice(docked if docked and self.rng.random() < 0.7 else controls)
            self._say(control.objectName() or control.accessibleName())
            if isinstance(control, QAbstractItemView):
                control = control.viewport()
                QTest.mouseClick(control, LEFT, PLAIN, at := self._point_in(control))
                QTest.mouseDClick(control, LEFT, PLAIN, at)
            else:
                QTest.mouseClick(control, LEFT, PLAIN, self._point_in(control))

    def _anywhere(self):
        surface = self._surface()
        at = self._point_in(surface)
        widget = surface.childAt(at) or surface
        self._say(f"{type(widget).__name__} {at.toTuple()}")
        QTest.mouseClick(
            widget, self.rng.choice([LEFT, LEFT, RIGHT]), PLAIN, widget.mapFrom(surface, at)
        )

    def _spot(self, near=0):
        """On or near a figure, the acting one above all; or anywhere on the map."""
        state, board = self.window.controller.state, self.gm.board
        figures = [*state.figures.values(), *[state.actor] * 3 * bool(state.actor)]
        if not figures or self.rng.random() < 0.2:
            return self._point_in(board.viewport())
        return board.point_of(self.rng.choice(self.rng.choice(figures).hex.within(near)))

    def _click_map(self):
        self.window.activateWindow()
        at, button = self._spot(self.rng.choice([0, 0, 1])), self.rng.choice([LEFT] * 4 + [RIGHT])
        self._say(f"{button.name} {at.toTuple()}")
        QTest.mouseClick(self.gm.board.viewport(), button, self.rng.choice(_MODIFIERS), at)

    def _drag_map(self):
        viewport, modifier = self.gm.board.viewport(), self.rng.choice(_MODIFIERS)
        start, end = self._spot(), self._spot(4)
        self._say(f"{start.toTuple()} {end.toTuple()}")
        QTest.mousePress(viewport, LEFT, modifier, start)
        for at in ((start + end) / 2, end):
            QTest.mouseMove(viewport, at)
            if self.rng.random() < 0.15:
                self._press(self.rng.choice(["Q", "E", "B", "W", "Esc", "Space", "Ctrl+Z", "S"]))
        if self.rng.random() < 0.2:
            self.gm.table.threats.idle_worker.finish()
        QTest.mouseRelease(viewport, LEFT, modifier, end)

    def _wheel(self):
        players = self.window.players
        maps = [self.gm.board, *[players.window and players.window.map] * players.showing]
        viewport = self.rng.choice(maps).viewport()
        at, turn = QPointF(self._point_in(viewport)), QPoint(0, self.rng.choice([-240, 120, 120]))
        phase, buttons = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
        QApplication.sendEvent(
            viewport, QWheelEvent(at, at, QPoint(), turn, buttons, PLAIN, phase, False)
        )

    def go_on(self):
        """Does what a GM would to carry on, and fails if the fight is stuck."""
        gm, controller = self.gm, self.window.controller
        while popup := QApplication.activePopupWidget():
            popup.close()
        for window in self._windows():
            if window is not self.window:
                window.close()
        gm.focus_window()
        gm.board.setFocus()
        gm.key("Esc", "Esc", "Esc", "Esc")
        gm.board.fit()
        for _ in range(300):
            if not controller.question:
                break
            picked = controller.picked
            if picked and picked.needs == "hexes":
                controller.pick(hexes=(gm.state.actor.hex,))
            elif picked and picked.needs == "text":
                controller.set_answer_text("the bell")
            gm.press("main")
        assert not controller.question and controller.past is None, gm.told[-3:]
        if gm.state.phase == "fighting" and any(not f.out for f in gm.state.figures.values()):
            head = gm.fight.history.head
            gm.key("Shift+Space") if gm.state.actor else gm.press("main")
            assert gm.fight.history.head != head, gm.told[-3:]
