"""Draws a figure from above, about the center of its hex."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from passado.conditions.close_combat import engaged, own_half
from passado.geometry import Hex
from passado.model.figure import Figure, Out, Posture
from passado.model.state import State
from passado_gui.board import grid
from passado_gui.board.paint.badges import paint_badges
from passado_gui.board.paint.bodies import offsets, paint_body
from passado_gui.board.paint.pens import (
    GOLD,
    NO_PEN,
    OFF_BLACK,
    OFF_WHITE,
    ORIGIN,
    bold,
    disc,
    gauge,
    glow,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
    write,
)
from passado_gui.board.paint.token import TOKEN_RADIUS, paint_face, paint_rim, rim
from passado_gui.widgets.theme import DARK, side_color

HIDDEN_OPACITY = 0.5

_Limb = tuple[float, tuple[tuple[float, float], ...]]
"""A thickness, and the points that it runs through with the head to the north."""


def _pair(thickness: float, *points: tuple[float, float]) -> tuple[_Limb, _Limb]:
    return (thickness, points), (thickness, tuple((-x, y) for x, y in points))


_TORSO: _Limb = (23, ((0, 22), (0, 44)))
_LIMBS: dict[Posture, tuple[_Limb, ...]] = {
    Posture.STANDING: (),
    Posture.CROUCHING: _pair(9, (8, 8), (21, -12), (20, 8)),
    Posture.KNEELING: ((9.5, ((9, 0), (15, -21))), (9.5, ((-8, 0), (-9, 27)))),
    Posture.SITTING: _pair(9, (8, 0), (15, -26), (19, -28)),
    Posture.CRAWLING: (
        _TORSO,
        (8, ((9, 21), (24, 17), (25, 1))),
        (8, ((-9, 21), (-23, 29), (-25, 15))),
        (10, ((6, 48), (11, 64), (9, 82))),
        (10, ((-6, 48), (-21, 50), (-17, 69))),
    ),
    Posture.PRONE: (
        _TORSO,
        *_pair(8, (9, 23), (23, 19), (24, 2)),
        *_pair(10, (6, 48), (7, 84)),
    ),
    Posture.FACE_UP: (
        _TORSO,
        *_pair(8, (9, 21), (21, 31), (27, 46)),
        *_pair(10, (6, 48), (14, 81), (19, 83)),
    ),
}


_CROWDED: tuple[tuple[int, float], ...] = ((0, 1), (18, 0.7), (20, 0.6), (22, 0.52))
"""A token's distance from the hex's center and its scale, by how many figures share the hex."""
_ASTRIDE = 12, 0.72
_REINED = 8, 0.66
"""How far forward a ridden mount's head is drawn, and its scale, so that its rider stands out."""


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


def layer(figure: Figure) -> int:
    """Returns a figure's drawing order: 0 if it is out, 1 if it is down or multi-hex, else 2."""
    low = figure.posture.sprawled or (figure.sheet.hexes > 1 and not figure.altitude)
    low = low or figure.rider is not None
    return 0 if figure.out else 1 if low else 2


def extent(figure: Figure) -> QRectF:
    """Returns the rectangle that a figure is drawn within, relative to its hex's center."""
    if figure.sheet.hexes > 1:
        return grid.grown(QPolygonF(offsets(figure)).boundingRect(), 48)
    return grid.square(ORIGIN, 98 if figure.posture.sprawled else 48 if figure.altitude else 42)


def paint_figure(
    painter: QPainter,
    figure: Figure,
    letters: str,
    degrees: float,
    *,
    acting: bool = False,
    selected: bool = False,
    ghost: bool = False,
) -> None:
    """Draws a figure at the origin.

    `degrees` is its facing, which lies between two hex sides while it turns.
    """
    color = _color(figure)
    size = 1 if figure.posture is Posture.STANDING else 0.84
    big = figure.sheet.hexes > 1
    with saved_state(painter):
        if big:
            out, scale = _CROWDED[1 if engaged(figure) and not ghost else 0]
            head = grid.polar(_corner(figure), out)
            if figure.rider:
                head, scale = grid.polar(60 * figure.facing, _REINED[0]), _REINED[1]
            paint_body(painter, figure, head, color, _edge(figure))
            painter.translate(head)
            painter.scale(scale, scale)
        if acting:
            glow(painter, ORIGIN, 42, with_alpha("#fff3c4", 0.95), 0.66)
            disc(painter, ORIGIN, 32, with_alpha(OFF_BLACK, 0.85))
            disc(painter, ORIGIN, 29, None, pen(GOLD, 3.8))
        elif selected:
            disc(
                painter,
                ORIGIN,
                28.5,
                with_alpha(OFF_WHITE, 0.3),
                pen(with_alpha(OFF_BLACK, 0.6), 4.4),
            )
            disc(painter, ORIGIN, 28.5, None, pen(OFF_WHITE, 2.4, (2.6, 2.4)))
        if figure.altitude:
            lift = 8 + 2 * min(figure.altitude, 5)
            glow(painter, QPointF(0.6, 1) * lift, 27, with_alpha(OFF_BLACK, 0.6), 0.6)
        elif not ghost and not acting:
            glow(painter, QPointF(2, 3) * size, 29 * size, with_alpha(OFF_BLACK, 0.45))
        if not big:
            _paint_limbs(painter, figure, degrees, color)
        with saved_state(painter):
            painter.scale(size, size)
            _paint_head(painter, figure, degrees, color)
            paint_face(painter, letters, color, figure.sheet.portrait, 0 if ghost else 2.5)
            if figure.out:
                disc(painter, ORIGIN, TOKEN_RADIUS - 4, with_alpha("#4a4a4c", 0.45))
            if not ghost:
                _paint_health(painter, figure)
        if not ghost:
            paint_badges(painter, figure, degrees)
        if figure.altitude and not figure.rider:
            _paint_altitude(painter, figure.altitude, above=abs((degrees + 180) % 360 - 180) > 90)


