"""Widgets of one line whose text, when it does not fit, is elided and put in the tooltip.

Qt's own would cut it off. Each keeps its whole `text()`, and elides only as it paints.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QStyle,
    QStyleOptionButton,
    QWidget,
)

from passado_gui.faults import paints
from passado_gui.widgets.basic import plain_tip

_Control, _Part = QStyle.ControlElement, QStyle.SubElement
_FIELD_MARGINS = 28


def _head_tip(widget: QWidget, words: str) -> None:
    """Puts words at the head of a widget's tooltip, in place of any that were put there before."""
    before, head = widget.property("tip-head") or "", plain_tip(words)
    rest = widget.toolTip().removeprefix(before)
    head = "" if head in rest else head
    if head or before:
        widget.setProperty("tip-head", head)
        widget.setToolTip(head + rest)


def set_tip(widget: QWidget, tip: str) -> None:
    """Changes a widget's tooltip, and keeps any elided words at its head."""
    widget.setToolTip((widget.property("tip-head") or "") + tip)


def fit(widget: QWidget, words: str, room: int, metrics: QFontMetrics) -> str:
    """Returns words as they fit a width. If they are elided, the widget's tooltip gets them whole.

    The middle goes, since the end may be a copy's number, a score or a menu's arrow.
    """
    fits = metrics.horizontalAdvance(words) <= room
    _head_tip(widget, "" if fits else words.removesuffix(" ▾"))
    return words if fits else metrics.elidedText(words, Qt.TextElideMode.ElideMiddle, room)


def paint_button(
    button: QPushButton | QCheckBox | QRadioButton,
    element: QStyle.ControlElement,
    contents: QStyle.SubElement,
    reserved: int = 0,
) -> None:
    """Paints a button with its text fitted to its contents, less `reserved` pixels."""
    option = QStyleOptionButton()
    button.initStyleOption(option)
    if words := button.text().replace("&&", "&"):
        room = button.style().subElementRect(contents, option, button).width() - reserved
        option.text = fit(button, words, room, button.fontMetrics()).replace("&", "&&")
    with QPainter(button) as painter:
        button.style().drawControl(element, option, painter, button)


class Button(QPushButton):
    reserved = 0
    """The pixels at the right that its text must leave free."""

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        paint_button(self, _Control.CE_PushButton, _Part.SE_PushButtonContents, self.reserved)


class CheckBox(QCheckBox):
    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        paint_button(self, _Control.CE_CheckBox, _Part.SE_CheckBoxContents)


class RadioButton(QRadioButton):
    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        paint_button(self, _Control.CE_RadioButton, _Part.SE_RadioButtonContents)


class LineEdit(QLineEdit):
    """A text field. Qt elides its hint, but gives that no tooltip."""

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        hint = "" if self.text() else self.placeholderText()
        fit(self, hint, self.width() - _FIELD_MARGINS, self.fontMetrics())


class Line(QLabel):
    """A plain label that gives way in a layout."""

    def __init__(self, words: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(words)
        self.setProperty("role", role)
        self.setMinimumWidth(1)

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        shown = fit(self, self.text(), room.width(), self.fontMetrics())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(room, int(self.alignment()) | Qt.TextFlag.TextSingleLine, shown)
