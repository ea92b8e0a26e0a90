"""A few fields in the dock, for an override that needs something typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from passado.errors import Refused
from passado_gui.widgets.basic import label
from passado_gui.widgets.parts import Field, as_widget, column, control, one_line, row, text
from passado_gui.widgets.typing_keys import Choices

_WIDEST_LABEL = 120
_TALLEST_LIST = 240


@dataclass(frozen=True)
class FormEntry:
    name: str
    value: str = ""
    hint: str = ""
    choices: Mapping[str, str] | None = None
    """The labels by value, if the value is picked rather than typed."""
    beside: bool = False
    """Whether it shares a line with the entry before it."""


@dataclass(frozen=True)
class Form:
    title: str
    entries: tuple[FormEntry, ...]
    submit: Callable[..., bool]
    """Takes the entries' values in order. It may raise `Refused`."""
    action: str = "Apply"
    remark: str = ""
    lines: tuple[str, ...] = ()
    """Read-only lines to list. A form with no entries has no Cancel button."""


def _label(name: str) -> QLabel:
    widget = one_line(name, "muted")
    widget.setMaximumWidth(_WIDEST_LABEL)
    return widget


class _List(QScrollArea):
    """A bulleted list that is as tall as its lines, up to a limit, and then scrolls."""

    def __init__(self, lines: tuple[str, ...]) -> None:
        super().__init__()
        rows = column(spacing=5)
        for words in lines:
            rows.addLayout(each := row(spacing=6))
            each.addWidget(label("•", "muted"), 0, Qt.AlignmentFlag.AlignTop)
            each.addWidget(line := text(words, size=12), 1)
            line.setAlignment(Qt.AlignmentFlag.AlignTop)
        rows.addStretch()
        self._inside: QWidget = as_widget(rows)
        self.setWidget(self._inside)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        height = self._inside.heightForWidth(self.width()) + 2
        self.setFixedHeight(min(height, _TALLEST_LIST))
        # A scroll bar that appears during a resize would cover the ends of the lines.
        bar = self.verticalScrollBar().sizeHint().width() if height > _TALLEST_LIST else 0
        self._inside.setMaximumWidth(max(1, self.width() - bar))


class FormCard(QFrame):
    closed = Signal()

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self.setProperty("role", "card")
        self.inputs = [self._input(entry) for entry in form.entries]
        self._error = text("", "bad", 12)
        self._error.hide()
        buttons = row(None)
        layout = column(text(form.title, bold=True))
        if form.entries:
            layout.addLayout(self._fields())
            buttons.addWidget(control("form-cancel", "Cancel", self.closed.emit, ""))
            self.setFocusProxy(self.inputs[0])
        if form.lines:
            layout.addWidget(_List(form.lines))
        if form.remark:
            layout.addWidget(text(form.remark, "muted", 11))
        buttons.addWidget(control("form-apply", form.action, self.submit, "default"))
        layout.addWidget(self._error)
        layout.addLayout(buttons)
        layout.setContentsMargins(10, 9, 10, 10)
        self.setLayout(layout)

    def _fields(self) -> QGridLayout:
        fields, entries, line = QGridLayout(), self._form.entries, -1
        fields.setSpacing(5)
        paired = any(entry.beside for entry in entries)
        for index, (entry, widget) in enumerate(zip(entries, self.inputs, strict=True)):
            line, left = (line, 2) if entry.beside else (line + 1, 0)
            shares = entry.beside or any(after.beside for after in entries[index + 1 : index + 2])
            fields.addWidget(_label(entry.name), line, left)
            fields.addWidget(widget, line, left + 1, 1, 3 if paired and not shares else 1)
            fields.setColumnStretch(left + 1, 1)
            widget.setMinimumWidth(40)
        return fields

    def _input(self, entry: FormEntry) -> QLineEdit | Choices:
        if entry.choices is None:
            field = Field(entry.name, entry.hint)
            field.setText(entry.value)
            field.selectAll()
            return field
        box = Choices()
        box.setAccessibleName(entry.name)
        for value, words in entry.choices.items():
            box.addItem(words, value)
        box.setCurrentIndex(max(0, box.findData(entry.value)))
        return box

    def submit(self) -> None:
        try:
            values = [w.text() if isinstance(w, QLineEdit) else w.picked() for w in self.inputs]
            if self._form.submit(*values):
                self.closed.emit()
        except Refused as refusal:
            self._error.setText(str(refusal))
            self._error.show()
            for box in self.findChildren(Choices):
                box.restart_search()
