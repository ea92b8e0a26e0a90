"""A picture file, made small enough to travel inside a sheet."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImageReader, QImageWriter

from passado.errors import Refused

_SIDE = 256


def read_portrait(path: Path) -> str:
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    image = reader.read()
    if image.isNull():
        raise Refused(f"{path.name} cannot be read as a picture: {reader.errorString().lower()}.")
    if max(image.width(), image.height()) > _SIDE:
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(_SIDE, _SIDE, Qt.AspectRatioMode.KeepAspectRatio, smooth)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().toBase64().data()).decode()
