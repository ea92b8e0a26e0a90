"""Sends typed letters to the field or list that has the focus, and not to the hotkeys."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from passado.errors import Refused
from passado_gui.faults import paints
from passado_gui.widgets.eliding import fit

_COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
_PAUSE_MS = 1500
"""The time without a key after which the next key begins a new search."""


def takes_text(widget: QWidget | None) -> bool:
    """Returns whether a widget is a text field or a list."""
    kinds = QLineEdit | QPlainTextEdit | QAbstractSpinBox | QComboBox | QAbstractItemView
    return isinstance(widget, kinds)


def is_typing(event: QKeyEvent, focus: QWidget | None) -> bool:
    """Returns whether a key is text, or the deletion of text, for the widget with the focus."""
    if not takes_text(focus) or event.modifiers() & _COMMAND_KEYS:
        return False
    if event.key() == Qt.Key.Key_Space:
        # A line of text claims Space itself, except for an empty `DiceField`.
        return not isinstance(focus, QLineEdit)
    deletes = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
    return deletes or (bool(event.text()) and event.text().isprintable())


class Choices(QComboBox):
    """A drop-down list in which typing any part of an entry, spaces included, picks it.

    Text that matches no entry leaves none picked.
    """

    def __init__(self) -> None:
        super().__init__()
        self._typed = self._unmatched = ""
        self._last_key = QElapsedTimer()
        self._last_key.start()
        self.view().installEventFilter(self)

    def picked(self) -> str:
        """Returns the current entry's value, or raises `Refused` if what was typed matches none."""
        if self.currentIndex() < 0:
            name, typed = self.accessibleName(), self._unmatched
            raise Refused(f"{name}: nothing in the list matches “{typed}”.")
        return str(self.currentData())

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        field = self.style().subControlRect(
            box, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        words = self.currentText() or self.placeholderText()
        option.currentText = fit(self, words, field.width(), self.fontMetrics())
        with QPainter(self) as painter:
            self.style().drawComplexControl(box, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def restart_search(self) -> None:
        self._typed = ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The open list has a search of its own, which stays on a wrong entry when nothing matches.
        pressed = event.type() == QEvent.Type.KeyPress
        if (
            pressed
            and isinstance(event, QKeyEvent)
            and is_typing(event, self)
            and event.key() != Qt.Key.Key_Space
        ):
            self.hidePopup()
            self.keyPressEvent(event)
            return True
        return super().eventFilter(watched, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        erases = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        # After a pause, the rest of a word that matched nothing must not pick some other entry.
        if self._last_key.restart() > _PAUSE_MS and self.currentIndex() >= 0:
            self.restart_search()
        opens = event.key() == Qt.Key.Key_Space and not self._typed
        if opens or not is_typing(event, self):
            self.restart_search()
            super().keyPressEvent(event)
            return
        self._typed = self._typed[:-1] if erases else self._typed + event.text()
        wanted = self._typed.strip()
        matches = Qt.MatchFlag.MatchStartsWith, Qt.MatchFlag.MatchContains
        found = [index for match in matches if (index := self.findText(wanted, match)) >= 0]
        if not found:
            self._unmatched = wanted
            self.setPlaceholderText(f"No “{wanted}”")
        self.setCurrentIndex(found[0] if found else -1)
