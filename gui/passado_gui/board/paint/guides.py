"""Aids that are drawn only when wanted: hexes over a picture, heights, and standing places."""

from collections.abc import Collection, Iterable
from enum import Flag, auto

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from passado.geometry import Hex
from passado.model.battlefield import Battlefield
from passado.wording import signed
from passado_gui.board import grid
from passado_gui.board.paint.pens import (
    OFF_BLACK,
    OFF_WHITE,
    Drawing,
    bold,
    disc,
    pen,
    saved_state,
    with_alpha,
    write,
)
from passado_gui.board.paint.walls import cut_hexes, walls_in

_FADING = (1, 1, 0.6, 0.25)
"""The grid's strength at each distance from the hex that it is drawn around."""
_LEAST_SCALE_FOR_DOTS = 0.3


class Guides(Flag):
    NONE = 0
    HEXES = auto()
    HEIGHTS = auto()
    WALLS = auto()
    """A dot where a figure stands in a hex that a wall cuts, and bold walls over a picture."""
    ALL = HEXES | HEIGHTS | WALLS


def guides_of(field: Battlefield) -> Guides:
    """Returns the guides that have anything to show on a map."""
    hexes = Guides.HEXES if field.picture else Guides.NONE
    heights = Guides.HEIGHTS if field.elevation else Guides.NONE
    return hexes | heights | (Guides.WALLS if field.walls else Guides.NONE)


def paint_guides(
    painter: QPainter, field: Battlefield, hexes: Collection[Hex], guides: Guides
) -> None:
    guides &= guides_of(field)
    if Guides.HEXES in guides:
        _paint_hexes(painter, hexes)
    if Guides.WALLS in guides and painter.worldTransform().m11() >= _LEAST_SCALE_FOR_DOTS:
        for at in cut_hexes(walls_in(field, grid.bounds(hexes)), hexes):
            spot = grid.point(field.wall_index.stand(at))
            if grid.length(spot - grid.center(at)) > 1:
                rim = pen(with_alpha(OFF_BLACK, 0.6), 1.4)
                disc(painter, spot, 3, with_alpha(OFF_WHITE, 0.8), rim)
    if Guides.HEIGHTS in guides:
        for at in hexes:
            if _shows_height(field, at):
                _paint_height(painter, field, at)


def over(field: Battlefield, hexes: Collection[Hex], guides: Guides) -> Drawing | None:
    """Returns a drawing of the guides on some hexes, or None if there are none."""
    if not hexes or not guides & guides_of(field):
        return None
    bounds = grid.grown(grid.bounds(hexes), 8)
    return Drawing(bounds, lambda painter: paint_guides(painter, field, hexes, guides))


def around(field: Battlefield, middle: Hex, guides: Guides) -> Drawing | None:
    """Returns a drawing of a hex's height, and of a grid that fades with distance from it."""
    gridded = Guides.HEXES in guides and field.picture is not None
    raised = Guides.HEIGHTS in guides and field.height(middle) != 0
    if middle not in field or not (gridded or raised):
        return None
    near = [at for at in middle.within(len(_FADING) - 1 if gridded else 0) if at in field]

    def paint(painter: QPainter) -> None:
        with saved_state(painter):
            for distance, strength in enumerate(_FADING if gridded else ()):
                painter.setOpacity(strength)
                _paint_hexes(painter, (at for at in near if at.distance(middle) == distance))
        if raised:
            _paint_height(painter, field, middle)

    return Drawing(grid.grown(grid.bounds(near), 8), paint)


def grid_lines(hexes: Iterable[Hex]) -> list[QLineF]:
    """Returns the upper three sides of each hex. Its neighbors have the others."""
    shape = grid.hexagon(Hex(0, 0))
    upper = [QLineF(shape.at(corner), shape.at((corner + 1) % 6)) for corner in (5, 0, 1)]
    return [line.translated(middle) for middle in map(grid.center, hexes) for line in upper]


def _paint_hexes(painter: QPainter, hexes: Iterable[Hex]) -> None:
    scale, lines = painter.worldTransform().m11(), grid_lines(hexes)
    width, strength = max(1 / scale, 0.9), min(1, scale**0.5)
    # A picture may be dark anywhere, and may have a grid of its own to stand out from.
    for color, alpha, thickness in (("#1d160c", 0.3, 2.8), ("#fff8e6", 0.62, 1.1)):
        painter.setPen(pen(with_alpha(color, alpha * strength), thickness * width))
        painter.drawLines(lines)


def _paint_height(painter: QPainter, field: Battlefield, at: Hex) -> None:
    words = f"{signed(field.height(at))} ft"
    rect = grid.square(grid.center(at) + QPointF(0, 18), 44)
    write(painter, rect.translated(0.8, 0.8), words, bold(14), OFF_BLACK)
    write(painter, rect, words, bold(14), OFF_WHITE)


def _shows_height(field: Battlefield, at: Hex) -> bool:
    """Returns whether a hex's height is written on it.

    That is so at intervals and at least once on every patch, judged by the hex's neighbors alone.
    """
    if not (feet := field.height(at)):
        return False
    first = all(field.height(at.neighbor(side)) != feet for side in (0, 4, 5))
    return first or (at.q % 6 == 0 and at.r % 6 == 0)
