"""The painted parts of a rehearsal's report."""

import math
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from passado.rehearsal import RehearsalReport, Share
from passado.wording import number, percent
from passado_gui.faults import paints
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.style import text_font
from passado_gui.widgets.theme import side_color, theme

_MIDDLE = Qt.AlignmentFlag.AlignVCenter
_LEFT, _RIGHT = _MIDDLE | Qt.AlignmentFlag.AlignLeft, _MIDDLE | Qt.AlignmentFlag.AlignRight
_MOST_BARS = 40
_MOST_TICKS = 8
_ROW = 26


def color_of(side: str | None) -> QColor:
    return QColor(theme().faint) if side is None else side_color(side)


def _write(
    painter: QPainter,
    box: QRectF,
    words: str,
    color: str,
    align: Qt.AlignmentFlag = _LEFT,
    size: int = 12,
    weight: QFont.Weight = QFont.Weight.Normal,
) -> None:
    painter.setFont(text_font(size, weight))
    painter.setPen(QColor(color))
    fitted = painter.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, int(box.width()))
    painter.drawText(box, align, fitted)


def _fill(painter: QPainter, box: QRectF, color: QColor | str, radius: float = 3) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(color))
    painter.drawRoundedRect(box, radius, radius)


def _round_up(least: float) -> int:
    """Returns a number rounded up to 1, 2 or 5 times a power of ten."""
    power = 10 ** max(0, math.floor(math.log10(max(least, 1))))
    return int(next(step * power for step in (1, 2, 5, 10) if step * power >= least))


def _describe(chart: QWidget, rows: list[str]) -> None:
    """Gives a chart's rows in words, for a screen reader and for names that are elided."""
    chart.setAccessibleName("; ".join(rows))
    chart.setToolTip(plain_tip("\n".join(rows)))


class Chances(QWidget):
    """A bar for each ending, with its interval as a whisker."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[str | None, str, Share]] = []

    def show_report(self, report: RehearsalReport) -> None:
        self._rows = [
            (side, report.win_in_words(side), share) for side, share in report.wins.items()
        ]
        self._rows.append((None, "Undecided", report.undecided))
        self.setFixedHeight(_ROW * len(self._rows))
        said = (f"{words} {percent(s.chance)}, {s.span}" for _, words, s in self._rows)
        _describe(self, list(said))
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, wide = theme(), self.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (side, words, share) in enumerate(self._rows):
                top = index * _ROW
                _write(painter, QRectF(0, top, 84, _ROW), words, colors.text, size=13)
                track = QRectF(88, top + 7, wide - 88 - 156, 12)
                _fill(painter, track, colors.backdrop)
                won = QRectF(track.left(), track.top(), track.width() * share.chance, 12)
                _fill(painter, won, color_of(side))
                low, high = (track.left() + track.width() * end for end in share.interval)
                middle = track.center().y()
                painter.setPen(QPen(QColor(colors.text), 1.2))
                painter.drawLine(QPointF(low, middle), QPointF(high, middle))
                for x in (low, high):
                    painter.drawLine(QPointF(x, middle - 4), QPointF(x, middle + 4))
                chance, bold = percent(share.chance), QFont.Weight.Bold
                box = QRectF(wide - 156, top, 58, _ROW)
                _write(painter, box, chance, colors.text, _RIGHT, 16, bold)
                _write(
                    painter, QRectF(wide - 96, top, 96, _ROW), share.span, colors.muted, _RIGHT, 11
                )


class Lengths(QWidget):
    """A histogram of the runs' lengths, colored by who won them."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(112)
        self._bars: Counter[tuple[int, str | None]] = Counter()
        self._sides: list[str | None] = []
        self._step, self._count, self._median = 1, 1, 0.0

    def show_report(self, report: RehearsalReport, beside: Sequence[RehearsalReport]) -> None:
        """Shows a report, on a time scale that it shares with the reports `beside` it."""
        longest = max(each.lengths[-1] for each in beside)
        self._step = _round_up(longest / _MOST_BARS)
        self._count = max(10, math.ceil(longest / self._step))
        self._bars = Counter(((run.rounds - 1) // self._step, run.winner) for run in report.runs)
        self._sides, self._median = [*report.wins, None], report.median
        self.setAccessibleName(f"The fight’s length, with a median of {number(report.median)}")
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, plot = theme(), QRectF(4, 4, self.width() - 16, self.height() - 22)
        slot = plot.width() / self._count
        heights = (sum(self._bars[at, side] for side in self._sides) for at in range(self._count))
        unit = plot.height() / max(1, *heights)

        def x_of(rounds: float) -> float:
            return plot.left() + (rounds - 0.5) / self._step * slot

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at in range(self._count):
                bottom = plot.bottom()
                for side in self._sides:
                    if height := self._bars[at, side] * unit:
                        box = QRectF(plot.left() + at * slot + 1, bottom - height, slot - 2, height)
                        _fill(painter, box, color_of(side), 1)
                        bottom -= height
            painter.setPen(QPen(QColor(colors.line), 1))
            painter.drawLine(plot.bottomLeft(), plot.bottomRight())
            painter.setPen(QPen(QColor(colors.text), 1, Qt.PenStyle.DashLine))
            median = x_of(self._median)
            painter.drawLine(QPointF(median, 0), QPointF(median, plot.bottom()))
            longest = self._count * self._step
            every = _round_up(longest / _MOST_TICKS)
            for rounds in range(every, longest + 1, every):
                box = QRectF(x_of(rounds) - 24, plot.bottom() + 2, 48, 16)
                _write(painter, box, str(rounds), colors.muted, Qt.AlignmentFlag.AlignCenter, 11)


class Fates(QWidget):
    """Each figure's chance of being dropped, crippled or killed, and of getting away."""

    headings: tuple[str, ...] = ()
    _ROW = 21

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str, tuple[Share, ...]]] = []

    def show_report(self, report: RehearsalReport) -> None:
        self.headings = report.fate_headings
        self.rows = [
            (fate.figure.side, fate.figure.name, fate.shares[: len(self.headings)])
            for fate in report.fates
        ]
        self.setFixedHeight(self._ROW * (len(self.rows) + 1))
        said = (
            f"{name}: "
            + ", ".join(f"{w} {percent(s.chance)}" for w, s in zip(self.headings, row, strict=True))
            for _, name, row in self.rows
        )
        _describe(self, list(said))
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, high = theme(), self._ROW
        cell = min(150.0, (self.width() - 130) / max(1, len(self.headings)))
        left = self.width() - len(self.headings) * cell
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, words in enumerate(self.headings):
                box = QRectF(left + index * cell + 8, 0, cell - 8, high)
                _write(painter, box, words, colors.muted, size=11, weight=QFont.Weight.DemiBold)
            for row, (side, name, shares) in enumerate(self.rows, 1):
                top = row * high
                _fill(painter, QRectF(0, top + 6, 9, 9), side_color(side), 4.5)
                _write(painter, QRectF(16, top, left - 16, high), name, colors.text)
                tones = colors.accent, colors.effort, colors.bad, colors.info
                for index, (share, tone) in enumerate(zip(shares, tones, strict=False)):
                    x = left + index * cell
                    ink = colors.text if share.count else colors.faint
                    _write(painter, QRectF(x, top, 44, high), percent(share.chance), ink, _RIGHT)
                    track = QRectF(x + 49, top + 8, cell - 53, 5)
                    _fill(painter, track, colors.backdrop, 2)
                    track.setWidth(track.width() * share.chance)
                    _fill(painter, track, tone, 2)
