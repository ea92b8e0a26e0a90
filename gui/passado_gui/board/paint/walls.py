"""Draws walls, windows, doors, the hexes that they cut, and labels."""

from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from passado.geometry import Hex
from passado.geometry.segments import footing, hexes_along
from passado.model.battlefield import Battlefield, Label
from passado.model.walls import Wall, WallKind
from passado_gui.board import grid
from passado_gui.board.grid import YARD
from passado_gui.board.paint.pens import (
    NO_PEN,
    OFF_BLACK,
    OFF_WHITE,
    bold,
    disc,
    pen,
    saved_state,
    with_alpha,
)
from passado_gui.board.paint.textures import FLOORS, texture

_STROKES: dict[WallKind, tuple[tuple[str, float], ...]] = {
    WallKind.LOW: (("#3d3a35", 11), ("#a39d8f", 8.4), ("#c6c0b1", 4)),
    WallKind.WINDOW: (("#26252a", 11), ("#cfd3d6", 8.4), ("#58b6de", 4)),
    WallKind.WALL: (("#19181b", 15), ("#4b4a4e", 12), ("#747274", 6.5)),
    WallKind.DOOR: (("#24160a", 11), ("#a9702f", 8.4), ("#c99450", 3)),
}
_TRACED: dict[WallKind, tuple[tuple[str, float], ...]] = {
    **_STROKES,
    WallKind.WALL: (("#7019181b", 4), ("#90e9dcc0", 1.5)),
}
"""Fainter strokes for use over a background picture, whose own walls should show."""
_SHADOWS = {WallKind.WALL: (2.5, 5, 7.5), WallKind.LOW: (2, 3.5)}
_OPEN_DOOR_DEGREES = 70
_LEAST_SCALE_FOR_CUTS = 0.3


def line_of(wall: Wall) -> QLineF:
    return QLineF(grid.point(wall.a), grid.point(wall.b))


def leaves_of(door: Wall) -> list[QLineF]:
    """Returns an open door's two halves, swung back from the jambs."""
    whole = line_of(door)
    halves = [QLineF(end, whole.center()) for end in (whole.p1(), whole.p2())]
    for half, way in zip(halves, (1, -1), strict=True):
        half.setAngle(half.angle() + way * _OPEN_DOOR_DEGREES)
        half.setLength(min(half.length(), 0.6 * YARD))
    return halves


def wall_bounds(wall: Wall) -> QRectF:
    line = line_of(wall)
    return grid.grown(QRectF(line.p1(), line.p2()).normalized(), 1.25 * YARD)


def walls_in(field: Battlefield, rect: QRectF) -> list[Wall]:
    left, top, right, bottom = (edge / YARD for edge in grid.edges(grid.grown(rect, 1.25 * YARD)))
    return [field.walls[key] for key in field.wall_index.in_box((left, top, right, bottom))]


def paint_walls(painter: QPainter, walls: Sequence[Wall], *, traced: bool = False) -> None:
    for kind, strokes in (_TRACED if traced else _STROKES).items():
        lines = [line_of(wall) for wall in walls if wall.kind is kind and not wall.open]
        if kind is WallKind.DOOR:
            for door in (wall for wall in walls if wall.open):
                _stroke(painter, [line_of(door)], pen(with_alpha("#f3d9a6", 0.8), 2, (1, 3)))
                lines += leaves_of(door)
        if not lines:
            continue
        shadow_offsets = () if traced else _SHADOWS.get(kind, ())
        for drop in shadow_offsets:
            shadow = [line.translated(0.8 * drop, drop) for line in lines]
            _stroke(painter, shadow, pen(with_alpha("#120c04", 0.12), strokes[0][1]))
        # Seen from afar, a wall stays thick enough to follow.
        bulk = max(1, 0.33 / painter.worldTransform().m11())
        for color, width in strokes:
            stroke = pen(color, width * bulk)
            if kind in (WallKind.DOOR, WallKind.WINDOW):
                stroke.setCapStyle(Qt.PenCapStyle.FlatCap)
            _stroke(painter, lines, stroke)
    for wall in walls:
        if wall.kind in (WallKind.DOOR, WallKind.WINDOW):
            for end in (wall.a, wall.b):
                disc(painter, grid.point(end), 6.5, "#747274", pen("#19181b", 1.8))
        if wall.kind is WallKind.DOOR and not wall.open:
            size, color = (7, "#e0483c") if wall.fastening else (4.5, "#f2cf6b")
            disc(painter, line_of(wall).center(), size, color, pen("#24160a", 1.4))


