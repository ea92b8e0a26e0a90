"""Draws text in a small space, shrinking it a little before eliding it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from passado_gui.board.paint.pens import LEFT, write

_SHRINKS_TO = 0.8
_SMALLEST = 9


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
    """Draws as many of some words as fit, from the first, and an ellipsis for any others."""
    metrics, shown, text = QFontMetricsF(face), len(words), " · ".join(words)
    while shown > 1 and metrics.horizontalAdvance(text) > rect.width():
        shown -= 1
        text = " · ".join(words[:shown]) + "…"
    write_fitted(painter, rect, text, face, color)
