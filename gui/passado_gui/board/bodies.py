"""The body of a figure that takes several hexes."""

from itertools import combinations

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from passado.model.figure import Figure
from passado.model.shape import LONGEST_LINE
from passado_gui.board import grid
from passado_gui.board.ink import INK, NO_PEN, pen, saved, tint

_SLENDER, _BROAD = 36, 50
_BACK = 15
"""How much narrower the ridge of the back is than the body."""


def offsets(figure: Figure) -> list[QPointF]:
    """The middle of each of its hexes, from the head's."""
    return [grid.center(at) - grid.center(figure.hex) for at in figure.hexes]


def _frame(figure: Figure, head: QPointF) -> tuple[QPainterPath, list[QPolygonF]]:
    """The lines that a thick pen makes into its outline, and the gaps between them."""
    hexes, points = figure.hexes, [head, *offsets(figure)[1:]]
    path = QPainterPath()
    if figure.sheet.hexes <= LONGEST_LINE:
        path.addPolygon(QPolygonF(points))
        return path, []
    links = {
        (a, b) for a, b in combinations(range(len(hexes)), 2) if hexes[a].distance(hexes[b]) == 1
    }
    for a, b in links:
        path.moveTo(points[a])
        path.lineTo(points[b])
    corners = (
        (a, b, c) for a, b in links for c in range(b, len(hexes)) if {(a, c), (b, c)} <= links
    )
    return path, [QPolygonF([points[corner] for corner in three]) for three in corners]


def paint_body(painter: QPainter, figure: Figure, head: QPointF, color: QColor, edge: str) -> None:
    frame, gaps = _frame(figure, head)
    width = _SLENDER if figure.sheet.hexes <= LONGEST_LINE else _BROAD
    coats = (
        (tint(INK, 0.8), 4.6),
        (QColor(edge), 2.4),
        (color.darker(132), 0),
        (color.darker(108), -_BACK),
    )
    with saved(painter):
        for paint, extra in coats:
            painter.strokePath(frame, pen(paint, width + extra))
        painter.setPen(NO_PEN)
        painter.setBrush(coats[-1][0])
        for gap in gaps:
            painter.drawPolygon(gap)
        # A chevron in each hex shows how many it takes, and which end is the head.
        points = offsets(figure)
        for index, point in enumerate(points[1:], 1):
            slender = figure.sheet.hexes <= LONGEST_LINE
            way = grid.heading(points[index - 1] - point) if slender else 60 * figure.facing
            barbs = [point + grid.polar(way + turn, 8) for turn in (-110, 0, 110)]
            painter.setPen(pen(tint(edge, 0.55), 2.4))
            if figure.posture.lying:
                painter.drawLine(barbs[0], barbs[2])
            else:
                painter.drawPolyline(QPolygonF(barbs))
