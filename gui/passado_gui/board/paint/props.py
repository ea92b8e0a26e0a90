"""Things that stand or lie on the ground, lit from the northwest."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPolygonF, QRadialGradient

from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado_gui.board.grid import center, grown, polar, scatter, square
from passado_gui.board.paint.pens import (
    ORIGIN,
    blank,
    disc,
    glow,
    painting,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
)

_REACH = 52
_VARIANTS = 5
_SHADOW = with_alpha("#120c04", 0.45)


def paint_prop(painter: QPainter, terrain: Terrain, at: Hex, scale: float) -> None:
    sprite = _sprite(terrain, int(scatter(*at, 3) * _VARIANTS), math.ceil(2 * _REACH * scale))
    painter.drawImage(square(center(at), _REACH), sprite)


@lru_cache(maxsize=64)
def _sprite(terrain: Terrain, variant: int, pixels: int) -> QImage:
    image = blank(pixels, pixels)
    with painting(image) as painter:
        painter.scale(pixels / 2 / _REACH, pixels / 2 / _REACH)
        painter.translate(_REACH, _REACH)
        PROPS[terrain](painter, Random(variant))
    return image


def _lit(middle: QPointF, radius: float, light: str | QColor, dark: str | QColor) -> QBrush:
    shade = QRadialGradient(middle - QPointF(radius, radius) * 0.4, radius * 1.6)
    shade.setColorAt(0, QColor(light))
    shade.setColorAt(1, QColor(dark))
    return QBrush(shade)


def _pillar(painter: QPainter, _: Random) -> None:
    glow(painter, QPointF(7, 8), 35, _SHADOW)
    disc(painter, ORIGIN, 27, _lit(ORIGIN, 27, "#b9b4a8", "#6d6a64"), pen("#3a3835", 1.3))
    glow(painter, QPointF(3, 3), 24, _SHADOW, 0.75)
    for flute in range(16):
        disc(painter, polar(22.5 * flute, 17.5), 3.8, "#a9a497", pen("#5a5750", 0.9))
    disc(painter, ORIGIN, 18, _lit(ORIGIN, 18, "#f1ede1", "#a5a094"))
    disc(painter, ORIGIN, 12.5, None, pen(with_alpha("#5a5750", 0.35), 1))


def _tree(painter: QPainter, rng: Random) -> None:
    glow(painter, QPointF(8, 9), 42, _SHADOW)
    leaf = QColor.fromHsv(rng.randint(84, 106), 128, 104)
    for ring, count, size, light in ((23, 11, 12, 82), (14, 7, 12, 108), (5, 3, 10, 134)):
        turn = rng.uniform(0, 360)
        lift = QPointF(-1, -1) * (23 - ring) / 5
        boughs = [
            (lift + polar(turn + 360 * n / count, ring + rng.uniform(-2, 2)), rng.uniform(-2, 1))
            for n in range(count)
        ]
        for middle, extra in boughs:
            disc(
                painter, middle + QPointF(0.6, 0.9), size + extra + 1.2, with_alpha("#14260f", 0.55)
            )
        for middle, extra in boughs:
            shade = _lit(middle, size, leaf.lighter(light + 24), leaf.lighter(light - 14))
            disc(painter, middle, size + extra, shade)
    for _ in range(60):
        fleck = polar(rng.uniform(0, 360), 30 * math.sqrt(rng.random())) - QPointF(1, 1)
        disc(painter, fleck, rng.uniform(0.7, 1.6), with_alpha("#cfe39a", 0.25))


def _barrel(painter: QPainter, rng: Random) -> None:
    glow(painter, QPointF(5, 6), 30, _SHADOW)
    disc(painter, ORIGIN, 24, _lit(ORIGIN, 24, "#a8743f", "#54341a"), pen("#2c1c0e", 1.3))
    painter.setPen(pen(with_alpha("#2c1c0e", 0.6), 0.8))
    painter.drawLines([QLineF(polar(20 * n, 18), polar(20 * n, 24)) for n in range(18)])
    disc(painter, ORIGIN, 18.5, _lit(ORIGIN, 18, "#c4935a", "#8a5c30"), pen("#33353a", 3.2))
    disc(painter, QPointF(-0.4, -0.4), 19, None, pen("#8b8f98", 0.8))
    painter.rotate(rng.uniform(0, 180))
    painter.setPen(pen(with_alpha("#3f2711", 0.6), 0.9))
    for x in (-10, -3.4, 3.4, 10):
        half = math.sqrt(17**2 - x**2)
        painter.drawLine(QLineF(x, -half, x, half))
    disc(painter, QPointF(0, 9), 2.2, "#4a2e15")


def _crate(painter: QPainter, rng: Random) -> None:
    turn = rng.uniform(-16, 16) + rng.choice((0, 90))
    with saved_state(painter):
        painter.translate(4, 5)
        painter.rotate(turn)
        for spread in (21, 22.5, 24, 25.5):
            rounded_rect(painter, square(ORIGIN, spread), spread - 19, with_alpha(_SHADOW, 0.14))
    painter.rotate(turn)
    seam = pen("#4a3015", 0.9)
    rounded_rect(painter, square(ORIGIN, 22), 1.5, "#c29658", pen("#33200d", 1.3))
    for plank in range(4):
        wood = QColor("#9f733f").lighter(rng.randint(92, 108))
        rounded_rect(painter, QRectF(-16 + 8 * plank, -16, 8, 32), 0, wood, seam)
    for corner in (45, 135, 225, 315):
        disc(painter, polar(corner, 26.8), 1.1, "#3a3a3e")
    painter.rotate(45)
    rounded_rect(painter, QRectF(-3.2, -22, 6.4, 44), 1, "#c29658", seam)


def _table(painter: QPainter, rng: Random) -> None:
    """Draws a table that fills its hex from north to south, so that several make a long table."""
    for spread in (0, 2, 4):
        rounded_rect(painter, grown(QRectF(-18, -26, 44, 62), spread), 4, with_alpha(_SHADOW, 0.16))
    rounded_rect(painter, QRectF(-23, -31.5, 46, 63), 2, "#6f4722", pen("#2c1c0e", 1.3))
    for plank in range(4):
        wood = QColor("#a8763f").lighter(rng.randint(92, 108))
        rounded_rect(painter, QRectF(-22 + 11 * plank, -30.5, 11, 61), 1, wood, pen("#5a3a1a", 0.8))
    plate = QPointF(rng.uniform(-9, 9), rng.uniform(-18, 0))
    disc(painter, plate, 6.5, "#d8d5cc", pen("#6d6a64", 0.8))
    disc(painter, plate, 4, None, pen("#a9a497", 0.7))
    disc(painter, QPointF(rng.uniform(-12, 12), 16), 3, "#4a2e15", pen("#b9c0c9", 1.4))


def _boulder(painter: QPainter, rng: Random) -> None:
    glow(painter, QPointF(6, 7), 35, _SHADOW)
    turn = rng.uniform(0, 40)
    rim = [polar(turn + 40 * n + rng.uniform(-9, 9), rng.uniform(24, 30)) for n in range(9)]
    crown = [point * rng.uniform(0.45, 0.62) - QPointF(3, 3) for point in rim]
    painter.setPen(pen("#34322f", 2.6))
    painter.drawPolygon(QPolygonF(rim))
    for n in range(9):
        away = rim[n - 1] + rim[n]
        facet = QColor("#85827b").lighter(round(100 - 0.5 * (away.x() + away.y())))
        painter.setPen(pen(facet, 0.6))
        painter.setBrush(facet)
        painter.drawPolygon(QPolygonF([rim[n - 1], rim[n], crown[n], crown[n - 1]]))
    painter.setBrush(_lit(ORIGIN, 18, "#bab6ac", "#8f8c84"))
    painter.drawPolygon(QPolygonF(crown))


def _ladder(painter: QPainter, _: Random) -> None:
    rails = [QLineF(x, -25, x, 25) for x in (-11, 11)]
    lines = [*(QLineF(-11, y, 11, y) for y in range(-18, 19, 9)), *rails]
    for shift, color, width in ((3, _SHADOW, 5), (0, "#3a2512", 5.5), (0, "#c4935a", 3.2)):
        painter.setPen(pen(color, width))
        painter.drawLines([line.translated(shift, shift) for line in lines])


def _banister(painter: QPainter, _: Random) -> None:
    rail = QLineF(0, -31.5, 0, 31.5)
    for shift, color, width in ((3, _SHADOW, 7), (0, "#33200d", 8), (0, "#a8763f", 5.4)):
        painter.setPen(pen(color, width))
        painter.drawLine(rail.translated(shift, 0))
    disc(painter, ORIGIN, 6, _lit(ORIGIN, 6, "#d2a468", "#6f4722"), pen("#33200d", 1.2))


def _rope(painter: QPainter, _: Random) -> None:
    glow(painter, QPointF(4, 5), 20, _SHADOW)
    coil = QPolygonF([polar(15 * n, 2 + n * 0.19) for n in range(76)] + [polar(55, 28)])
    for color, width, dashes in (
        ("#3a2512", 5.4, ()),
        ("#d8bd85", 3.6, ()),
        ("#8d6f3c", 3, (0.2, 1.4)),
    ):
        painter.setPen(pen(color, width, dashes))
        painter.drawPolyline(coil)


def _chandelier(painter: QPainter, _: Random) -> None:
    glow(painter, ORIGIN, 50, with_alpha("#ffd978", 0.45))
    disc(painter, QPointF(8, 9), 24, None, pen(with_alpha(_SHADOW, 0.25), 5))
    for color, width in (("#2c1c0e", 5.4), ("#b8913a", 3)):
        disc(painter, ORIGIN, 24, None, pen(color, width))
        painter.drawLines([QLineF(ORIGIN, polar(90 * n + 45, 24)) for n in range(4)])
    for candle in range(8):
        disc(painter, polar(45 * candle, 24), 4.2, "#f6efd9", pen("#6b5420", 0.9))
        disc(painter, polar(45 * candle, 24), 1.9, "#ff9f1c")


PROPS: dict[Terrain, Callable[[QPainter, Random], None]] = {
    Terrain.BANISTER: _banister,
    Terrain.ROPE: _rope,
    Terrain.LADDER: _ladder,
    Terrain.TABLE: _table,
    Terrain.BOULDER: _boulder,
    Terrain.BARREL: _barrel,
    Terrain.CRATE: _crate,
    Terrain.PILLAR: _pillar,
    Terrain.TREE: _tree,
    Terrain.CHANDELIER: _chandelier,
}
"""The painter of each prop, in drawing order: the tallest last."""
