"""Flat-topped hexes in axial coordinates, one yard from center to center."""

import math
from functools import lru_cache
from typing import NamedTuple

DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""The six facings, numbered clockwise from north."""

COMPASS = ("north", "northeast", "southeast", "south", "southwest", "northwest")

_COLUMN_WIDTH = math.sqrt(3) / 2


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, x: float, y: float) -> "Hex":
        """Returns the hex that holds a point, given in yards with y running south."""
        q = x / _COLUMN_WIDTH
        return _nearest(q, y - q / 2)

    @property
    def center(self) -> tuple[float, float]:
        return self.q * _COLUMN_WIDTH, self.r + self.q / 2

    def neighbor(self, direction: int) -> "Hex":
        return _neighbors(self)[direction % 6]

    def neighbors(self) -> list["Hex"]:
        return list(_neighbors(self))

    def distance(self, other: "Hex") -> int:
        q, r = self[0] - other[0], self[1] - other[1]
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def within(self, yards: int) -> list["Hex"]:
        """Returns this hex and all that are no farther from it than `yards`."""
        return [
            Hex(self.q + q, self.r + r)
            for q in range(-yards, yards + 1)
            for r in range(max(-yards, -q - yards), min(yards, yards - q) + 1)
        ]

    def between(self, other: "Hex") -> list[tuple["Hex", "Hex"]]:
        """Returns the hexes on the line to `other`, ends left out.

        Each comes as a pair, whose two differ where the line runs along their shared edge.
        """
        q, r = self
        return [
            (Hex(q + one[0], r + one[1]), Hex(q + two[0], r + two[1]))
            for one, two in _line_to(other[0] - q, other[1] - r)
        ]


@lru_cache(maxsize=2048)
def _line_to(to_q: int, to_r: int) -> tuple[tuple[Hex, Hex], ...]:
    """Returns `Hex.between` from the origin. Every parallel line is the same but for its start."""
    yards = Hex(0, 0).distance(Hex(to_q, to_r))
    points = ((to_q * yard / yards, to_r * yard / yards) for yard in range(1, yards))
    return tuple((_nearest(q + 1e-6, r + 2e-6), _nearest(q - 1e-6, r - 2e-6)) for q, r in points)


@lru_cache(maxsize=1 << 14)
def _neighbors(at: Hex) -> tuple[Hex, ...]:
    return tuple(Hex(at.q + q, at.r + r) for q, r in DIRECTIONS)


def _nearest(q: float, r: float) -> Hex:
    s = -q - r
    whole_q, whole_r, whole_s = round(q), round(r), round(s)
    off_q, off_r, off_s = abs(whole_q - q), abs(whole_r - r), abs(whole_s - s)
    if off_q > off_r and off_q > off_s:
        return Hex(-whole_r - whole_s, whole_r)
    if off_r > off_s:
        return Hex(whole_q, -whole_q - whole_s)
    return Hex(whole_q, whole_r)
