"""A line above the map that says what to try in an example."""

from PySide6.QtWidgets import QFrame

from passado_gui.docks.parts import control, row, text


class HintBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "hint")
        self._words = text("", size=12)
        self.setLayout(layout := row(self._words, control("hide-hint", "Hide", self.hide)))
        layout.setContentsMargins(12, 4, 8, 4)
        layout.setStretch(0, 1)
        self.hide()

    def say(self, words: str) -> None:
        self._words.setText(words)
        self.setVisible(bool(words))
