"""Draws text in a small space, shrinking it a little before eliding it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from passado_gui.board.paint.pens import LEFT, RIGHT, write
from passado_gui.widgets.theme import theme

_SHRINKS_TO = 0.8
_SMALLEST = 9
_COUNT = 18
"""The width in pixels of a count such as "+2"."""


def fitted(text: str, face: QFont, width: float) -> QFont:
    """Returns the font at the largest size that fits, or at the smallest that is easy to read."""
    face, least = QFont(face), max(_SMALLEST, _SHRINKS_TO * face.pixelSize())
    while QFontMetricsF(face).horizontalAdvance(text) > width and face.pixelSize() - 1 >= least:
        face.setPixelSize(face.pixelSize() - 1)
    return face


def write_fitted(
    painter: QPainter,
    rect: QRectF,
    text: str,
    face: QFont,
    color: str,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    face = fitted(text, face, rect.width())
    # Eliding rounds differently, and would cut a text that only just fits.
    shown = QFontMetricsF(face).elidedText(text, cut, rect.width() + 1)
    write(painter, rect.adjusted(0, 0, 1, 0), shown, face, color, LEFT)


def write_some(painter: QPainter, rect: QRectF, words: list[str], face: QFont, color: str) -> None:
    """Draws as many whole words as fit, and a count of the rest if there is room for it."""
    metrics, shown, room = QFontMetricsF(face), len(words), rect
    while shown > 1 and metrics.horizontalAdvance(" · ".join(words[:shown])) > room.width():
        shown, room = shown - 1, rect.adjusted(0, 0, -_COUNT, 0)
    text = " · ".join(words[:shown])
    if QFontMetricsF(fitted(text, face, room.width())).horizontalAdvance(text) > room.width():
        room = rect
    write_fitted(painter, room, text, face, color)
    if room is not rect:
        write(painter, rect, f"+{len(words) - shown}", face, theme().muted, RIGHT)
