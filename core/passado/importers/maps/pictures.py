"""Checks a picture and measures it, without decoding its pixels."""

import io
import struct
from collections.abc import Callable

from passado.errors import BadFile
from passado.model.picture import LARGEST_PICTURE, MOST_MEGAPIXELS

_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)


def kind_of(data: bytes) -> str | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    return "WebP" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def measure(data: bytes, subject: str = "it") -> tuple[int, int]:
    """Width and height, the right way up. A `BadFile` gives the cause alone."""
    from PIL import ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

    kind = kind_of(data)
    if kind is None:
        raise BadFile(f"{subject} is not a PNG, JPEG or WebP picture")
    # Named outright, since `Image.open` has a limit of its own that battle maps exceed.
    readers: dict[str, Callable[[io.BytesIO], ImageFile.ImageFile]] = {
        "PNG": PngImagePlugin.PngImageFile,
        "JPEG": JpegImagePlugin.JpegImageFile,
        "WebP": WebPImagePlugin.WebPImageFile,
    }
    try:
        stream = io.BytesIO(data)
        image = readers[kind](stream)
        width, height = image.size
        _check_size(width, height, subject)
        if kind == "JPEG":
            if data.find(b"\xff\xd9", stream.tell()) < 0:
                raise EOFError
            if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                width, height = height, width
        image.verify()
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise BadFile(f"{subject} is a {kind} that is damaged or cut short") from None
    return width, height


def _check_size(width: int, height: int, subject: str) -> None:
    if max(width, height) > LARGEST_PICTURE or width * height > MOST_MEGAPIXELS * 1e6:
        raise BadFile(
            f"{subject} is {width:,} by {height:,} pixels, and the limit is "
            f"{LARGEST_PICTURE:,} a side and {MOST_MEGAPIXELS} million in all"
        )
