"""The round marker that stands for a figure, and small pictures for lists and buttons."""

import math
from collections.abc import Callable
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
    QTransform,
)

from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.figure import SIDES
from passado.model.walls import Wall, WallKind
from passado.views.looks import Look
from passado_gui.board import grid
from passado_gui.board.paint.drawings import cloth, drawing_for, paint_drawing, tint
from passado_gui.board.paint.letter_token import is_letter_token
from passado_gui.board.paint.pens import (
    OFF_BLACK,
    OFF_WHITE,
    ORIGIN,
    RED,
    blank,
    disc,
    painting,
    pen,
    rounded_rect,
    with_alpha,
)
from passado_gui.board.paint.props import PROPS
from passado_gui.board.paint.terrain import terrain_image
from passado_gui.board.paint.textures import COLORS
from passado_gui.board.paint.walls import paint_walls
from passado_gui.widgets.image_decoding import decoded
from passado_gui.widgets.theme import side_color

TOKEN_RADIUS = 22.0
_FACE_RADIUS = 16.5
_PORTRAIT_PIXELS = 256
_PERSON_SCALE, _CREATURE_SCALE = 0.72, 0.46
_WEAPON_ROOM = 7
"""How far a person is drawn behind the middle of a small token, so that its weapon fits."""


def _polygon(corners: int, angle: float) -> float:
    """Returns the radius of a regular polygon at an angle, if its sides are 1 from its center."""
    sector = math.tau / corners
    return 1 / math.cos((angle + sector / 2) % sector - sector / 2)


# Each side's radius at an angle, so that sides can be told apart without their colors.
_RIMS: tuple[Callable[[float], float], ...] = (
    lambda _: 1,
    lambda angle: 0.92 + 0.15 * abs(angle * 18 / math.tau % 1 * 2 - 1),
    lambda angle: min(0.9 * _polygon(4, angle), 1.14),
    lambda angle: 0.86 + 0.2 * abs(math.cos(3 * angle)),
    lambda angle: 0.94 * _polygon(6, angle),
    lambda angle: 0.97 + max(-0.075, min(0.075, 0.3 * math.cos(6 * angle))),
)


@cache
def rim(side: str) -> QPainterPath:
    """Returns the outline of a side's tokens, facing north."""
    radius = _RIMS[SIDES.index(side) if side in SIDES else -1]
    points = [
        grid.polar(step * 2.5, TOKEN_RADIUS * radius(math.radians(step * 2.5)))
        for step in range(144)
    ]
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


def paint_rim(painter: QPainter, shape: QPainterPath, color: QColor, edge: str = OFF_WHITE) -> None:
    shade = QLinearGradient(-14, -20, 14, 20)
    shade.setColorAt(0, color.lighter(116))
    shade.setColorAt(1, color.darker(122))
    painter.strokePath(shape, pen(with_alpha(OFF_BLACK, 0.8), 3.6))
    painter.fillPath(shape, QBrush(shade))
    painter.strokePath(shape, pen(edge, 1.4))


def has_picture(portrait: str) -> bool:
    """Returns whether there is a portrait that can be shown."""
    return _portrait(portrait) is not None


def paint_portrait(painter: QPainter, color: QColor, portrait: str) -> None:
    """Draws a portrait in a disc of a side's color, which is bare if it cannot be read."""
    disc(painter, ORIGIN, _FACE_RADIUS, color.darker(142))
    if (picture := _portrait(portrait)) is None:
        return
    brush = QBrush(picture)
    scale = 2 * _FACE_RADIUS / picture.width()
    brush.setTransform(QTransform(scale, 0, 0, scale, -_FACE_RADIUS, -_FACE_RADIUS))
    disc(painter, ORIGIN, _FACE_RADIUS, brush, pen(with_alpha(OFF_BLACK, 0.7), 1))


