"""A field that picks equipment by name, or from a list."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QCompleter, QLineEdit


class ArmoryField(QLineEdit):
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("armory")
        self.setAccessibleName("Add from the armory")
        self.setPlaceholderText("Add from the armory: rapier, mail…")
        self._names = QStringListModel(self)
        self._list = QCompleter(self._names, self)
        self._list.setWidget(self)
        self._list.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._list.setFilterMode(Qt.MatchFlag.MatchContains)
        self._list.setMaxVisibleItems(14)
        if popup := self._list.popup():
            # The list is sized without the theme's padding, which would make it scroll.
            popup.setStyleSheet("QListView { padding: 0; border-radius: 0; }")
        self._list.activated.connect(self._pick)
        self.textEdited.connect(self._browse)

    def offer(self, names: Sequence[str]) -> None:
        self._names.setStringList(names)

    def _browse(self) -> None:
        self._list.setCompletionPrefix(self.text().strip())
        self._list.complete()

    def _pick(self, name: str) -> None:
        if name.strip():
            self.picked.emit(name)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.text():
            self._browse()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self._list.popup()
        assert popup
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            marked = popup.currentIndex().data() if popup.isVisible() else None
            popup.hide()
            self._pick(marked or self.text())
            event.accept()
        elif event.key() == Qt.Key.Key_Down:
            self._browse()
        else:
            super().keyPressEvent(event)
