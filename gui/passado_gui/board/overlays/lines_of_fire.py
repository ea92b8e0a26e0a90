"""Lines of fire, and each target's cover."""

import math
from collections.abc import Sequence
from functools import lru_cache
from time import monotonic

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QTransform

from passado.geometry import Hex
from passado.model.figure import Cover, Figure
from passado.model.state import State
from passado.views.fire import FireLine, fire_line, foes_by_range, threats
from passado_gui.board import grid
from passado_gui.board.items import Mark
from passado_gui.board.overlays.marks import pixel_of
from passado_gui.board.paint.pens import (
    OFF_BLACK,
    OFF_WHITE,
    Drawing,
    blank,
    bold,
    disc,
    painting,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
)

_COLORS = {Cover.NONE: "#e8402a", Cover.PARTIAL: "#f0a81e", Cover.FULL: "#8b95a5"}
_MOST_LINES = 6
"""The most lines drawn, to keep the map readable. Farther foes get only a ring."""
_SLICE_SECONDS = 0.004
_CLEAR_OF_TOKEN = 28
_DASHES = {Cover.NONE: (), Cover.PARTIAL: (4, 2.5), Cover.FULL: (0.1, 2.5)}
_LEAST_FOR_RINGS, _LEAST_FOR_WORDS = 0.12, 0.25
_WIDEST_TAG = 170
_WRAPPED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
_TAG_REACH = (_WIDEST_TAG + 40) / _LEAST_FOR_WORDS


class FireLines(QObject):
    """The lines of fire on the map.

    The nearest foes are shown at once, and the rest in idle time.
    """

    def __init__(self, parent: QObject, lines: Mark, tags: Mark) -> None:
        super().__init__(parent)
        self._lines, self._tags = lines, tags
        self._asked: tuple[State, Figure, str | None] | None = None
        self._between: tuple[State, str, str] | None = None
        self._waiting: list[Figure] = []
        self.shown: list[FireLine] = []
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._continue_crowd)

    def show_from(self, state: State, shooter: Figure, first: str | None = None) -> None:
        """Shows lines from a shooter to its foes.

        The foe `first` gets one however far off it is.
        """
        asked = self._asked
        if asked and asked[0] is state and asked[1] is shooter and asked[2] == first:
            return
        foes = sorted(foes_by_range(state, shooter), key=lambda foe: foe.id != first)
        self._show(state, [fire_line(state, shooter, foe) for foe in foes[:_MOST_LINES]])
        self._asked, self._waiting = (state, shooter, first), foes[_MOST_LINES:][::-1]
        if self._waiting:
            self._timer.start()

    def show_between(self, state: State, shooter: Figure, target: Figure) -> None:
        between = self._between
        if not (between and between[0] is state and between[1:] == (shooter.id, target.id)):
            self._show(state, [fire_line(state, shooter, target)])
            self._between = state, shooter.id, target.id

    def show_at(self, state: State, figure: Figure) -> None:
        """Shows the lines that would reach a figure. It need not be where the state has it."""
        lines = [fire_line(state, foe, figure) for foe in threats(state, figure)]
        self._show(state, lines, tagged=False)

    def clear(self) -> None:
        if self.shown:
            self._show(State(), [])

    def _show(self, state: State, shown: list[FireLine], *, tagged: bool = True) -> None:
        self._timer.stop()
        self._asked, self._between, self.shown = None, None, shown
        self._lines.draw(_lines(state, shown) if shown else None)
        self._tags.draw(_tags(state, shown) if shown and tagged else None)

    def _continue_crowd(self) -> None:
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
            for stroke in (pen(with_alpha(OFF_BLACK, 0.4), 4 * pixel), pen(color, 2 * pixel)):
                # Qt has a far quicker way with a line that has square ends.
                stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
                painter.setPen(stroke)
                painter.drawLine(shaft)
            if line.cover is not Cover.NONE and line.share < 1:
                disc(
                    painter,
                    whole.pointAt(line.share),
                    4 * pixel,
                    color,
                    pen(OFF_BLACK, 1.2 * pixel),
                )

    ends = [at for line in shown for at in (line.start, line.end)]
    return Drawing(grid.grown(grid.bounds(ends), 20), paint)


