"""Checks a picture and measures it, without decoding its pixels."""

import io
import struct
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from passado.errors import BadFile
from passado.model.picture import LARGEST_PICTURE, MOST_MEGAPIXELS

_ORIENTATION = 0x0112
_ON_ITS_SIDE = (5, 6, 7, 8)
_MOST_WHOLE_MAP = 128
"""The limit in megapixels for a format that cannot be shrunk as it is decoded."""
_MOST_WHOLE_PORTRAIT = 25


class DamagedPicture(BadFile):
    """A picture file that is corrupt or cut short."""


def kind_of(data: bytes) -> str | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    return "WebP" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else None


def check_portrait(data: bytes) -> None:
    """Raises `BadFile`, with the cause alone, for a portrait that is damaged or too large."""
    if kind_of(data):
        measure(data, most_whole=_MOST_WHOLE_PORTRAIT)


def measure(data: bytes, subject: str = "it", most_whole: int = _MOST_WHOLE_MAP) -> tuple[int, int]:
    """Returns a picture's upright width and height. A `BadFile` gives the cause alone."""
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
        if width * height > most_whole * 1e6 and (
            whole := _format_decoded_whole(kind, image.info, data)
        ):
            raise BadFile(
                f"{subject} is {whole} of {width:,} by {height:,} pixels, and the limit for that "
                f"kind is {most_whole} million; save it smaller, or as an ordinary PNG or JPEG"
            )
        if kind == "JPEG":
            if data.find(b"\xff\xd9", stream.tell()) < 0:
                raise EOFError
            if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                width, height = height, width
        image.verify()
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error):
        raise DamagedPicture(f"{subject} is a {kind} that is damaged or cut short") from None
    return width, height


def _format_decoded_whole(kind: str, info: Mapping[Any, object], data: bytes) -> str | None:
    """Returns a description of the format if decoding it takes memory for every pixel, or None."""
    if info.get("interlace"):
        return "an interlaced PNG"
    if info.get("progressive"):
        return "a progressive JPEG"
    if kind == "WebP" and {b"VP8L", b"ALPH", b"ANMF"} & set(_chunk_names(data)):
        return "a lossless, transparent or animated WebP"
    return None


def _chunk_names(webp: bytes) -> Iterator[bytes]:
    at = 12
    while at < len(webp):
        yield webp[at : at + 4]
        size = int.from_bytes(webp[at + 4 : at + 8], "little")
        at += 8 + size + size % 2


def _check_size(width: int, height: int, subject: str) -> None:
    if max(width, height) > LARGEST_PICTURE or width * height > MOST_MEGAPIXELS * 1e6:
        raise BadFile(
            f"{subject} is {width:,} by {height:,} pixels, and the limit is "
            f"{LARGEST_PICTURE:,} a side and {MOST_MEGAPIXELS} million in all"
        )
