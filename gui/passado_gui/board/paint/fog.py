"""Draws the fog: black over what is unknown, dim over what is remembered, and soft at its edges."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from passado.model.region import COLUMNS, FIRST, STRIDE, Fog, Region
from passado.model.state import State
from passado.model.walls import Wall
from passado.player_view.field_of_view import cells_at, flags, points_along
from passado.player_view.picture_mask import behind_walls
from passado_gui.board import grid
from passado_gui.board.paint.pens import Drawing, saved_state, with_alpha

FOG_COLOR = "#0c0e14"
_REMEMBERED = 0.58
_EVERYWHERE = grid.square(grid.point((0, 0)), 5_000 * grid.YARD)
_MARGIN = 4
"""The width in hexes of solid fog round the image, for its edges to fade into."""
_DEEPEST_CUT = 0.6
"""The farthest that any hex reaches past a wall, in yards."""
_MOST_PIXELS = 450_000
_THICK, _CLEAR = 0.14, 0.58
"""The shares of nearby ground in view at which fog is solid and clear.

They are set so that a wall at the edge of the view shows.
"""

_Shades = NDArray[np.float32]


def fog_drawing(shown: State, thickness: float = 1) -> Drawing:
    """Returns a drawing of the fog in the players' state. The GM's has a `thickness` below 1."""
    fog, walls = shown.fog or Fog(), shown.battlefield.walls.values()
    image, rect = _picture(fog, [wall for wall in walls if wall.tall], thickness)
    around = QPainterPath()
    around.addRect(_EVERYWHERE)
    around.addRect(rect)

    behind = QPainterPath()
    behind.setFillRule(Qt.FillRule.WindingFill)
    if shown.battlefield.picture and thickness == 1:
        for outline in behind_walls(shown.battlefield, fog):
            behind.addPolygon(QPolygonF([grid.point(corner) for corner in outline]))

    def paint(painter: QPainter) -> None:
        with saved_state(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if thickness < 1:
                painter.fillPath(around, with_alpha(FOG_COLOR, thickness))
            else:
                # The fill overlaps the image, since a one-pixel seam would show what is under it.
                lapped = QPainterPath()
                lapped.addRect(_EVERYWHERE)
                lapped.addRect(grid.grown(rect, -grid.YARD) if fog.known else QRectF())
                painter.fillPath(lapped, QColor(FOG_COLOR))
            painter.drawImage(rect, image)
            painter.fillPath(behind, QColor(FOG_COLOR))

    return Drawing(_EVERYWHERE, paint)


def _places(region: Region) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Returns the centers of a region's hexes: x in columns, and y in half yards."""
    column, row = np.nonzero(flags(region).reshape(COLUMNS, STRIDE))
    q = column + FIRST.q
    return q, 2 * (row + FIRST.r) + q


def _picture(fog: Fog, walls: list[Wall], thickness: float) -> tuple[QImage, QRectF]:
    if not fog.known:
        return QImage(), QRectF()
    xs, ys = _places(fog.known)
    left, top = int(xs.min()) - _MARGIN, int(ys.min()) - 2 * _MARGIN
    wide, tall = int(xs.max()) + _MARGIN + 1 - left, int(ys.max()) + 2 * _MARGIN - top
    fine = max(1, min(6, int(math.sqrt(_MOST_PIXELS / (2 * wide * tall)))))

    pixel = np.array([grid.COLUMN / grid.YARD, 1]) / (2 * fine)
    corner = np.array([(left - 0.5) * grid.COLUMN / grid.YARD, top / 2])
    _, dots, aside = points_along(walls, 0.6 * pixel[0])
    sides = [cells_at(dots + way * _DEEPEST_CUT * aside) for way in (1, -1)]

    def square_off(soft: _Shades, region: Region) -> None:
        """Makes the fog's edge follow each wall that stops the view, instead of the hexes."""
        marked = flags(region)
        parted = marked[sides[0]] != marked[sides[1]]
        for way, side in zip((1, -1), sides, strict=True):
            for depth in np.arange(0, _DEEPEST_CUT, 0.6 * pixel[0]):
                x, y = ((dots[parted] + way * depth * aside[parted] - corner) / pixel).astype(int).T
                soft[y.clip(0, len(soft) - 1), x.clip(0, soft.shape[1] - 1)] = marked[side[parted]]

    def light(region: Region) -> _Shades:
        bricks = np.zeros((tall, wide), np.float32)
        x, y = _places(region)
        bricks[y - top - 1, x - left] = bricks[y - top, x - left] = 1
        soft = bricks.repeat(fine, axis=0).repeat(2 * fine, axis=1)
        square_off(soft, region)
        for axis in (0, 1, 0, 1):
            soft = _blurred(soft, fine, axis)
        share = np.clip((soft - _THICK) / (_CLEAR - _THICK), 0, 1)
        eased: _Shades = share * share * (3 - 2 * share)
        return eased

    in_sight = light(fog.in_sight)
    known = in_sight if fog.known == fog.in_sight else light(fog.known)
    depth = (1 - known * (1 - _REMEMBERED) - in_sight * _REMEMBERED) * (255 * thickness) + 0.5
    levels = np.ascontiguousarray(np.clip(depth, 0, 255), np.uint8)
    height, width = levels.shape
    image = QImage(levels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([with_alpha(FOG_COLOR, level / 255).rgba() for level in range(256)])
    rect = QRectF(
        (left - 0.5) * grid.COLUMN, top * grid.YARD / 2, wide * grid.COLUMN, tall * grid.YARD / 2
    )
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied), rect


def _blurred(shades: _Shades, reach: int, axis: int) -> _Shades:
    """Returns a box blur along one axis.

    It wraps round, which is harmless as the margin is dark.
    """
    total = shades.copy()
    for step in range(1, reach + 1):
        total += np.roll(shades, step, axis)
        total += np.roll(shades, -step, axis)
    total /= 2 * reach + 1
    return total
