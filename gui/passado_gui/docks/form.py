"""A few fields in the dock, for an override that needs something typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QLineEdit

from passado.errors import Refused
from passado_gui.docks.parts import Field, column, control, row, text
from passado_gui.widgets import label


@dataclass(frozen=True)
class Entry:
    name: str
    value: str = ""
    hint: str = ""
    choices: Mapping[str, str] | None = None
    """Labels by value, if it is picked rather than typed."""


@dataclass(frozen=True)
class Form:
    title: str
    entries: tuple[Entry, ...]
    submit: Callable[..., bool]
    """Takes the entries' values in order. It may raise `Refused`."""


class FormCard(QFrame):
    closed = Signal()

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self.setProperty("role", "card")
        self.inputs = [self._input(entry) for entry in form.entries]
        self._trouble = text("", "bad", 12)
        self._trouble.hide()
        fields = QFormLayout()
        fields.setSpacing(5)
        for entry, widget in zip(form.entries, self.inputs, strict=True):
            fields.addRow(label(entry.name, "muted"), widget)
        buttons = row(
            None,
            control("form-cancel", "Cancel", self.closed.emit, ""),
            control("form-apply", "Apply", self.submit, "", on=True),
        )
        self.setLayout(
            layout := column(text(form.title, bold=True), fields, self._trouble, buttons)
        )
        layout.setContentsMargins(10, 9, 10, 10)
        self.setFocusProxy(self.inputs[0])

    def _input(self, entry: Entry) -> QLineEdit | QComboBox:
        if entry.choices is None:
            field = Field(entry.name, entry.hint)
            field.setText(entry.value)
            field.selectAll()
            return field
        box = QComboBox()
        box.setAccessibleName(entry.name)
        for value, words in entry.choices.items():
            box.addItem(words, value)
        box.setCurrentIndex(max(0, box.findData(entry.value)))
        return box

    def submit(self) -> None:
        values = [w.text() if isinstance(w, QLineEdit) else w.currentData() for w in self.inputs]
        try:
            if self._form.submit(*values):
                self.closed.emit()
        except Refused as refusal:
            self._trouble.setText(str(refusal))
            self._trouble.show()
