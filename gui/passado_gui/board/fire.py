"""Lines of fire, and each target's cover."""

from collections.abc import Sequence
from time import monotonic

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, QTimer
from PySide6.QtGui import QFontMetricsF, QPainter

from passado.geometry import Hex
from passado.model.figure import Cover, Figure
from passado.model.state import State
from passado.views.fire import FireLine, fire_line, marks_of, threats
from passado_gui.board import grid
from passado_gui.board.ink import CHALK, INK, bold, disc, pen, saved, slab, tint, write
from passado_gui.board.items import Drawing, Mark
from passado_gui.board.marks import pixel_of

_COLORS = {Cover.NONE: "#e8402a", Cover.PARTIAL: "#f0a81e", Cover.FULL: "#8b95a5"}
_MOST_LINES = 6
"""More would be a thicket. Farther foes get only a ring."""
_SLICE_SECONDS = 0.004
_CLEAR_OF_TOKEN = 28


class FireLines(QObject):
    """The nearest foes are shown at once, and a crowd beyond them in the moments after."""

    def __init__(self, parent: QObject, lines: Mark, tags: Mark) -> None:
        super().__init__(parent)
        self._lines, self._tags = lines, tags
        self._asked: tuple[State, Figure, str | None] | None = None
        self._waiting: list[Figure] = []
        self.shown: list[FireLine] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._go_on)

    def show_from(self, state: State, shooter: Figure, first: str | None = None) -> None:
        """`first` is a foe who gets a line however far off it is."""
        asked = self._asked
        if asked and asked[0] is state and asked[1] is shooter and asked[2] == first:
            return
        foes = sorted(marks_of(state, shooter), key=lambda foe: foe.id != first)
        self._show(state, [fire_line(state, shooter, foe) for foe in foes[:_MOST_LINES]])
        self._asked, self._waiting = (state, shooter, first), foes[_MOST_LINES:][::-1]
        if self._waiting:
            self._timer.start()

    def show_at(self, state: State, figure: Figure) -> None:
        """The lines that would reach a figure, which need not be where the state has it."""
        self._show(state, [fire_line(state, foe, figure) for foe in threats(state, figure)])
        self._tags.draw(None)

    def clear(self) -> None:
        if self.shown:
            self._show(State(), [])

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def _show(self, state: State, shown: list[FireLine]) -> None:
        self._timer.stop()
        self._asked, self.shown = None, shown
        self._lines.draw(_lines(state, shown) if shown else None)
        self._tags.draw(_tags(state, shown) if shown else None)

    def _go_on(self) -> None:
        assert self._asked
        state, shooter, _ = self._asked
        deadline = monotonic() + _SLICE_SECONDS
        while self._waiting and monotonic() < deadline:
            self.shown.append(fire_line(state, shooter, self._waiting.pop()))
        if not self._waiting:
            self._timer.stop()
            self._tags.draw(_tags(state, self.shown))


def _spot(state: State, at: Hex) -> QPointF:
    return grid.point(state.battlefield.wall_index.stand(at))


def _lines(state: State, shown: Sequence[FireLine]) -> Drawing:
    drawn = []
    for line in shown:
        whole = QLineF(_spot(state, line.start), _spot(state, line.end))
        margin = min(0.5, _CLEAR_OF_TOKEN / (whole.length() or 1))
        stop = min(max(line.share, margin), 1 - margin) if line.cover is Cover.FULL else 1 - margin
        drawn.append((line, QLineF(whole.pointAt(margin), whole.pointAt(stop)), whole))

    def paint(painter: QPainter) -> None:
        pixel = pixel_of(painter)
        for line, shaft, whole in drawn:
            color = _COLORS[line.cover]
            for nib in (pen(tint(INK, 0.4), 4 * pixel), pen(color, 2 * pixel)):
                painter.setPen(nib)
                painter.drawLine(shaft)
            if line.cover is not Cover.NONE and line.share < 1:
                disc(painter, whole.pointAt(line.share), 4 * pixel, color, pen(INK, 1.2 * pixel))

    ends = [at for line in shown for at in (line.start, line.end)]
    return Drawing(grid.grown(grid.bounds(ends), 20), paint)


def _tags(state: State, shown: Sequence[FireLine]) -> Drawing:
    spots = [(_spot(state, line.end), line) for line in shown]

    def paint(painter: QPainter) -> None:
        pixel, taken = pixel_of(painter), list[QRectF]()
        seen = grid.grown(
            painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window())), 40
        )
        for point, line in spots:
            if seen.contains(point):
                disc(painter, point, 29, None, pen(_COLORS[line.cover], 3.5))
        for point, line in spots[:_MOST_LINES]:
            if line.words != "clear":
                _tag(painter, point, line, pixel, taken)

    return Drawing(grid.grown(grid.bounds(line.end for line in shown), 520), paint)


def _tag(
    painter: QPainter, point: QPointF, line: FireLine, pixel: float, taken: list[QRectF]
) -> None:
    """Over a figure, or under it if another tag is there."""
    face = bold(11)
    words = line.words if len(line.words) <= 56 else line.words[:55] + "…"
    tag = QRectF(0, 0, QFontMetricsF(face).horizontalAdvance(words) + 16, 20)
    for way in (-1, 1):
        tag.moveCenter((point + QPointF(0, 33 * way)) / pixel + QPointF(0, 10 * way))
        if not any(tag.intersects(other) for other in taken):
            taken.append(QRectF(tag))
            with saved(painter):
                painter.scale(pixel, pixel)
                slab(painter, tag, 10, tint(INK, 0.92), pen(_COLORS[line.cover], 1.2))
                write(painter, tag, words, face, CHALK)
            return
