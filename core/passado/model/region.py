"""A set of hexes as the bits of one number, so that whole maps are joined and compared at once."""

from collections.abc import Iterable, Iterator
from dataclasses import field

from passado.geometry import DIRECTIONS, Hex
from passado.geometry.segments import Segment
from passado.records import record

STRIDE = 512
"""The bits in a column. With `FIRST`, it leaves a margin round the largest map."""
COLUMNS = 308
FIRST = Hex(-154, -256)
"""The hex of the lowest bit."""
CELLS = COLUMNS * STRIDE
NEIGHBORS = tuple(q * STRIDE + r for q, r in DIRECTIONS)


def cell(at: Hex) -> int:
    """Returns the number of a hex's bit, or 0 for a hex beyond the largest map."""
    column, row = at.q - FIRST.q, at.r - FIRST.r
    return column * STRIDE + row if 0 <= column < COLUMNS and 0 <= row < STRIDE else 0


@record
class Region:
    bits: int = field(default=0, repr=False)

    @classmethod
    def of(cls, hexes: Iterable[Hex]) -> "Region":
        packed = bytearray(CELLS // 8)
        for number in map(cell, hexes):
            packed[number >> 3] |= 1 << (number & 7)
        return cls(int.from_bytes(packed, "little") & ~1)

    def packed(self) -> bytes:
        return self.bits.to_bytes(CELLS // 8, "little")

    def grown(self) -> "Region":
        """Returns the region with every hex that touches it added."""
        bits = self.bits
        for step in NEIGHBORS:
            bits |= self.bits << step if step > 0 else self.bits >> -step
        return Region(bits)

    def __contains__(self, at: Hex) -> bool:
        return bool(self.bits >> cell(at) & 1)

    def __iter__(self) -> Iterator[Hex]:
        digits = f"{self.bits:b}"[::-1]
        number = -1
        while (number := digits.find("1", number + 1)) >= 0:
            yield Hex(number // STRIDE + FIRST.q, number % STRIDE + FIRST.r)

    def __bool__(self) -> bool:
        return bool(self.bits)

    def __or__(self, other: "Region") -> "Region":
        return Region(self.bits | other.bits)

    def __and__(self, other: "Region") -> "Region":
        return Region(self.bits & other.bits)

    def __sub__(self, other: "Region") -> "Region":
        return Region(self.bits ^ (self.bits & other.bits))


@record
class Fog:
    """What the players see of the map."""

    in_sight: Region = Region()
    known: Region = Region()
    """The hexes that are in sight or remembered."""
    walls: tuple[Segment, ...] = ()
    """On a map with a picture, the full walls and closed doors near what is known."""
