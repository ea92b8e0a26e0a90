"""Draws a figure from above, about the center of its hex."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from passado.conditions.close_combat import engaged, own_half
from passado.geometry import Hex
from passado.model.figure import Figure, Posture
from passado.model.state import State
from passado.views.looks import Look, look_of, scale_of
from passado_gui.board import grid
from passado_gui.board.paint.bodies import offsets, paint_base, paint_body
from passado_gui.board.paint.drawings import cloth, drawing_for, fade, paint_drawing, tint
from passado_gui.board.paint.pens import (
    GOLD,
    OFF_BLACK,
    OFF_WHITE,
    ORIGIN,
    disc,
    glow,
    pen,
    saved_state,
    with_alpha,
)
from passado_gui.board.paint.token import TOKEN_RADIUS, has_picture, paint_portrait, rim
from passado_gui.widgets.theme import side_color

HIDDEN_OPACITY = 0.5

_BASE = 26 / TOKEN_RADIUS
"""The scale of a side's rim, as the base of a figure of SM 0."""
_HEAD = 1.16
"""The scale of the rim round the head of a multi-hex figure."""
_REACH = 51
"""How far from its center a one-hex figure of SM 0 is drawn, weapon included."""
_CREATURE_BOX = 68, 62
"""The width and the length that a one-hex creature is fitted into."""
_LEAST_FOR_DRAWINGS = 0.2
"""The zoom below which they could not be made out, and are not worth their time."""
_CROWDED: tuple[tuple[int, float], ...] = ((0, 1), (18, 0.7), (20, 0.6), (22, 0.52))
"""A token's distance from the hex's center and its scale, by how many figures share the hex."""
_ASTRIDE = 12, 0.72
SOUTHWARD = 2, 3, 4
"""The facings in which a figure's plate is above it."""


class Place(NamedTuple):
    """Where a figure's token is drawn."""

    point: QPointF
    scale: float


def places(state: State) -> dict[str, Place]:
    """Returns each token's place, by figure id.

    Figures that share a hex are drawn smaller, each on its own side.
    """
    crowds: dict[tuple[Hex, bool], list[Figure]] = defaultdict(list)
    for figure in state.figures.values():
        if not figure.rider:
            crowds[figure.hex, figure.out].append(figure)
    walls = state.battlefield.wall_index
    ridden = (figure for figure in state.figures.values() if figure.rider)
    found = {mount.id: Place(grid.point(walls.stand(mount.hex)), 1) for mount in ridden}
    for (at, _), crowd in crowds.items():
        middle = grid.point(walls.stand(at))
        # A multi-hex figure keeps its size, so it is placed first.
        first = max(crowd, key=lambda figure: figure.sheet.hexes)
        crowd.sort(key=lambda f: (f is not first, (_corner(f) - _corner(first)) % 360))
        out, scale = _CROWDED[min(len(crowd), len(_CROWDED)) - 1]
        if not crowd[1:] and engaged(first):
            # It stands on a foe's body or legs, which must still show.
            out, scale = _ASTRIDE
        for count, figure in enumerate(crowd):
            aside = grid.polar(_corner(first) + 360 * count / len(crowd), out)
            big = figure.sheet.hexes > 1
            found[figure.id] = Place(middle, 1) if big else Place(middle + aside, scale)
    return found


def _corner(figure: Figure) -> float:
    """Returns the direction, in degrees, of a figure's place in a shared hex.

    It is a little to one side, so that two tokens' facing arrows do not meet.
    """
    half = own_half(figure)
    return 60 * (figure.facing + 3 if half is None else half) + 30


def _layer(figure: Figure) -> int:
    """Returns a figure's drawing order: 0 if it is out, 1 if it is down or multi-hex, else 2."""
    low = figure.posture.sprawled or (figure.sheet.hexes > 1 and not figure.altitude)
    low = low or figure.rider is not None
    return 0 if figure.out else 1 if low else 2


def stacking(figure: Figure) -> float:
    """Returns a figure's height in the scene, from 0 to a little over 2.

    Within a layer, the front of a rank is uppermost, so that no weapon behind it hides it.
    """
    return _layer(figure) + figure.hex.center[1] * (1e-5 if figure.facing in SOUTHWARD else -1e-5)


def free_spot(figure: Figure) -> QPointF:
    """Returns a place in the scene for a tag on a figure, on the side away from its plate."""
    return grid.center(figure.hex) + QPointF(0, 27 if figure.facing in SOUTHWARD else -27)


def extent(figure: Figure) -> QRectF:
    """Returns the rectangle that a figure is drawn within, relative to its hex's center."""
    if figure.sheet.hexes > 1:
        return grid.grown(QPolygonF(offsets(figure)).boundingRect(), 70)
    reach = 94 if figure.posture.sprawled else _REACH
    return grid.square(ORIGIN, reach * max(1, scale_of(figure)))


def paint_figure(
    painter: QPainter,
    figure: Figure,
    degrees: float,
    *,
    acting: bool = False,
    selected: bool = False,
) -> None:
    """Draws a figure at the origin, without its plate.

    `degrees` is its facing, which lies between two hex sides while it turns.
    """
    big, zoom = figure.sheet.hexes > 1, painter.worldTransform().m11()
    ring = GOLD if acting else OFF_WHITE if selected else None
    if zoom < _LEAST_FOR_DRAWINGS and not big:
        _paint_dot(painter, figure, ring)
        return
    look, pictured = look_of(figure), has_picture(figure.sheet.portrait)
    size = 1 if big else scale_of(figure)
    with saved_state(painter):
        painter.scale(size, size)
        if big:
            _paint_big(painter, figure, look, ring, pictured)
        else:
            _paint_small(painter, figure, look, degrees, ring, pictured)


