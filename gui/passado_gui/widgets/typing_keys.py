"""Sends typed letters to the field or list that has the focus, and not to the hotkeys."""

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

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
        # A line of text decides for itself: an empty one leaves Space to end the turn.
        return not isinstance(focus, QLineEdit)
    deletes = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
    return deletes or (bool(event.text()) and event.text().isprintable())


class Choices(QComboBox):
    """A drop-down list in which typing any part of an entry, spaces included, picks it."""

    def __init__(self) -> None:
        super().__init__()
        self._typed = ""
        self._last_key = QElapsedTimer()
        self._last_key.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._last_key.restart() > _PAUSE_MS:
            self._typed = ""
        opens = event.key() == Qt.Key.Key_Space and not self._typed
        if opens or not is_typing(event, self):
            self._typed = ""
            super().keyPressEvent(event)
            return
        erases = event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete)
        self._typed = self._typed[:-1] if erases else self._typed + event.text()
        for match in (Qt.MatchFlag.MatchStartsWith, Qt.MatchFlag.MatchContains):
            if self._typed and (index := self.findText(self._typed, match)) >= 0:
                self.setCurrentIndex(index)
                return
