"""Wrapped text in several styles. It is never parsed, so a name cannot turn into markup."""

from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextOption

from passado.exporters.report import marks
from passado.model.events import NoteKind
from passado_gui.widgets.basic import with_no_break_spaces
from passado_gui.widgets.theme import Theme

_GAP = "\u2003"


@dataclass(frozen=True)
class TextRun:
    text: str
    color: str
    weight: QFont.Weight = QFont.Weight.Normal
    italic: bool = False
    scale: float = 1


def log_runs(kind: NoteKind, secret: bool, text: str, working: str, colors: Theme) -> list[TextRun]:
    """Returns the styled runs of a log line: its marks, its sentence and its arithmetic."""
    kind_color = colors.highlight if kind == "gm" else colors.info
    marked = [(mark, kind_color) for mark in marks(kind, False)]
    marked += [(mark, colors.effort) for mark in marks("action", secret)]
    runs = [TextRun(mark.upper() + _GAP, ink, QFont.Weight.Bold, scale=0.8) for mark, ink in marked]
    color = {"round": colors.highlight, "wound": colors.bad}.get(kind, colors.text)
    if kind in ("round", "turn"):
        runs.append(TextRun(text.removesuffix("."), color, QFont.Weight.Bold))
    else:
        runs.append(TextRun(text, color, italic=kind == "remark"))
    if working:
        runs.append(TextRun(_GAP + working, colors.muted, scale=0.93))
    return runs


class Paragraph:
    """Runs laid out to a width. `font` is sized in pixels, and later lines hang by `hang`."""

    def __init__(self, runs: Iterable[TextRun], font: QFont, width: float, hang: float = 0) -> None:
        text, start, spans = "", 0, []
        for run in runs:
            span = QTextLayout.FormatRange()
            # Qt counts in UTF-16, where an emoji is two.
            span.start, span.length = start, len(run.text.encode("utf-16-le", "replace")) // 2
            span.format = _format(run, font)
            spans.append(span)
            text, start = text + run.text, start + span.length
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self._layout = QTextLayout(with_no_break_spaces(text).replace("\n", "\u2028"), font)
        self._layout.setTextOption(option)
        self._layout.setFormats(spans)
        self.line_height = round(font.pixelSize() * 1.38)
        self.lines = 0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            indent = hang if self.lines else 0
            line.setLineWidth(max(width - indent, font.pixelSize()))
            baseline = self.lines * self.line_height + font.pixelSize() * 1.05
            line.setPosition(QPointF(indent, round(baseline - line.ascent())))
            self.lines += 1
        self._layout.endLayout()

    @property
    def width(self) -> float:
        """Returns the width of the longest line."""
        return max(self._layout.lineAt(n).naturalTextRect().right() for n in range(self.lines))

    @property
    def height(self) -> int:
        return self.lines * self.line_height

    def draw(self, painter: QPainter, at: QPointF) -> None:
        self._layout.draw(painter, at)

    def draw_line(self, painter: QPainter, at: QPointF, number: int) -> None:
        """Draws one line with its top at `at`, or nothing if there is no such line."""
        if number < self.lines:
            self._layout.lineAt(number).draw(painter, at - QPointF(0, number * self.line_height))


def _format(run: TextRun, base: QFont) -> QTextCharFormat:
    font = QFont(base)
    font.setPixelSize(round(base.pixelSize() * run.scale))
    font.setWeight(run.weight)
    font.setItalic(run.italic)
    style = QTextCharFormat()
    style.setFont(font)
    style.setForeground(QColor(run.color))
    return style
