"""Decodes a picture file at a bounded size, with memory in proportion to that size."""

import math

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

_ALWAYS_WHOLE = 4_000_000
"""The size in pixels up to which a picture is decoded whole, however little of it is kept."""
_MOST_WHOLE = 32_000_000
"""The most pixels decoded whole. At 16 bits a channel, this is within Qt's allocation limit."""


def decoded(data: bytes, most_pixels: int) -> QImage:
    """Returns a picture upright and scaled down to `most_pixels`, or a null image if unreadable."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    pixels = max(0, size.width()) * max(0, size.height())
    if not pixels:
        return QImage()
    scale = min(1.0, math.sqrt(most_pixels / pixels))
    longest = max(1, int(scale * max(size.width(), size.height())))
    if pixels > min(max(most_pixels, _ALWAYS_WHOLE), _MOST_WHOLE):
        if (kind := reader.format().data()) in (b"png", b"jpeg", b"webp"):
            return _streamed(data, longest, upright=kind == b"jpeg")
        if pixels > _MOST_WHOLE:
            return QImage()
    image = reader.read()
    if scale == 1 or image.isNull():
        return image
    smooth = Qt.TransformationMode.SmoothTransformation
    return image.scaled(QSize(longest, longest), Qt.AspectRatioMode.KeepAspectRatio, smooth)


def _streamed(data: bytes, longest: int, *, upright: bool) -> QImage:
    """Decodes and shrinks a picture a few rows at a time with libvips.

    Qt would hold the whole picture first.
    """
    import pyvips

    try:
        source = pyvips.Source.new_from_memory(data)
        small = pyvips.Image.thumbnail_source(
            source, longest, size="down", no_rotate=not upright, option_string="fail_on=error"
        ).colourspace("srgb")
        opaque = not small.hasalpha()
        small = small.bandjoin(255) if opaque else small
        image = QImage(small.width, small.height, QImage.Format.Format_RGBA8888)
        if image.isNull():
            return image
        small.write(pyvips.Image.new_from_memory(image.bits(), *image.size().toTuple(), 4, "uchar"))
    except pyvips.Error:
        return QImage()
    formats = QImage.Format
    image.convertTo(formats.Format_RGB32 if opaque else formats.Format_ARGB32_Premultiplied)
    return image
