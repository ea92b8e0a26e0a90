"""The base and the drawing of a figure that takes several hexes."""

from itertools import combinations
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from passado.model.figure import Figure
from passado.model.shape import LONGEST_LINE
from passado.views.looks import Look
from passado_gui.board import grid
from passado_gui.board.paint.drawings import drawing_for, paint_drawing
from passado_gui.board.paint.pens import pen, saved_state

BASE_WIDTH = 52
_PAST_THE_ENDS = 27
"""How far the drawing reaches beyond the middle of its first and last hexes, in scene units."""
_PAST_THE_SIDES = 44
_MOST_STRETCH = 1.6
_PERSON_WIDTH = 70


class _Span(NamedTuple):
    """The line from a body's head to its far end."""

    backward: QPointF
    length: float
    half_width: float


def offsets(figure: Figure) -> list[QPointF]:
    """Returns the center of each of a figure's hexes, relative to its head's hex."""
    return [grid.center(at) - grid.center(figure.hex) for at in figure.hexes]


def _span(figure: Figure) -> _Span:
    points = offsets(figure)
    # The body points toward the middle of its hexes, since a wall may have pushed them aside.
    middle = sum(points, QPointF()) / len(points)
    off_center = middle.manhattanLength() > 1
    way = grid.polar(grid.heading(middle) if off_center else 60 * figure.facing + 180, 1)
    length = max(QPointF.dotProduct(point, way) for point in points)
    return _Span(way, length, max(abs(p.x() * way.y() - p.y() * way.x()) for p in points))


def rear(figure: Figure) -> QPointF:
    """Returns the middle of a body's far end, relative to its head's hex."""
    span = _span(figure)
    return span.backward * span.length


def paint_base(painter: QPainter, figure: Figure, coats: list[tuple[QColor, float]]) -> None:
    """Draws a base over a figure's hexes. Each coat is a color, and how much it adds all round."""
    links = QPainterPath()
    for start, end in combinations(offsets(figure), 2):
        if grid.length(end - start) < 1.1 * grid.YARD:
            links.moveTo(start)
            links.lineTo(end)
    for color, extra in coats:
        painter.strokePath(links, pen(color, BASE_WIDTH + 2 * extra))


def paint_body(painter: QPainter, figure: Figure, look: Look, color: str) -> None:
    """Draws a figure's drawing along its hexes."""
    span = _span(figure)
    if look.body == "serpent" and figure.sheet.hexes <= LONGEST_LINE:
        look = look._replace(body="serpent-long")
    drawing = drawing_for(look, color, faded=figure.out)
    length = span.length + 2 * _PAST_THE_ENDS
    width = 2 * (span.half_width + _PAST_THE_SIDES)
    if look.person:
        across = along = min(length, width) / _PERSON_WIDTH
        back = span.length / 2
    else:
        box = drawing.viewBoxF()
        across = min(length / box.height(), width / box.width())
        along = min(length / box.height(), _MOST_STRETCH * across)
        back = along * box.height() / 2 - _PAST_THE_ENDS
    with saved_state(painter):
        painter.translate(span.backward * back)
        painter.rotate(grid.heading(span.backward) + 180)
        painter.scale(across, along)
        paint_drawing(painter, drawing)
