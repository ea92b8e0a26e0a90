"""A figure's conditions, as one line of small labels."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from passado_gui.faults import paints
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import theme

_HEIGHT, _PADDING, _GAP = 18, 7, 4


class ConditionRow(QWidget):
    """A row of the conditions that fit, and a count of the rest, which the tooltip names.

    Its height never changes, so nothing below it moves as conditions come and go.
    """

    def __init__(self, conditions: Sequence[str]) -> None:
        super().__init__()
        self.setFont(text_font(11, QFont.Weight.DemiBold))
        self.setFixedHeight(_HEIGHT)
        self.show_conditions(conditions)

    def show_conditions(self, conditions: Sequence[str], *, quiet: bool = False) -> None:
        self.conditions, self._quiet = tuple(conditions), quiet
        self.update()
        self.setAccessibleName(", ".join(conditions))
        self.setToolTip(plain_tip("\n".join(conditions)))

    def _width(self, words: str) -> int:
        return self.fontMetrics().horizontalAdvance(words) + 2 * _PADDING

    def shown(self) -> list[str]:
        """Returns the labels that it draws."""
        labels = list(self.conditions)
        for count in range(len(labels) - 1, 0, -1):
            if sum(self._width(words) + _GAP for words in labels) - _GAP <= self.width():
                break
            labels = [*self.conditions[:count], f"{len(self.conditions) - count} more"]
        room = self.width() - sum(self._width(words) + _GAP for words in labels[1:])
        if labels and self._width(labels[0]) > room:
            cut = Qt.TextElideMode.ElideRight
            labels[0] = self.fontMetrics().elidedText(labels[0], cut, room - 2 * _PADDING)
        return labels

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, left = theme(), 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for words in self.shown():
                chip = QRect(left, 0, self._width(words), _HEIGHT)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(colors.raised if self._quiet else colors.highlight_fill))
                painter.drawRoundedRect(chip, 4, 4)
                painter.setPen(QColor(colors.muted if self._quiet else colors.highlight))
                painter.drawText(chip, Qt.AlignmentFlag.AlignCenter, words)
                left += chip.width() + _GAP
