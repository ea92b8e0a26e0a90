"""The GM's own background picture for a map."""

import hashlib
import math
from typing import Any
from weakref import WeakValueDictionary

from pydantic import Field
from pydantic_core import CoreSchema, core_schema

from passado.geometry.segments import Box
from passado.model.base import Frozen
from passado.model.walls import Place

LARGEST_PICTURE = 32_000
"""The most pixels along a side."""
MOST_MEGAPIXELS = 500


class Image:
    """The bytes of a picture file.

    In JSON it is only its digest, so that no state, event or command carries a copy. A digest
    reads back as long as its image is held somewhere, and a fight file keeps each one once.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.digest = hashlib.sha256(data).hexdigest()

    @staticmethod
    def of(data: bytes) -> "Image":
        image = Image(data)
        return _HELD.setdefault(image.digest, image)

    def __reduce__(self) -> tuple[object, ...]:
        return Image.of, (self.data,)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        digest = core_schema.plain_serializer_function_ser_schema(lambda image: image.digest)
        return core_schema.no_info_plain_validator_function(_held, serialization=digest)


_HELD: WeakValueDictionary[str, Image] = WeakValueDictionary()


def _held(value: object) -> Image:
    image = _HELD.get(value) if isinstance(value, str) else value
    if not isinstance(image, Image):
        raise ValueError("the picture is missing")
    return image


class Picture(Frozen):
    """An image, with its scale and its place on the map."""

    image: Image
    width: int = Field(ge=1, le=LARGEST_PICTURE)
    height: int = Field(ge=1, le=LARGEST_PICTURE)
    pixel: float = Field(gt=0, le=1000)
    """The yards that one pixel covers."""
    center: Place = (0, 0)
    turned: bool = False
    """Whether it is turned 90° clockwise, which makes printed pointy-topped hexes flat-topped."""
    square: float | None = Field(default=None, gt=0)
    """Pixels to a square of the grid that it was drawn on, if its file said."""

    @property
    def box(self) -> Box:
        across, down = (self.height, self.width) if self.turned else (self.width, self.height)
        (x, y), half = self.center, self.pixel / 2
        return x - across * half, y - down * half, x + across * half, y + down * half

    @property
    def hexes_held(self) -> tuple[int, int]:
        """Returns the most columns and rows of hexes that fit on it."""
        left, top, right, bottom = self.box
        return hexes_within(min(-left, right), min(-top, bottom))


def hexes_within(across: float, down: float) -> tuple[int, int]:
    """Returns the most columns and rows whose centers are all within so many yards of the middle.

    With no hex off the picture, nobody can walk round the end of a wall that meets its edge.
    """
    columns = 2 * math.floor((across - 0.05) / (math.sqrt(3) / 2)) + 1
    return max(1, columns), max(1, math.floor(2 * (down - 0.05)))