def lie(figure: Figure, degrees: float) -> float:
    """Returns the direction from a figure's feet to its head, if it lies over two hexes."""
    if figure.sprawl is None:
        return degrees
    return grid.heading(grid.center(figure.hex) - grid.center(figure.sprawl))


def _paint_dot(painter: QPainter, figure: Figure, ring: str | None) -> None:
    color = side_color(figure.side)
    disc(painter, ORIGIN, 27, fade(color) if figure.out else color, pen(ring or OFF_BLACK, 8))


def _paint_small(
    painter: QPainter, figure: Figure, look: Look, degrees: float, ring: str | None, pictured: bool
) -> None:
    if ring:
        _paint_ring(painter, ring, glowing=not figure.mount)
    if figure.altitude:
        glow(painter, QPointF(9, 15), 27, with_alpha(OFF_BLACK, 0.6), 0.6)
    if not (figure.mount or figure.out or pictured):
        _paint_rim(painter, figure, degrees)
    if not pictured or look.posture.sprawled:
        drawing = drawing_for(look, cloth(side_color(figure.side)), faded=figure.out)
        with saved_state(painter):
            painter.rotate(lie(figure, degrees))
            if not look.person:
                box, (width, length) = drawing.viewBoxF(), _CREATURE_BOX
                scale = min(width / box.width(), length / box.height())
                # A slender body is widened, or it would be a mere line when seen from afar.
                painter.scale(max(scale, min(1.35 * scale, 36 / box.width())), scale)
                painter.translate(0, 4)
            elif look.posture.sprawled and figure.sprawl is None:
                painter.translate(0, -14)
                painter.scale(0.75, 0.58)
            paint_drawing(painter, drawing)
    if pictured:
        _paint_portrait(painter, figure, degrees)


def _paint_big(
    painter: QPainter, figure: Figure, look: Look, ring: str | None, pictured: bool
) -> None:
    color, degrees = side_color(figure.side), 60 * figure.facing
    if ring:
        paint_base(painter, figure, [(QColor(OFF_BLACK), 7), (QColor(ring), 5.5)])
        disc(painter, ORIGIN, 36, ring, pen(OFF_BLACK, 1.4))
        paint_base(painter, figure, [(QColor(ring), 5.5)])
    if figure.out:
        paint_base(painter, figure, [(with_alpha(fade(color), 0.3), 0)])
    else:
        paint_base(painter, figure, [(QColor(OFF_BLACK), 1.3)])
        with saved_state(painter):
            painter.scale(_HEAD, _HEAD)
            _paint_rim(painter, figure, degrees)
        paint_base(painter, figure, [(color, 0), (tint(color), -4.5)])
        disc(painter, ORIGIN, 20 * _HEAD, tint(color))
    upright = look._replace(posture=Posture.STANDING) if look.posture.sprawled else look
    paint_body(painter, figure, upright, cloth(side_color(figure.side)))
    if pictured:
        out, scale = _CROWDED[1 if engaged(figure) else 0]
        painter.translate(grid.polar(_corner(figure), out))
        painter.scale(scale, scale)
        _paint_portrait(painter, figure, degrees)


def _paint_ring(painter: QPainter, color: str, *, glowing: bool) -> None:
    """Draws the acting figure's glowing ring, or the selected figure's dashed one."""
    if color == GOLD and glowing:
        glow(painter, ORIGIN, 43, with_alpha("#fff3c4", 0.8), 0.7)
    disc(painter, ORIGIN, 31, None, pen(with_alpha(OFF_BLACK, 0.8), 6))
    disc(painter, ORIGIN, 31, None, pen(color, 3.8, () if color == GOLD else (1.6, 2)))


@cache
def _pointed(side: str) -> QPainterPath:
    point = QPainterPath()
    point.addPolygon(QPolygonF([QPointF(-13, -15), QPointF(0, -31), QPointF(13, -15)]))
    point.closeSubpath()
    return rim(side).united(point)


def _paint_rim(painter: QPainter, figure: Figure, degrees: float) -> None:
    """Draws a base in a side's color and shape, which comes to a point at the front."""
    color = fade(side_color(figure.side)) if figure.out else side_color(figure.side)
    disc(painter, QPointF(1.5, 2.5), 26.5, with_alpha(OFF_BLACK, 0.25))
    with saved_state(painter):
        painter.rotate(degrees)
        with saved_state(painter):
            painter.scale(_BASE, _BASE)
            painter.setPen(pen(color.darker(260), 1))
            painter.setBrush(color)
            painter.drawPath(_pointed(figure.side))
        disc(painter, ORIGIN, 20, tint(color))
        if not figure.out:
            _paint_arrow(painter)


def _paint_arrow(painter: QPainter) -> None:
    painter.setPen(pen(OFF_BLACK, 1.2))
    painter.setBrush(QColor(OFF_WHITE))
    corners = (-11, -23), (0, -38), (11, -23), (0, -25)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))


def _paint_portrait(painter: QPainter, figure: Figure, degrees: float) -> None:
    with saved_state(painter):
        if figure.posture.sprawled or figure.mount:
            painter.scale(0.8, 0.8)
        _paint_rim(painter, figure, degrees)
        painter.scale(1.26, 1.26)
        paint_portrait(painter, side_color(figure.side), figure.sheet.portrait)
        if figure.out:
            disc(painter, ORIGIN, 17, with_alpha("#4a4a4c", 0.55))
