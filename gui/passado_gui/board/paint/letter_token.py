"""Recognizes the stand-in portrait of many GCS sheets: a gold letter on a brown hexagon."""

from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

_GROUND, _INK = (80, 66, 55), (253, 204, 52)
_TOLERANCE = 20
"""How far a color's channel may stray, as it does in a compressed picture."""
_SAMPLES = 12
_LEAST_GROUND = 0.4


def is_letter_token(image: QImage) -> bool:
    """Returns whether a picture's middle is all that brown and that gold, and largely brown."""
    side = min(image.width(), image.height()) // 2
    middle = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    if middle.isNull():
        return False
    small = middle.scaled(_SAMPLES, _SAMPLES, mode=Qt.TransformationMode.SmoothTransformation)
    inks = []
    for x, y in product(range(_SAMPLES), repeat=2):
        color = small.pixelColor(x, y)
        ink = max(0, (color.red() - _GROUND[0]) / (_INK[0] - _GROUND[0]))
        blend = (low + ink * (high - low) for low, high in zip(_GROUND, _INK, strict=True))
        found = color.red(), color.green(), color.blue()
        if any(abs(a - b) > _TOLERANCE for a, b in zip(found, blend, strict=True)):
            return False
        inks.append(ink)
    return max(inks) > 0.5 and sum(ink < 0.05 for ink in inks) >= _LEAST_GROUND * len(inks)
