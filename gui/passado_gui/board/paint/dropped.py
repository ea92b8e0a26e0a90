"""Weapons that lie on the ground."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from passado.armory.appearance import weapon_drawing
from passado.model.battlefield import Dropped
from passado.model.sheet import Weapon
from passado.model.state import State
from passado_gui.board.grid import center, polar, scatter
from passado_gui.board.paint.pens import (
    NO_BRUSH,
    OFF_BLACK,
    OFF_WHITE,
    ORIGIN,
    disc,
    glow,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
)

_SHADOW = with_alpha("#120c04", 0.45)
_STEEL, _WOOD = "#e9eef4", "#9a6a38"


def paint_dropped(painter: QPainter, state: State) -> None:
    for count, dropped in enumerate(state.dropped):
        with saved_state(painter):
            # Drawn near the hex's edge, so that it shows beside whoever stands there.
            angle = 360 * scatter(*dropped.hex, 5) + 137 * _earlier(state.dropped[:count], dropped)
            painter.translate(center(dropped.hex) + polar(angle, 29))
            painter.rotate(angle + 80)
            weapon = state[dropped.owner].sheet.weapon(dropped.weapon)
            _painter_for(weapon)(painter)


def _earlier(others: Iterable[Dropped], dropped: Dropped) -> int:
    return sum(other.hex == dropped.hex for other in others)


def _painter_for(weapon: Weapon) -> Callable[[QPainter], None]:
    if any(mode.missile.fuse for mode in weapon.modes):
        return _grenade
    return _BY_DRAWING.get(weapon_drawing(weapon), _sword)


def _grenade(painter: QPainter) -> None:
    rounded_rect(painter, QRectF(-2.5, -12, 5, 7), 1, _STEEL, pen(OFF_BLACK, 1))
    disc(painter, ORIGIN, 8, "#4d5a2e", pen(OFF_BLACK, 1.5))


def _haft(painter: QPainter, length: float) -> None:
    rounded_rect(painter, QRectF(-1.7, -length / 2, 3.4, length), 1.5, _WOOD, pen(OFF_BLACK, 1))


def _head(painter: QPainter, *corners: tuple[float, float]) -> None:
    painter.setPen(pen(OFF_BLACK, 1))
    painter.setBrush(QColor(_STEEL))
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


def _stick(painter: QPainter) -> None:
    _haft(painter, 36)


def _axe(painter: QPainter) -> None:
    _haft(painter, 40)
    _head(painter, (-3, -17), (3, -17), (11, -21), (13, -13), (11, -5), (3, -10), (-3, -10))


def _spear(painter: QPainter) -> None:
    _haft(painter, 50)
    _head(painter, (0, -33), (3.6, -23), (0, -19), (-3.6, -23))


def _gun(painter: QPainter) -> None:
    rounded_rect(painter, QRectF(-1.6, -22, 3.2, 28), 1, "#aab2bd", pen(OFF_BLACK, 1))
    rounded_rect(painter, QRectF(-2.8, 0, 6, 19), 2.4, _WOOD, pen(OFF_BLACK, 1))


def _bow(painter: QPainter) -> None:
    stave = QPainterPath(QPointF(4, -22))
    stave.quadTo(-15, 0, 4, 22)
    painter.setBrush(NO_BRUSH)
    painter.setPen(pen(OFF_WHITE, 1))
    painter.drawLine(QLineF(4, -22, 4, 22))
    for stroke in (pen(OFF_BLACK, 4.6), pen(_WOOD, 2.8)):
        painter.strokePath(stave, stroke)


def _sword(painter: QPainter) -> None:
    blade = QPainterPath(QPointF(-2.2, 10))
    for x, y in ((-1.9, -18), (0, -24), (1.9, -18), (2.2, 10)):
        blade.lineTo(x, y)
    painter.setPen(pen(with_alpha(_SHADOW, 0.3), 6))
    painter.drawLine(QLineF(1, -20, 1, 20))
    edge = pen(OFF_BLACK, 1)
    painter.setPen(edge)
    painter.setBrush(QColor(_STEEL))
    painter.drawPath(blade)
    rounded_rect(painter, QRectF(-1.7, 11, 3.4, 9), 1, "#6b4423", edge)
    rounded_rect(painter, QRectF(-7, 9, 14, 3.2), 1.5, "#e0b04c", edge)
    disc(painter, QPointF(0, 21), 2.5, "#e0b04c", edge)


def _shield(painter: QPainter) -> None:
    glow(painter, QPointF(1, 1), 15, _SHADOW)
    disc(painter, ORIGIN, 12, "#b9c0c9", pen(OFF_BLACK, 1))
    disc(painter, ORIGIN, 9.5, "#8a5c30", pen(with_alpha(OFF_BLACK, 0.6), 0.8))
    disc(painter, ORIGIN, 3.4, _STEEL, pen(OFF_BLACK, 0.8))


_BY_DRAWING = {
    "shield": _shield,
    "bow": _bow,
    **dict.fromkeys(("crossbow", "long-gun", "pistol"), _gun),
    **dict.fromkeys(("axe", "greataxe", "mace", "maul"), _axe),
    **dict.fromkeys(("spear", "polearm"), _spear),
    **dict.fromkeys(("club", "staff", "thrown"), _stick),
}
