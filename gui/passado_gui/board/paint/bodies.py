"""The body of a figure that takes several hexes, seen from above."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from passado.model.figure import Figure
from passado.model.shape import LONGEST_LINE
from passado.model.sheet import Part
from passado.traits.body_shapes import legs
from passado_gui.board import grid
from passado_gui.board.paint.pens import OFF_BLACK, bold, pen, saved_state, with_alpha, write

_STEPS = 28
_SLENDER = 21
_HEAD = 26
_LEATHER = "#4a2f1b"
_PAST_THE_LAST = 24
"""How far the body's tip reaches beyond the middle of its last hex, in scene units."""
_TAILED = ((0, 0.5), (0.14, 0.72), (0.32, 1), (0.58, 0.86), (0.76, 0.34), (1, 0.05))
_ROUNDED = ((0, 0.5), (0.25, 0.8), (0.6, 1), (0.85, 0.8), (0.96, 0.42), (1, 0))
"""Body profiles: pairs of how far back from the head, and the share of the greatest width there."""


class _Anatomy(NamedTuple):
    legs: int
    tail: bool
    wings: bool
    fins: bool
    upright: bool


class _Spine:
    """The center line of a body.

    A place on the body is given by how far back it is, from 0 to 1, and how many half widths it is
    to the side.
    """

    def __init__(self, points: list[QPointF], half_width: float) -> None:
        self.half_width = half_width
        self._path = QPainterPath(points[0])
        for bend, after in pairwise(points[1:]):
            self._path.quadTo(bend, (bend + after) / 2)
        self._path.lineTo(points[-1])
        self.length = self._path.length()

    def at(self, back: float, aside: float = 0) -> QPointF:
        share = self._path.percentAtLength(min(max(back, 0), 1) * self.length)
        across = math.radians(self._path.angleAtPercent(share))
        side = QPointF(math.sin(across), math.cos(across))
        return self._path.pointAtPercent(share) + side * aside * self.half_width

    def line(self, *places: tuple[float, float]) -> QPainterPath:
        path = QPainterPath()
        path.addPolygon(QPolygonF([self.at(*place) for place in places]))
        return path

    def pair(self, *places: tuple[float, float]) -> Iterator[QPainterPath]:
        for side in (1, -1):
            yield self.line(*((back, side * aside) for back, aside in places))

    def outline(self, profile: tuple[tuple[float, float], ...], scale: float = 1) -> QPainterPath:
        right = [
            (step / _STEPS, scale * _width(profile, step / _STEPS)) for step in range(_STEPS + 1)
        ]
        corners = [self.at(*place) for place in (*right, *((b, -a) for b, a in reversed(right)))]
        path = QPainterPath(corners[0])
        for corner, after in pairwise(corners):
            path.quadTo(corner, (corner + after) / 2)
        path.closeSubpath()
        return path


def _width(profile: tuple[tuple[float, float], ...], back: float) -> float:
    (start, a), (end, b) = next(span for span in pairwise(profile) if back <= span[1][0])
    return a + (b - a) * (back - start) / (end - start)


def offsets(figure: Figure) -> list[QPointF]:
    """Returns the center of each of a figure's hexes, relative to its head's hex."""
    return [grid.center(at) - grid.center(figure.hex) for at in figure.hexes]


def _anatomy(figure: Figure) -> _Anatomy:
    plan = figure.sheet.plan
    names = " ".join(own.name.lower() for own in plan)
    walks = not plan or any(own.part is Part.LEG for own in plan)
    count = min(legs(figure.sheet), 12) if walks else 0
    return _Anatomy(
        count,
        "tail" in names or not walks,
        "wing" in names,
        "fin" in names,
        count == 2 and not plan,
    )


def _spine(figure: Figure, head: QPointF) -> _Spine:
    points = offsets(figure)
    backward = grid.polar(60 * figure.facing + 180, 1)
    if figure.sheet.hexes <= LONGEST_LINE and points[1:]:
        tip = points[-1] + grid.polar(grid.heading(points[-1] - points[-2]), _PAST_THE_LAST)
        return _Spine([head, *points[1:], tip], _SLENDER)
    # The body points toward the middle of its hexes, since a wall may have pushed them aside.
    middle = sum(points, QPointF()) / len(points)
    way = grid.polar(grid.heading(middle), 1) if middle.manhattanLength() > 1 else backward
    length = max(QPointF.dotProduct(point, way) for point in points) + _PAST_THE_LAST
    across = max(abs(point.x() * way.y() - point.y() * way.x()) for point in points)
    return _Spine([head, way * length], max(_SLENDER, 0.5 * across + 9))


