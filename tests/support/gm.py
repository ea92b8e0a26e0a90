"""A GM at the real window, who has only a mouse and a keyboard."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QMenu, QWidget

from passado import Hex
from passado_gui.app.window import Window
from passado_gui.widgets.conditions import ConditionRow

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN = Qt.KeyboardModifier.NoModifier


class GM:
    def __init__(self, qtbot):
        self.window = Window()
        qtbot.addWidget(self.window)
        self.window.resize(1280, 720)
        self.window.show()
        self.focus_window()
        self.table, self.board = self.window.fight_screen, self.window.fight_screen.board
        self.inputs = 0
        self.told = []
        self.window.controller.said.connect(self.told.append)

    def focus_window(self):
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    def open(self, fight):
        """Takes a `Fight`, or an `Arena`."""
        self.window.controller.open(getattr(fight, "fight", fight))
        self.settle()
        self.inputs = 0
        return self

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.processEvents()

    def _did(self):
        self.inputs += 1
        self.settle()
        return self

    def point(self, where):
        """A figure's id or a hex, in the board's viewport."""
        at = self[where].hex if isinstance(where, str) else Hex(*where)
        if (
            not self.board.viewport()
            .rect()
            .adjusted(9, 9, -9, -9)
            .contains(self.board.point_of(at))
        ):
            self.board.ensure_visible(at)
            QTest.qWait(400)
        return self.board.point_of(at)

    def click(self, where, button=LEFT):
        QTest.mouseClick(self.board.viewport(), button, PLAIN, self.point(where))
        return self._did()

    def hold(self, where, to, modifier=PLAIN):
        self.point(to)
        start, viewport = self.point(where), self.board.viewport()
        self._held = self.point(to), modifier
        QTest.mousePress(viewport, LEFT, modifier, start)
        QTest.mouseMove(viewport, start + QPoint(15, 15))
        QTest.mouseMove(viewport, self._held[0])
        return self

    def release(self):
        QTest.mouseRelease(self.board.viewport(), LEFT, self._held[1], self._held[0])
        return self._did()

    def drag(self, where, to, modifier=PLAIN):
        return self.hold(where, to, modifier).release()

    def drop(self, data, where):
        """Takes `QMimeData`, or the path of a file."""
        if not isinstance(data, QMimeData):
            path, data = data, QMimeData()
            data.setUrls([QUrl.fromLocalFile(str(path))])
        at, copy = self.point(where), Qt.DropAction.CopyAction
        QApplication.sendEvent(
            self.board.viewport(), QDragEnterEvent(QPointF(at), copy, data, LEFT, PLAIN)
        )
        QApplication.sendEvent(
            self.board.viewport(), QDropEvent(QPointF(at), copy, data, LEFT, PLAIN)
        )
        return self._did()

    def key(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self._did()
        return self

    def type(self, text):
        """Types something, such as real dice, and presses Enter."""
        for character in str(text):
            QTest.keyClicks(QApplication.focusWidget(), character)
        return self.key("Return")

    def widget(self, name):
        shown = [w for w in self.window.findChildren(QWidget, name) if w.isVisible()]
        names = [b.objectName() for b in self.window.findChildren(QAbstractButton) if b.isVisible()]
        assert shown, f"No {name} among {names}; told {self.told}"
        return shown[0]

    def press(self, name, *entries):
        """Clicks a control, and then entries of the menu that it opens."""
        control = self.widget(name) if isinstance(name, str) else name
        assert control.isEnabled(), f"{name} is grayed: {control.toolTip()}"
        QTest.mouseClick(control, LEFT, PLAIN, QPoint(9, control.height() // 2))
        return self._did().pick(*entries)

    def pick(self, *entries):
        """Goes through the open menu, by how each entry begins."""
        menu = QApplication.activePopupWidget()
        for words in entries:
            assert isinstance(menu, QMenu), "No menu is open"
            action = next((a for a in menu.actions() if a.text().startswith(words)), None)
            assert action and action.isEnabled(), f"{words}: {[a.text() for a in menu.actions()]}"
            # By key, since submenus overlap their parents on the small offscreen display.
            menu.setActiveAction(action)
            if not action.menu():
                QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = action.menu() if words is not entries[-1] else None
            self._did()
        if entries and not QApplication.activeModalWidget() and not self.window.dialog:
            self.focus_window()
        return self

    def menu(self, title, *entries):
        bar = self.window.menuBar()
        action = next(a for a in bar.actions() if a.text().replace("&", "") == title)
        QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(action).center())
        return self._did().pick(*entries)

    def override(self, figure_id, *entries):
        return self.click(figure_id, RIGHT).pick(*entries)

    def slide(self, area, bonus):
        slider = self.widget(f"guard:{area}")
        QTest.mouseClick(slider, LEFT, PLAIN, slider.point_of(bonus).toPoint())
        return self._did()

    def inspect(self, figure_id):
        return self.press(self.table.strip.chips[figure_id])

    def __getitem__(self, figure_id):
        return self.state[figure_id]

    @property
    def fight(self):
        return self.window.controller.fight

    @property
    def state(self):
        return self.fight.state

    @property
    def asking(self):
        return self.fight.question and self.fight.question.key

    @property
    def dock(self):
        """The text of each label and condition in the side dock."""
        shown = []
        for part in filter(QWidget.isVisible, self.table.dock.findChildren(QWidget)):
            if isinstance(part, QLabel | ConditionRow):
                shown += [part.text()] if isinstance(part, QLabel) else part.conditions
        return [words.replace("\N{NO-BREAK SPACE}", " ") for words in shown if words]

    def beside(self, name):
        """The number that the dock shows on a line of working."""
        return self.dock[len(self.dock) - self.dock[::-1].index(name)]

    @property
    def defenses(self):
        """The defense card's rows, as {label: score}."""
        rows = [b for b in self.table.dock.findChildren(QAbstractButton) if b.isVisible()]
        spoken = [b.accessibleName().split(", ") for b in rows if b.property("role") == "option"]
        return {words[0]: int(words[1].replace("−", "-")) for words in spoken if len(words) == 3}

    @property
    def story(self):
        return "\n".join(f"{note.text} {note.working}".strip() for note in self.fight.log)


def rolls(gm):
    return [note.roll for note in gm.fight.log if note.roll]


def fill_form(card, **values):
    for field in card.inputs:
        if field.accessibleName() in values:
            field.setText(values[field.accessibleName()])
