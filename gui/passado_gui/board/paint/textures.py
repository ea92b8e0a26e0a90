"""Seamless pictures of each kind of ground, drawn at whatever sharpness is wanted."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import (
    QBrush,
    QColor,
    QImage,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPolygonF,
    QTransform,
)

from passado.model.battlefield import Terrain
from passado_gui.board.grid import polar
from passado_gui.board.paint.pens import (
    NO_BRUSH,
    NO_PEN,
    blank,
    glow,
    painting,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
)

_SIDE = 384
_TILE = QRectF(0, 0, _SIDE, _SIDE)

COLORS = {
    Terrain.OPEN: "#bba682",
    Terrain.FLAGSTONES: "#a7a49b",
    Terrain.GRASS: "#7d9857",
    Terrain.ROUGH: "#9c8767",
    Terrain.MUD: "#71573d",
    Terrain.SAND: "#dcc88f",
    Terrain.SNOW: "#e4e9ee",
    Terrain.ICE: "#b5d6e3",
    Terrain.STAIRS: "#b5afa1",
    Terrain.SHALLOWS: "#6aa7ac",
    Terrain.DEEP_WATER: "#2f6689",
    Terrain.PIT: "#17130f",
    Terrain.WALL: "#4b4a4e",
    Terrain.ROCK: "#4f4942",
    Terrain.BANISTER: "#b5afa1",
    Terrain.ROPE: "#c9ad74",
    Terrain.CHANDELIER: "#d9b44a",
    Terrain.LADDER: "#b98a4e",
    Terrain.TABLE: "#96683a",
    Terrain.BOULDER: "#8d8a83",
    Terrain.PILLAR: "#cfcabd",
    Terrain.TREE: "#3f6b39",
    Terrain.BARREL: "#8d5f34",
    Terrain.CRATE: "#b0834a",
}
"""The flat color of each terrain, as seen from far away."""

FLOORS = (
    Terrain.OPEN,
    Terrain.FLAGSTONES,
    Terrain.GRASS,
    Terrain.ROUGH,
    Terrain.MUD,
    Terrain.SAND,
    Terrain.SNOW,
    Terrain.ICE,
    Terrain.SHALLOWS,
)
"""The terrains that a prop or a wall can be drawn standing on."""


def texture(terrain: Terrain, scale: float) -> QBrush:
    """Returns a brush in scene units, sharp at `scale` pixels to the unit."""
    sharpness = min(4.0, 2.0 ** math.ceil(math.log2(scale)))
    image = _picture(terrain, max(sharpness, 0.125))
    return _stretched(image, _SIDE / image.width())


def texture_steps(terrains: Iterable[Terrain], scale: float) -> Iterator[None]:
    """Draws and caches the texture of one terrain at each step."""
    for terrain in _DETAILS.keys() & terrains:
        texture(terrain, scale)
        yield


def clouds(cell: float, cells: int) -> QBrush:
    """Returns a brush of soft patches of light and dark, each about `cell` across."""
    return _stretched(_noise(cells), cell)


def _stretched(image: QImage, factor: float) -> QBrush:
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(factor, factor))
    return brush


@cache
def _noise(cells: int) -> QImage:
    rng = Random(cells)
    levels = rng.randbytes(cells * cells)
    image = QImage(levels, cells, cells, cells, QImage.Format.Format_Indexed8)
    image.setColorTable(_noise_colors())
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


@cache
def _noise_colors() -> list[int]:
    """Returns 256 colors that run from opaque dark, through clear, to opaque light."""
    levels = (index / 127.5 - 1 for index in range(256))
    return [
        with_alpha("#fff6dc" if level > 0 else "#1c1408", abs(level)).rgba() for level in levels
    ]


@lru_cache(maxsize=24)
def _picture(terrain: Terrain, sharpness: float) -> QImage:
    pixels = round(_SIDE * sharpness)
    image = blank(pixels, pixels)
    image.fill(QColor(COLORS[terrain]))
    with painting(image) as painter:
        painter.scale(sharpness, sharpness)
        _DETAILS[terrain](painter, Random(terrain.value))
    return image


def _mottle(painter: QPainter, strength: float) -> None:
    for cells, share in ((9, 0.8), (23, 0.7), (57, 0.6)):
        painter.setOpacity(strength * share)
        painter.fillRect(_TILE, clouds(_SIDE / cells, cells))
    painter.setOpacity(strength * 0.8)
    painter.fillRect(_TILE, clouds(_SIDE / 256, 64))
    painter.setOpacity(1)


def _spots(rng: Random, count: int, reach: float) -> Iterator[tuple[QPointF, Random]]:
    """Yields random places for marks, each with its own random generator.

    A mark that crosses an edge is repeated at the opposite edge with the same seed, so that the
    texture tiles.
    """
    for _ in range(count):
        x, y, seed = rng.uniform(0, _SIDE), rng.uniform(0, _SIDE), rng.random()
        for left in (x - _SIDE, x, x + _SIDE):
            for top in (y - _SIDE, y, y + _SIDE):
                if -reach < left < _SIDE + reach and -reach < top < _SIDE + reach:
                    yield QPointF(left, top), Random(seed)


def _stones(painter: QPainter, rng: Random, count: int, size: float, color: str) -> None:
    painter.setPen(NO_PEN)
    shadow = QBrush(with_alpha("#241a0e", 0.32))
    shapes = [_stone_shape(rng) for _ in range(16)]
    tints = [QColor(color).lighter(percent) for percent in range(88, 113, 3)]
    faces = [(QBrush(tint), QBrush(tint.lighter(113))) for tint in tints]
    for at, own in _spots(rng, count, 2 * size):
        radius, shape, (side, top) = (
            size * own.uniform(0.45, 1),
            own.choice(shapes),
            own.choice(faces),
        )
        with saved_state(painter):
            painter.translate(at)
            painter.scale(radius, radius)
            for polygon, fill in zip(shape, (shadow, side, top), strict=True):
                painter.setBrush(fill)
                painter.drawPolygon(polygon)


def _stone_shape(rng: Random) -> list[QPolygonF]:
    """Returns the shadow, the side and the top of an uneven stone, about 1 in radius."""
    turn = rng.uniform(0, 60)
    points = [polar(turn + 60 * n, rng.uniform(0.7, 1.15)) for n in range(6)]
    return [
        QPolygonF([QPointF(shift, shift) + point * shrink for point in points])
        for shift, shrink in ((0.3, 1.08), (0, 1), (-0.2, 0.62))
    ]


def _tufts(painter: QPainter, rng: Random, count: int, color: QColor) -> None:
    painter.setPen(pen(color, 1))
    for at, own in _spots(rng, count, 10):
        for blade in (-1, 0, 1):
            root = at + QPointF(blade * 1.4, 0)
            lean = blade * 26 + own.uniform(-12, 12)
            painter.drawLine(root, root + polar(lean, own.uniform(3, 6.5)))


def _ripples(painter: QPainter, rng: Random, count: int, color: QColor) -> None:
    painter.setPen(pen(color, 1.2))
    painter.setBrush(NO_BRUSH)
    for at, own in _spots(rng, count, 36):
        span = own.uniform(7, 15)
        wave = QPainterPath(at)
        wave.quadTo(at + QPointF(span / 2, 3.4), at + QPointF(span, 0))
        wave.quadTo(at + QPointF(span * 1.5, 3.4), at + QPointF(2 * span, 0))
        painter.drawPath(wave)


def _courses(painter: QPainter, rng: Random, color: str, height: int, joint: int) -> None:
    """Draws rows of stone blocks. `joint` is how much darker the mortar is, in percent."""
    painter.fillRect(_TILE, QColor(color).darker(100 + joint))
    for top in range(0, _SIDE, height):
        count = round(_SIDE / height / 1.45)
        start = rng.uniform(0, _SIDE / count)
        cuts = [start + (n + rng.uniform(-0.25, 0.25)) * _SIDE / count for n in range(count)]
        for left, right in zip(cuts, [*cuts[1:], cuts[0] + _SIDE], strict=True):
            stone = QColor(color).lighter(rng.randint(96, 104))
            for shift in (-_SIDE, 0, _SIDE):
                rect = QRectF(left + shift + 0.6, top + 0.6, right - left - 1.2, height - 1.2)
                rounded_rect(painter, rect, 2.5, stone.lighter(107))
                rounded_rect(painter, rect.adjusted(0.9, 0.9, 0, 0), 2.5, stone)


def _earth(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.06)
    _stones(painter, rng, 46, 1.9, "#b9a98c")
    _tufts(painter, rng, 9, with_alpha("#6f7442", 0.5))


def _flagstones(painter: QPainter, rng: Random) -> None:
    _courses(painter, rng, COLORS[Terrain.FLAGSTONES], 24, 10)
    _mottle(painter, 0.055)


def _grass(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.085)
    _tufts(painter, rng, 230, with_alpha("#486a33", 0.5))
    _tufts(painter, rng, 150, with_alpha("#b4c87d", 0.5))
    for at, own in _spots(rng, 16, 3):
        glow(painter, at, 1.7, QColor(own.choice(("#f3efd6", "#ecd36c"))))


def _rubble(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.12)
    _stones(painter, rng, 90, 2.8, "#a3977f")
    _stones(painter, rng, 150, 7.5, "#9d968a")


def _mud(painter: QPainter, rng: Random) -> None:
    for at, own in _spots(rng, 80, 24):
        glow(painter, at, own.uniform(8, 22), with_alpha("#3d2b1a", 0.35), 0.3)
    _mottle(painter, 0.08)
    for at, own in _spots(rng, 60, 14):
        width = own.uniform(4, 11)
        painter.setPen(NO_PEN)
        for drop, fill in ((1, with_alpha("#c0a681", 0.4)), (0, QColor("#54412f"))):
            painter.setBrush(fill)
            painter.drawEllipse(at + QPointF(0, drop), width, width * 0.45)


def _drifts(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.04)
    for at, own in _spots(rng, 70, 24):
        glow(painter, at, own.uniform(10, 22), with_alpha("#ffffff", 0.22), 0.3)


def _ice(painter: QPainter, rng: Random) -> None:
    _drifts(painter, rng)
    painter.setPen(pen(with_alpha("#ffffff", 0.7), 0.9))
    for at, own in _spots(rng, 60, 24):
        painter.drawLine(at, at + QPointF(own.uniform(-22, 22), own.uniform(-22, 22)))


def _steps(painter: QPainter, rng: Random) -> None:
    for top in range(0, _SIDE, 16):
        tread = QColor(COLORS[Terrain.STAIRS]).lighter(rng.randint(97, 103))
        shade = QLinearGradient(0, top, 0, top + 16)
        for share, light in ((0, 52), (0.14, 76), (0.5, 100), (0.88, 104), (1, 120)):
            shade.setColorAt(share, tread.lighter(light))
        painter.fillRect(QRectF(0, top, _SIDE, 16), shade)
    _mottle(painter, 0.05)


def _shallows(painter: QPainter, rng: Random) -> None:
    _stones(painter, rng, 70, 4, "#8fa99c")
    painter.fillRect(_TILE, with_alpha(COLORS[Terrain.SHALLOWS], 0.6))
    _mottle(painter, 0.045)
    _ripples(painter, rng, 60, with_alpha("#e6fbf7", 0.42))


def _deeps(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.035)
    _ripples(painter, rng, 50, with_alpha("#173e5c", 0.5))
    _ripples(painter, rng, 46, with_alpha("#a5d3e6", 0.32))


def _masonry(painter: QPainter, rng: Random) -> None:
    _courses(painter, rng, COLORS[Terrain.WALL], 16, 34)
    _mottle(painter, 0.045)


def _bedrock(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.1)
    _stones(painter, rng, 150, 20, "#544e46")
    _stones(painter, rng, 120, 5, "#5d574e")
    _mottle(painter, 0.05)


def _depths(painter: QPainter, rng: Random) -> None:
    _mottle(painter, 0.02)


_DETAILS: dict[Terrain, Callable[[QPainter, Random], None]] = {
    Terrain.OPEN: _earth,
    Terrain.FLAGSTONES: _flagstones,
    Terrain.GRASS: _grass,
    Terrain.ROUGH: _rubble,
    Terrain.MUD: _mud,
    Terrain.SAND: _drifts,
    Terrain.SNOW: _drifts,
    Terrain.ICE: _ice,
    Terrain.STAIRS: _steps,
    Terrain.SHALLOWS: _shallows,
    Terrain.DEEP_WATER: _deeps,
    Terrain.PIT: _depths,
    Terrain.WALL: _masonry,
    Terrain.ROCK: _bedrock,
}
