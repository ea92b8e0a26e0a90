"""The plate on a figure: its letters, its HP, its posture and its weightiest condition."""

from functools import cache, lru_cache
from importlib.resources import files

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from passado.model.figure import Figure, Posture
from passado.views.looks import look_of
from passado.views.status import condition_badge
from passado_gui.board.grid import grown, square
from passado_gui.board.paint.pens import (
    OFF_BLACK,
    OFF_WHITE,
    bold,
    gauge,
    pen,
    rounded_rect,
    saved_state,
    write,
)
from passado_gui.widgets.theme import DARK, side_color

_SIGNED_POSTURES = (Posture.CROUCHING, Posture.KNEELING, Posture.SITTING)
_BADGE = 19
PLATE_HEIGHT = 17


def _posture_sign(figure: Figure) -> str | None:
    if figure.out or figure.mount:
        return None
    if figure.posture.sprawled:
        drawn_lying = figure.sheet.hexes == 1 and look_of(figure).person
        return None if drawn_lying else "down"
    return figure.posture.value if figure.posture in _SIGNED_POSTURES else None


def _words(figure: Figure, letters: str) -> str:
    return f"{letters} ▲{figure.altitude}" if figure.altitude and not figure.rider else letters


@lru_cache(maxsize=1024)
def _width_for(words: str) -> float:
    return max(20, QFontMetricsF(bold(11)).horizontalAdvance(words) + 5)


def plate_width(figure: Figure, letters: str) -> float:
    """Returns the width of a plate and its signs, when it is `PLATE_HEIGHT` high."""
    signs = bool(_posture_sign(figure)) + bool(condition_badge(figure))
    return _width_for(_words(figure, letters)) + (_BADGE - 1) * signs


def paint_plate(painter: QPainter, figure: Figure, letters: str, within: QRectF) -> None:
    """Draws a figure's plate, with its signs, in a rectangle of their proportions."""
    sign, badge, words = _posture_sign(figure), condition_badge(figure), _words(figure, letters)
    plate = QRectF((_BADGE - 1) * bool(sign), -PLATE_HEIGHT / 2, _width_for(words), PLATE_HEIGHT)
    with saved_state(painter):
        painter.translate(within.left(), within.center().y())
        painter.scale(scale := within.height() / PLATE_HEIGHT, scale)
        if figure.out:
            rounded_rect(painter, plate.adjusted(0, 2, 0, -2), 4, "#3b3e45")
            write(painter, plate, words, bold(11), "#c9c6be")
        else:
            rounded_rect(
                painter, plate, 4, side_color(figure.side).darker(150), pen(OFF_BLACK, 0.9)
            )
            write(painter, plate.adjusted(0, -0.3, 0, -5), words, bold(11), OFF_WHITE)
            _paint_health(painter, figure, plate.adjusted(2.2, PLATE_HEIGHT - 4.8, -2.2, -1.6))
        for name, x in ((sign, plate.left() - 8.5), (badge, plate.right() + 8.5)):
            if name:
                _sign(name).render(painter, square(QPointF(x, 0), _BADGE / 2))


def _paint_health(painter: QPainter, figure: Figure, bar: QRectF) -> None:
    full = max(figure.sheet.hp, 1)
    track = OFF_BLACK if figure.hp > 0 else "#ff4a30"
    rounded_rect(painter, grown(bar, 0.7), 2, OFF_BLACK)
    gauge(painter, bar, figure.hp / full, DARK.health(figure.hp, full), track)


@cache
def _sign(name: str) -> QSvgRenderer:
    return QSvgRenderer((files("passado_assets") / "art" / "badges" / f"{name}.svg").read_bytes())
