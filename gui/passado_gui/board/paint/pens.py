"""Pens, fonts and small shapes that the painters share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QImage,
    QPaintDevice,
    QPainter,
    QPen,
    QRadialGradient,
)

from passado_gui.widgets.theme import FONT_FAMILIES

# The map's colors are the same in every theme, so these marks' colors are too.
OFF_BLACK = "#15181e"
OFF_WHITE = "#fbf8f0"
GOLD = "#ffc24b"
RED = "#e8402a"
LILAC = "#d3b5ff"

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
CENTERED = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
ORIGIN = QPointF(0, 0)
_ROUND = QPen(QBrush(QColor(OFF_BLACK)), 1, j=Qt.PenJoinStyle.RoundJoin, c=Qt.PenCapStyle.RoundCap)


class Drawing(NamedTuple):
    """A function that paints, and the part of the scene that it paints within."""

    bounds: QRectF
    paint: Callable[[QPainter], None]


def with_alpha(color: str | QColor, alpha: float = 1) -> QColor:
    tinted = QColor(color)
    tinted.setAlphaF(alpha)
    return tinted


def pen(color: str | QColor | QBrush, width: float, dashes: tuple[float, ...] = ()) -> QPen:
    # A copy takes a fraction of the time that PySide needs to choose among QPen's constructors.
    made = QPen(_ROUND)
    made.setWidthF(width)
    if isinstance(color, QBrush):
        made.setBrush(color)
    else:
        made.setColor(color)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


def font(pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    return QFont(_font(pixels, weight))


@lru_cache(maxsize=64)
def _font(pixels: int, weight: QFont.Weight) -> QFont:
    made = QFont(FONT_FAMILIES)
    made.setPixelSize(pixels)
    made.setWeight(weight)
    # Hinted letters change their widths as the map zooms.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return made


def bold(pixels: int) -> QFont:
    return font(pixels, QFont.Weight.Bold)


def blank(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    painter = QPainter(device)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setPen(NO_PEN)
    try:
        yield painter
    finally:
        painter.end()


@contextmanager
def saved_state(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def disc(
    painter: QPainter,
    middle: QPointF,
    radius: float,
    fill: str | QColor | QBrush | None,
    rim: QPen | None = None,
) -> None:
    painter.setPen(NO_PEN if rim is None else rim)
    painter.setBrush(NO_BRUSH if fill is None else QColor(fill) if isinstance(fill, str) else fill)
    painter.drawEllipse(middle, radius, radius)


def glow(
    painter: QPainter, middle: QPointF, radius: float, color: QColor, solid: float = 0.6
) -> None:
    """Draws a disc that fades out beyond the `solid` share of its radius."""
    fade = QRadialGradient(middle, radius)
    fade.setColorAt(solid, color)
    fade.setColorAt(1, with_alpha(color, 0))
    disc(painter, middle, radius, QBrush(fade))


def rounded_rect(
    painter: QPainter, rect: QRectF, corner: float, fill: str | QColor, rim: QPen | None = None
) -> None:
    painter.setPen(NO_PEN if rim is None else rim)
    painter.setBrush(QColor(fill))
    painter.drawRoundedRect(rect, corner, corner)


def gauge(painter: QPainter, rect: QRectF, share: float, fill: str, track: str | QColor) -> None:
    """Draws a bar that is filled to a share from 0 to 1."""
    corner = rect.height() / 2
    rounded_rect(painter, rect, corner, track)
    if share > 0:
        width = max(rect.height(), rect.width() * min(share, 1))
        rounded_rect(painter, QRectF(rect.x(), rect.y(), width, rect.height()), corner, fill)


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    face: QFont,
    color: str | QColor,
    align: Qt.AlignmentFlag = CENTERED,
) -> None:
    painter.setFont(face)
    painter.setPen(QColor(color))
    painter.drawText(rect, int(align) | Qt.TextFlag.TextSingleLine, text)
