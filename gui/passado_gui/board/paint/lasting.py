"""Draws lasting areas and lights."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterPath

from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.battlefield import PITCH_DARK
from passado.model.lasting import OBSCURING, AreaKind
from passado.views.lasting import ShownArea
from passado_gui.board import grid
from passado_gui.board.paint.pens import (
    OFF_BLACK,
    OFF_WHITE,
    Drawing,
    bold,
    disc,
    glow,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
    write,
)

_COLORS = {
    AreaKind.FIRE: ("#e8480c", "#ffc53d"),
    AreaKind.SMOKE: ("#4a4744", "#98928b"),
    AreaKind.FOG: ("#cdd8e0", "#ffffff"),
    AreaKind.DARKNESS: ("#0b0618", "#6d54b5"),
    AreaKind.GREASE: ("#6e5f14", "#eadb8a"),
    AreaKind.OBSCURE: ("#231833", "#8e78b8"),
    AreaKind.ATTACK: ("#5d9420", "#c9f07a"),
}
"""The color of each kind of area, and of its marks and edge."""
_LAMP = "#ffd36b"
_IN_HAND = QPointF(23, -23)
_FLAME = (
    ((-0.52, -0.05), (-0.3, -0.62)),
    ((-0.25, -0.45), (-0.14, -0.42)),
    ((-0.24, -0.8), (0.1, -1)),
    ((0.02, -0.7), (0.18, -0.48)),
    ((0.28, -0.54), (0.3, -0.68)),
    ((0.52, -0.05), (0, 0)),
)
"""The curves of a flame of height 1 from its foot, each as a control point and an end."""
_MOST_MARKED = 1000
"""The most hexes of an area that each get a mark of their own."""


def _flame(painter: QPainter, foot: QPointF, height: float, color: str) -> None:
    path = QPainterPath(foot)
    for control, end in _FLAME:
        path.quadTo(foot + QPointF(*control) * height, foot + QPointF(*end) * height)
    painter.fillPath(path, with_alpha(color, 0.92))


def _mark(painter: QPainter, kind: AreaKind, at: Hex) -> None:
    color = _COLORS[kind][1]
    spot = grid.center(at) + grid.polar(360 * grid.scatter(*at), 10)
    if kind is AreaKind.FIRE:
        _flame(painter, spot + QPointF(0, 14), 24 + 14 * grid.scatter(*at, 1), color)
    elif kind is AreaKind.GREASE:
        painter.setPen(pen(with_alpha(color, 0.8), 2.5))
        painter.drawArc(QRectF(spot.x() - 16, spot.y() - 7, 32, 18), 30 * 16, 110 * 16)
    else:
        glow(painter, spot, 26 + 10 * grid.scatter(*at, 1), with_alpha(color, 0.3), 0.2)


def _paint_area(painter: QPainter, area: ShownArea, edge: QPainterPath) -> None:
    fill, accent = _COLORS[area.kind]
    # Even the thickest lets the GM see the map.
    thickness = 0.3 + 0.45 * area.penalty / PITCH_DARK if area.kind in OBSCURING else 0.45
    painter.fillPath(edge, with_alpha(fill, thickness))
    for at in sorted(area.hexes) if len(area.hexes) <= _MOST_MARKED else ():
        _mark(painter, area.kind, at)
    painter.strokePath(edge, pen(with_alpha(accent, 0.85), 2.5))
    top = min(area.hexes, key=lambda at: at.center[::-1])
    words = str(area.kind) if area.seconds is None else f"{area.kind} {area.seconds} s"
    tag = QRectF(0, 0, QFontMetricsF(bold(14)).horizontalAdvance(words) + 12, 20)
    tag.moveCenter(grid.center(top) - QPointF(0, grid.YARD / 2))
    rounded_rect(painter, tag, 10, with_alpha(OFF_BLACK, 0.8))
    write(painter, tag, words, bold(14), OFF_WHITE, Qt.AlignmentFlag.AlignCenter)


def area_drawing(area: ShownArea) -> Drawing:
    """Returns a drawing of an area, with its name and any seconds left."""
    edge = grid.outline(area.hexes)

    def paint(painter: QPainter) -> None:
        with saved_state(painter):
            _paint_area(painter, area, edge)

    return Drawing(edge.boundingRect().adjusted(-50, -24, 50, 24), paint)


def light_drawing(light: tuple[Point, bool]) -> Drawing:
    """Returns a drawing of a light's flame. One that is carried is beside its figure."""
    at, carried = light
    spot = grid.point(at) + (_IN_HAND if carried else QPointF())

    def paint(painter: QPainter) -> None:
        with saved_state(painter):
            glow(painter, spot, 24, with_alpha(_LAMP, 0.5), 0.3)
            disc(painter, spot, 10, with_alpha(OFF_BLACK, 0.8), pen(_LAMP, 1.2))
            _flame(painter, spot + QPointF(0, 7), 15, _LAMP)

    return Drawing(grid.square(spot, 25), paint)
