"""Where one hex lies, as seen by a figure facing out of another."""

import math
from enum import StrEnum
from functools import lru_cache

from passado.geometry.hexes import Hex


class Arc(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    BACK = "back"


def bearing(origin: Hex, facing: int, other: Hex) -> float:
    """Returns the degrees clockwise from straight ahead, from -180 to 180.

    One's own hex is ahead.
    """
    return _bearing(other[0] - origin[0], other[1] - origin[1], facing)


@lru_cache(maxsize=1 << 14)
def _bearing(q: int, r: int, facing: int) -> float:
    if not (q or r):
        return 0
    x, y = Hex(q, r).center
    degrees = math.degrees(math.atan2(x, -y)) - 60 * facing
    # Rounded, so that a hex on the border of two arcs falls the same way at every facing.
    return round((degrees + 180) % 360 - 180, 6)


def arc_of(origin: Hex, facing: int, other: Hex) -> Arc:
    """Returns the arc that counts for defense and for sight."""
    return _arc(other[0] - origin[0], other[1] - origin[1], facing)


@lru_cache(maxsize=1 << 14)
def _arc(q: int, r: int, facing: int) -> Arc:
    degrees = _bearing(q, r, facing)
    if abs(degrees) <= 90:
        return Arc.FRONT
    if abs(degrees) <= 120:
        return Arc.RIGHT if degrees > 0 else Arc.LEFT
    return Arc.BACK


def in_melee_arc(origin: Hex, facing: int, other: Hex) -> bool:
    """Returns whether a hex is in the front arc for attacks, which is narrower than that for
    defense.
    """
    return abs(bearing(origin, facing, other)) <= 60


def direction_to(origin: Hex, other: Hex) -> int:
    """Returns the facing that points most nearly at `other`."""
    return math.floor(bearing(origin, 0, other) / 60 + 0.5) % 6


def sides_between(facing: int, other: int) -> int:
    """Returns the hex sides between two facings, the short way round."""
    return min((facing - other) % 6, (other - facing) % 6)