def _limbs(spine: _Spine, build: _Anatomy, lying: bool) -> Iterator[tuple[QPainterPath, float]]:
    """Yields each limb as a path and a thickness."""
    pairs, far = build.legs // 2, 1.2 if lying else 1
    if build.upright:
        arms = spine.pair((0.32, 0.7), (0.36, 1.55), (0.08, 1.6 * far))
        yield from ((arm, 0.5 * spine.half_width) for arm in arms)
        return
    for index in range(pairs):
        place = index / (pairs - 1) if pairs > 1 else 1
        hip, lean = 0.26 + 0.34 * place, place - 0.5
        if pairs > 2:
            joints = (hip, 0.4), (hip + 0.2 * lean, 1.5), (hip + 0.62 * lean, 1.95 * far)
        else:
            joints = (
                (hip, 0.5),
                (hip + 0.05, 1.25),
                (hip - 0.07 + (0.26 if lying else 0), 1.5 * far),
            )
        thickness = spine.half_width * (0.2 if pairs > 2 else 0.38)
        yield from ((leg, thickness) for leg in spine.pair(*joints))


def _wings_and_fins(spine: _Spine, build: _Anatomy) -> Iterator[QPainterPath]:
    if build.wings:
        edge = (0.4, 2.15), (0.42, 1.7), (0.56, 1.85), (0.5, 1.25), (0.62, 1.2), (0.5, 0.4)
        yield from spine.pair((0.24, 0.4), (0.12, 1.5), *edge)
    if build.fins:
        yield from spine.pair((0.22, 0.6), (0.42, 1.9), (0.37, 0.6))
        yield from spine.pair((0.58, 0.5), (0.68, 1.1), (0.66, 0.4))
        yield from spine.pair((0.86, 0), (1, 1.15), (0.955, 0))


@lru_cache(maxsize=1)
def _hexagon() -> QPolygonF:
    return QPolygonF([grid.polar(30 + 60 * corner, grid.RADIUS - 2) for corner in range(6)])


def paint_body(painter: QPainter, figure: Figure, head: QPointF, color: QColor, edge: str) -> None:
    spine, build = _spine(figure, head), _anatomy(figure)
    profile = _TAILED if build.tail and (build.fins or figure.sheet.hexes > 2) else _ROUNDED
    dark, trunk = with_alpha(OFF_BLACK, 0.8), spine.outline(profile)
    with saved_state(painter):
        # Outline its hexes, since those are what can be attacked, wherever the limbs are drawn.
        painter.setPen(pen(with_alpha(color.darker(130), 0.55), 1.4))
        painter.setBrush(with_alpha(color, 0.24))
        for point in offsets(figure):
            painter.drawPolygon(_hexagon().translated(point))
        for limb, thickness in _limbs(spine, build, figure.posture.lying):
            painter.strokePath(limb, pen(dark, thickness + 3))
            painter.strokePath(limb, pen(color.darker(140), thickness))
        for web in _wings_and_fins(spine, build):
            painter.strokePath(web, pen(dark, 3.4))
            painter.fillPath(web, color.darker(118))
            painter.strokePath(web, pen(with_alpha(edge, 0.6), 1))
        painter.strokePath(trunk, pen(dark, 4.6))
        painter.strokePath(trunk, pen(edge, 2.4))
        for scale, shade in ((1, 142), (0.78, 122), (0.48, 106)):
            painter.fillPath(spine.outline(profile, scale), color.darker(shade))
        if figure.rider:
            _paint_tack(painter, spine, edge)
        else:
            _paint_name(painter, figure, spine, edge)


def _paint_tack(painter: QPainter, spine: _Spine, edge: str) -> None:
    """Draws the reins and the saddlecloth of a ridden mount."""
    saddle = min(0.7, (grid.YARD + 8) / spine.length)
    front, back = saddle - 30 / spine.length, saddle + 34 / spine.length
    for rein in spine.pair((0.02, 0.45), (front, 0.75), (saddle, 0.3)):
        painter.strokePath(rein, pen(_LEATHER, 2.4))
    cloth = spine.line(
        (front, 1.2), (saddle, 1.35), (back, 1.2), (back, -1.2), (saddle, -1.35), (front, -1.2)
    )
    cloth.closeSubpath()
    painter.fillPath(cloth, QColor(_LEATHER))
    painter.strokePath(cloth, pen(edge, 1.6))


def _paint_name(painter: QPainter, figure: Figure, spine: _Spine, color: str) -> None:
    """Draws a figure's name along its back, if there is room."""
    start, end = spine.at(max(0.28, _HEAD / spine.length)), spine.at(0.78)
    room, face = math.dist((start.x(), start.y()), (end.x(), end.y())), bold(12)
    if QFontMetricsF(face).horizontalAdvance(figure.name[:10]) > room:
        return
    painter.translate((start + end) / 2)
    painter.rotate(grid.heading(end - start) % 180 - 90)
    name = QFontMetricsF(face).elidedText(figure.name, Qt.TextElideMode.ElideRight, room)
    write(painter, QRectF(-room / 2 - 4, -9, room + 8, 18), name, face, color)
