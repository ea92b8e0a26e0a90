"""Where one hex lies, as seen by a figure facing out of another."""

import math
from enum import StrEnum

from passado.geometry.hexes import Hex


class Arc(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    BACK = "back"


def bearing(origin: Hex, facing: int, other: Hex) -> float:
    """Degrees clockwise from straight ahead, from -180 to 180. One's own hex is ahead."""
    if origin == other:
        return 0
    (x, y), (other_x, other_y) = origin.center, other.center
    degrees = math.degrees(math.atan2(other_x - x, y - other_y)) - 60 * facing
    # Rounded, so that a hex on the border of two arcs falls the same way at every facing.
    return round((degrees + 180) % 360 - 180, 6)


def arc_of(origin: Hex, facing: int, other: Hex) -> Arc:
    """The arc that counts for defense and for sight."""
    degrees = bearing(origin, facing, other)
    if abs(degrees) <= 90:
        return Arc.FRONT
    if abs(degrees) <= 120:
        return Arc.RIGHT if degrees > 0 else Arc.LEFT
    return Arc.BACK


def in_melee_arc(origin: Hex, facing: int, other: Hex) -> bool:
    """Blows are struck into a narrower front than they are defended from."""
    return abs(bearing(origin, facing, other)) <= 60


def direction_to(origin: Hex, other: Hex) -> int:
    """The facing that points most nearly at `other`."""
    return math.floor(bearing(origin, 0, other) / 60 + 0.5) % 6


def sides_between(facing: int, other: int) -> int:
    """Hex sides turned, the short way round."""
    return min((facing - other) % 6, (other - facing) % 6)
