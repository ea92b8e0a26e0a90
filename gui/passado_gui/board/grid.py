"""Hexes as shapes in the scene."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from passado.geometry import DIRECTIONS, Hex
from passado.geometry.segments import Point
from passado.model.battlefield import Battlefield

YARD = 64.0
"""Scene units from the center of a hex to the center of the next."""

RADIUS = YARD / math.sqrt(3)
COLUMN = 1.5 * RADIUS

Corner = tuple[int, int]
"""A hex corner in half radii and half yards, so that neighbors agree exactly on shared corners."""

# Clockwise; the edge toward direction d runs from corner d to the next.
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1))
_SMALL_HOLE = 14
"""The corners round three hexes in a row."""


def center(at: Hex) -> QPointF:
    x, y = at.center
    return QPointF(x * YARD, y * YARD)


def point(yards: Point) -> QPointF:
    return QPointF(yards[0] * YARD, yards[1] * YARD)


def yards(point: QPointF) -> Point:
    return point.x() / YARD, point.y() / YARD


def edges(rect: QRectF) -> tuple[float, float, float, float]:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def hex_at(point: QPointF) -> Hex:
    return Hex.at(point.x() / YARD, point.y() / YARD)


def polar(degrees: float, distance: float) -> QPointF:
    """Returns the offset at a distance and an angle clockwise from north."""
    angle = math.radians(degrees)
    return QPointF(distance * math.sin(angle), -distance * math.cos(angle))


def heading(offset: QPointF) -> float:
    """Returns the direction of an offset, in degrees clockwise from north."""
    return math.degrees(math.atan2(offset.x(), -offset.y()))


def length(offset: QPointF) -> float:
    return math.hypot(offset.x(), offset.y())


def square(middle: QPointF, radius: float) -> QRectF:
    return QRectF(middle.x() - radius, middle.y() - radius, 2 * radius, 2 * radius)


def grown(rect: QRectF, margin: float) -> QRectF:
    return rect.adjusted(-margin, -margin, margin, margin)


def corner_point(corner: Corner) -> QPointF:
    return QPointF(corner[0] * RADIUS / 2, corner[1] * YARD / 2)


def hexagon(at: Hex, size: float = 1) -> QPolygonF:
    middle = center(at)
    return QPolygonF([middle + corner_point(corner) * size for corner in _CORNERS[:6]])


def borders(hexes: Collection[Hex]) -> Iterator[list[Corner]]:
    """Yields the closed loops that bound a region, holes included."""
    following: dict[Corner, Corner] = {}
    for q, r in hexes:
        x, y = 3 * q, 2 * r + q
        for side, (step_q, step_r) in enumerate(DIRECTIONS):
            if (q + step_q, r + step_r) not in hexes:
                start, end = _CORNERS[side], _CORNERS[side + 1]
                following[x + start[0], y + start[1]] = (x + end[0], y + end[1])
    while following:
        first, corner = following.popitem()
        loop = [first]
        while corner != first:
            loop.append(corner)
            corner = following.pop(corner)
        yield loop


def _is_hole(loop: list[Corner]) -> bool:
    """Returns whether a border runs counterclockwise, as one round a hole does."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*loop, loop[0]])) < 0


def outline(hexes: Collection[Hex], *, small_holes: bool = True) -> QPainterPath:
    """Returns a region's outline. Without `small_holes`, it passes over gaps of a few hexes."""
    path = QPainterPath()
    for loop in borders(hexes):
        if not small_holes and len(loop) <= _SMALL_HOLE and _is_hole(loop):
            continue
        path.addPolygon(QPolygonF([corner_point(corner) for corner in loop]))
        path.closeSubpath()
    return path


def hexes_in(rect: QRectF) -> Iterator[Hex]:
    """Yields every hex whose center lies in a rectangle."""
    for q in range(math.ceil(rect.left() / COLUMN), math.floor(rect.right() / COLUMN) + 1):
        top, bottom = rect.top() / YARD - q / 2, rect.bottom() / YARD - q / 2
        for r in range(math.ceil(top), math.floor(bottom) + 1):
            yield Hex(q, r)


def bounds(hexes: Iterable[Hex]) -> QRectF:
    rect = QRectF()
    for at in hexes:
        rect = rect.united(square(center(at), RADIUS))
    return rect


def field_rect(field: Battlefield) -> QRectF:
    return QRectF(
        -(field.columns // 2) * COLUMN - RADIUS,
        -(field.rows // 2 + 0.5) * YARD,
        (field.columns - 1) * COLUMN + 2 * RADIUS,
        (field.rows + 0.5) * YARD,
    )


def scatter(x: int, y: int, salt: int = 0) -> float:
    """Returns a number from 0 to 1 that looks random but is fixed for each place and salt."""
    mixed = (x * 374761393 + y * 668265263 + salt * 2246822519) & 0xFFFFFFFF
    mixed = ((mixed ^ (mixed >> 13)) * 1274126177) & 0xFFFFFFFF
    return ((mixed ^ (mixed >> 16)) & 0xFFFF) / 0x10000