@lru_cache(maxsize=256)
def _portrait(encoded: str) -> QImage | None:
    """Returns the square in the middle of a picture, or None if it is unreadable or a stand-in."""
    if not encoded:
        return None
    data = QByteArray.fromBase64(encoded.encode("ascii", "ignore"))
    image = decoded(bytes(data.data()), (2 * _PORTRAIT_PIXELS) ** 2)
    if image.isNull() or is_letter_token(image):
        return None
    side = min(image.width(), image.height())
    # Faces are near the top of a tall picture.
    image = image.copy((image.width() - side) // 2, (image.height() - side) // 6, side, side)
    return image.scaled(
        _PORTRAIT_PIXELS, _PORTRAIT_PIXELS, mode=Qt.TransformationMode.SmoothTransformation
    )


@lru_cache(maxsize=256)
def token_pixmap(
    look: Look, side: str, portrait: str, size: int, device_pixel_ratio: float = 1
) -> QPixmap:
    """Returns a side's rim around a portrait or, if there is none, a drawing."""
    pixels = round(size * device_pixel_ratio)
    # Drawn large and reduced, or a portrait would lose most of its pixels unblended.
    image = blank(3 * pixels, 3 * pixels)
    with painting(image) as painter:
        painter.translate(image.width() / 2, image.height() / 2)
        scale = image.width() / (2 * TOKEN_RADIUS + 7)
        painter.scale(scale, scale)
        paint_rim(painter, rim(side), color := side_color(side))
        if has_picture(portrait):
            paint_portrait(painter, color, portrait)
        else:
            disc(painter, ORIGIN, _FACE_RADIUS + 1, tint(color))
            scale = _PERSON_SCALE if look.person else _CREATURE_SCALE
            painter.scale(scale, scale)
            painter.translate(0, _WEAPON_ROOM if look.person else 0)
            paint_drawing(painter, drawing_for(look, cloth(color)))
    image = image.scaled(pixels, pixels, mode=Qt.TransformationMode.SmoothTransformation)
    return _pixmap(image, device_pixel_ratio)


def terrain_swatch(terrain: Terrain, size: int, device_pixel_ratio: float = 1) -> QPixmap:
    """Returns a picture of one hex of a terrain, as the map draws it."""
    pixels = round(size * device_pixel_ratio)
    middle = Hex(0, 0)
    area = grid.square(ORIGIN, grid.RADIUS + 2)
    scale = pixels / area.width()
    alone = terrain in PROPS or terrain in (Terrain.WALL, Terrain.PIT)
    field = Battlefield(terrain=dict.fromkeys(middle.within(0 if alone else 2), terrain))
    image = blank(pixels, pixels)
    with painting(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-area.topLeft())
        brush = QBrush(terrain_image(field, area, scale))
        brush.setTransform(QTransform(1 / scale, 0, 0, 1 / scale, area.x(), area.y()))
        painter.setBrush(brush)
        painter.setPen(pen(with_alpha(OFF_BLACK, 0.6), 2))
        painter.drawPolygon(grid.hexagon(middle))
    return _pixmap(image, device_pixel_ratio)


def wall_swatch(kind: WallKind | None, device_pixel_ratio: float = 1) -> QPixmap:
    """Returns a picture of a short piece of wall, crossed out if `kind` is None."""
    image = blank(round(44 * device_pixel_ratio), round(22 * device_pixel_ratio))
    with painting(image) as painter:
        painter.scale(device_pixel_ratio, device_pixel_ratio)
        rounded_rect(painter, QRectF(0, 0, 44, 22), 4, COLORS[Terrain.OPEN])
        painter.translate(22, 10.5)
        painter.scale(0.55, 0.55)
        paint_walls(painter, [Wall(a=(-0.42, 0), b=(0.42, 0), kind=kind or WallKind.WALL)])
        painter.setPen(pen(RED, 4.5))
        if kind is None:
            for way in (-11, 11):
                painter.drawLine(QPointF(-11, way), QPointF(11, -way))
    return _pixmap(image, device_pixel_ratio)


def _pixmap(image: QImage, device_pixel_ratio: float) -> QPixmap:
    pixmap = QPixmap.fromImage(image)
    pixmap.setDevicePixelRatio(device_pixel_ratio)
    return pixmap
