"""A line above the map that says what to try in an example, or warns of something."""

from PySide6.QtWidgets import QFrame, QPushButton

from passado_gui.widgets.parts import control, row, text


class HintBar(QFrame):
    def __init__(self, *buttons: QPushButton, warning: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "hint")
        self._said = ""
        self._words = text("", "highlight", 13, bold=True) if warning else text("", size=12)
        self.setLayout(
            layout := row(self._words, *buttons, control("hide-hint", "Hide", self.hide))
        )
        layout.setContentsMargins(12, 4, 8, 4)
        layout.setStretch(0, 1)
        self.hide()

    def say(self, words: str) -> None:
        self._said = words
        self._words.setText(words)
        self.setVisible(bool(words))

    def say_if_changed(self, words: str) -> None:
        """Shows a message only if it is new, so that a hidden bar stays hidden until then."""
        if words != self._said:
            self.say(words)