def _tags(state: State, shown: Sequence[FireLine]) -> Drawing:
    spots = [(_spot(state, line.end), line) for line in shown]
    bodies = [_spot(state, figure.hex) for figure in state.figures.values() if not figure.out]
    # They are drawn on every frame of a pan, so each is a small picture that is only copied.
    laid_out: dict[tuple[float, float], list[tuple[QPointF, QImage]]] = {}

    def paint(painter: QPainter) -> None:
        view, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        if (key := (view.m11(), ratio)) not in laid_out:
            laid_out.clear()
            laid_out[key] = _lay_out(spots, bodies, *key)
        with saved_state(painter):
            painter.setWorldTransform(QTransform.fromTranslate(round(view.dx()), round(view.dy())))
            painter.setRenderHints(painter.renderHints(), False)
            seen = grid.grown(QRectF(painter.window()), 320).translated(-view.dx(), -view.dy())
            for corner, image in laid_out[key]:
                if seen.contains(corner):
                    painter.drawImage(corner, image)

    return Drawing(grid.grown(grid.bounds(line.end for line in shown), _TAG_REACH), paint)


def _lay_out(
    spots: Sequence[tuple[QPointF, FireLine]], bodies: Sequence[QPointF], zoom: float, ratio: float
) -> list[tuple[QPointF, QImage]]:
    """Returns each ring and cover tag, with its position in pixels.

    A tag goes above its figure, or wherever else it hides no tag or figure.
    """
    if zoom < _LEAST_FOR_RINGS:
        return []
    radius = round(31 * zoom)
    rings = [(point * zoom, _ring(line.cover, radius, ratio)) for point, line in spots]
    placed = [(_about(middle, ring).topLeft(), ring) for middle, ring in rings]
    if zoom < _LEAST_FOR_WORDS:
        return placed
    taken = [grid.square(body * zoom, 0.95 * radius) for body in bodies]
    for point, line in spots[:_MOST_LINES]:
        tag = _tag(line.words.replace(" · ", "\n"), line.cover, ratio)
        size = tag.deviceIndependentSize()
        up, across = radius + 6 + size.height() / 2, radius + 6 + size.width() / 2
        offsets = ((0, -up), (0, up), (across, 0), (-across, 0), (0, -2 * up), (0, 2 * up))
        places = (_about(point * zoom + QPointF(*offset), tag) for offset in offsets)
        free = (rect for rect in places if not any(map(rect.intersects, taken)))
        if line.words != "clear" and (rect := next(free, None)) is not None:
            taken.append(rect)
            placed.append((rect.topLeft(), tag))
    return placed


def _about(middle: QPointF, image: QImage) -> QRectF:
    rect = QRectF(QPointF(), image.deviceIndependentSize())
    rect.moveCenter(middle)
    return rect


def _sprite(width: float, height: float, ratio: float) -> QImage:
    image = blank(math.ceil(width * ratio), math.ceil(height * ratio))
    image.setDevicePixelRatio(ratio)
    return image


@lru_cache(maxsize=12)
def _ring(cover: Cover, radius: int, ratio: float) -> QImage:
    """Returns a solid, dashed or dotted ring, so that color is not the only sign of cover."""
    image = _sprite(2 * radius + 8, 2 * radius + 8, ratio)
    with painting(image) as painter:
        rim = pen(_COLORS[cover], min(4, max(1.5, radius / 8)), _DASHES[cover])
        disc(painter, QPointF(radius + 4, radius + 4), radius, None, rim)
    return image


@lru_cache(maxsize=128)
def _tag(words: str, cover: Cover, ratio: float) -> QImage:
    size = (
        QFontMetricsF(bold(11)).boundingRect(QRectF(0, 0, _WIDEST_TAG, 0), _WRAPPED, words).size()
    )
    rect = QRectF(1, 1, size.width() + 16, size.height() + 7)
    image = _sprite(rect.width() + 2, rect.height() + 2, ratio)
    with painting(image) as painter:
        rounded_rect(painter, rect, 10, with_alpha(OFF_BLACK, 0.92), pen(_COLORS[cover], 1.2))
        painter.setFont(bold(11))
        painter.setPen(OFF_WHITE)
        painter.drawText(rect.adjusted(7, 0, -7, 0), _WRAPPED, words)
    return image
