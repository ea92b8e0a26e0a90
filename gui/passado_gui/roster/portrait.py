"""Reads a picture file as a portrait, shrunk so that it can be stored in a sheet."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImageWriter

from passado.errors import BadFile, Refused
from passado.importers.maps.pictures import check_portrait
from passado_gui.board.paint.letter_token import is_letter_token
from passado_gui.widgets.image_decoding import decoded

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_SIDE = 256
_LARGEST_FILE_MB = 50


def read_portrait(path: Path) -> str:
    """Returns a picture file as a PNG in base 64, at most 256 pixels a side."""
    try:
        if path.stat().st_size > _LARGEST_FILE_MB * 1_000_000:
            raise BadFile(f"it is over the limit of {_LARGEST_FILE_MB} MB for a portrait")
        data = path.read_bytes()
        check_portrait(data)
        image = decoded(data, _SIDE * _SIDE)
        if image.isNull():
            raise BadFile("it is damaged, too large, or in an unknown format")
    except (BadFile, OSError) as error:
        cause = str(error.strerror).lower() if isinstance(error, OSError) else error
        raise Refused(f"{path.name} cannot be read as a picture: {cause}.") from None
    if is_letter_token(image):
        raise Refused(f"{path.name} is only a letter on a hexagon, so the drawing is used instead.")
    if max(image.width(), image.height()) > _SIDE:
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio, smooth)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().toBase64().data()).decode()