def trace_walls(painter: QPainter, walls: Iterable[Wall]) -> None:
    """Draws the solid walls boldly, for editing them over a picture."""
    lines = [line_of(wall) for wall in walls if wall.kind is WallKind.WALL]
    for color, width in (("#19181b", 6), ("#e9dcc0", 2.6)):
        _stroke(painter, lines, pen(color, width * max(1, 0.33 / painter.worldTransform().m11())))


def _stroke(painter: QPainter, lines: list[QLineF], stroke: QPen) -> None:
    painter.setPen(stroke)
    painter.drawLines(lines)


def paint_part_hexes(
    painter: QPainter, field: Battlefield, walls: Sequence[Wall], near: Iterable[Hex], scale: float
) -> None:
    """Shades the part of a hex that a wall cuts off."""
    if scale < _LEAST_SCALE_FOR_CUTS:
        return
    for at, cuts in cut_hexes(walls, near).items():
        parts = QPainterPath()
        parts.setFillRule(Qt.FillRule.WindingFill)
        for part, across in cut_off_parts(at, cuts, 1.05):
            parts.addPath(part)
            # A room's floor ends at its wall, though its hexes do not.
            beyond = field.at(across)
            if beyond is not field.at(at) and beyond in FLOORS:
                painter.fillPath(part, texture(beyond, scale))
        if not parts.isEmpty():
            painter.fillPath(parts, with_alpha(OFF_BLACK, 0.14))
    painter.setPen(NO_PEN)


def cut_hexes(walls: Iterable[Wall], near: Iterable[Hex]) -> dict[Hex, list[Wall]]:
    """Returns the walls that run through each of the `near` hexes, leaving out open doors."""
    shown = set(near)
    cutting: dict[Hex, list[Wall]] = {}
    for wall in walls:
        if wall.open:
            continue
        for at in hexes_along(wall.a, wall.b, 0.5):
            if at in shown:
                cutting.setdefault(at, []).append(wall)
    return cutting


def cut_off_parts(
    at: Hex, cuts: Iterable[Wall], size: float = 1
) -> Iterator[tuple[QPainterPath, Hex]]:
    """Yields the shape that each wall cuts off a hex, with a hex on that side of the wall."""
    for wall in cuts:
        line, away = line_of(wall), _away(wall, at)
        behind = QPolygonF([line.p1(), line.p2(), line.p2() + away, line.p1() + away])
        part = QPainterPath()
        part.addPolygon(grid.hexagon(at, size).intersected(behind))
        yield part, grid.hex_at(grid.center(at) + away)


def _away(wall: Wall, at: Hex) -> QPointF:
    """Returns an offset of one yard, perpendicular to a wall and away from a hex's center."""
    line = line_of(wall)
    outward = line.normalVector().unitVector()
    away = (outward.p2() - outward.p1()) * YARD
    return away if QPointF.dotProduct(away, line.p1() - grid.point(footing(at))) > 0 else -away


def label_bounds(label: Label) -> QRectF:
    rect = QRectF(0, 0, QFontMetricsF(bold(22)).horizontalAdvance(label.text) + 16, 40)
    rect.moveCenter(grid.point(label.at))
    return rect


def paint_labels(painter: QPainter, labels: Iterable[Label], rect: QRectF) -> None:
    for label in labels:
        if (bounds := label_bounds(label)).intersects(rect):
            letters = QPainterPath()
            letters.addText(bounds.left() + 8, bounds.center().y() + 8, bold(22), label.text)
            with saved_state(painter):
                painter.strokePath(letters, pen(with_alpha(OFF_BLACK, 0.8), 5))
                painter.fillPath(letters, QColor(OFF_WHITE))