def _paint_altitude(painter: QPainter, yards: int, *, above: bool) -> None:
    """Draws a flyer's altitude on the side of its token that the facing arrow is not on."""
    width = 20 + 7 * len(str(yards))
    label = QRectF(-width / 2, -39 if above else 23, width, 16)
    rounded_rect(painter, label, 8, "#bff0f7", pen(OFF_BLACK, 1.2))
    write(painter, label, f"▲{yards}", bold(11), OFF_BLACK)


def _color(figure: Figure) -> QColor:
    color = side_color(figure.side)
    if not figure.out:
        return color
    share = 0.2 if figure.has(Out.DEAD) else 0.45
    return QColor.fromHsvF(color.hueF(), color.saturationF() * share, 0.36 + 0.4 * share)


def _edge(figure: Figure) -> str:
    return "#a9a69e" if figure.out else OFF_WHITE


@cache
def _pointed(side: str) -> QPainterPath:
    point = QPainterPath()
    point.addPolygon(QPolygonF([QPointF(-13, -15), QPointF(0, -32.5), QPointF(13, -15)]))
    point.closeSubpath()
    return rim(side).united(point)


def _paint_head(painter: QPainter, figure: Figure, degrees: float, color: QColor) -> None:
    turn = QTransform().rotate(degrees)
    paint_rim(painter, turn.map(_pointed(figure.side)), color, _edge(figure))
    arrow = [QPointF(-9.5, -19.5), QPointF(0, -32.5), QPointF(9.5, -19.5), QPointF(0, -22)]
    painter.setPen(NO_PEN)
    painter.setBrush(QColor(_edge(figure)))
    painter.drawPolygon(turn.map(QPolygonF(arrow)))


def _paint_limbs(painter: QPainter, figure: Figure, degrees: float, color: QColor) -> None:
    strokes = []
    for thickness, points in _LIMBS[figure.posture]:
        path = QPainterPath()
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in points]))
        strokes.append((thickness, path))
    with saved_state(painter):
        if figure.sprawl is not None:
            degrees = grid.heading(grid.center(figure.hex) - grid.center(figure.sprawl))
        painter.rotate(degrees)
        if figure.posture.sprawled and figure.sprawl is None:
            painter.scale(0.7, 0.46)
        if figure.posture.sprawled:
            coats = [
                (with_alpha(OFF_BLACK, 0.8), 4.4),
                (QColor(_edge(figure)), 2.4),
                (color.darker(112), 0),
            ]
        else:
            # Without a light edge, a knee cannot be mistaken for the facing arrow.
            coats = [(with_alpha(OFF_BLACK, 0.8), 2), (color.darker(150), 0)]
        for paint, extra in coats:
            for thickness, path in strokes:
                painter.strokePath(path, pen(paint, thickness + extra))
        if figure.posture.sprawled:
            rounded_rect(painter, QRectF(-11.5, 42, 23, 4), 0, color.darker(190))
        if figure.posture is Posture.FACE_UP:
            for y in (27, 34):
                disc(painter, QPointF(0, y), 1.4, _edge(figure))
            rounded_rect(painter, QRectF(-3, 41, 6, 6), 1, _edge(figure))


def _paint_health(painter: QPainter, figure: Figure) -> None:
    if figure.out:
        return
    bar = QRectF(-11, 8, 22, 4)
    rounded_rect(painter, grid.grown(bar, 1), 3, OFF_BLACK)
    full = max(figure.sheet.hp, 1)
    track = "#3a4250" if figure.hp > 0 else "#8f2418"
    gauge(painter, bar, figure.hp / full, DARK.health(figure.hp, full), track)
