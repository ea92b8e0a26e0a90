"""What a change of height does to a stride."""

from passado.geometry import Hex
from passado.model.battlefield import RAISED_OR_SUNK, STEPS, Battlefield
from passado.model.walls import Wall

HIGHEST_STEP = 3
_STEEPEST_STAIRS = 6
"""Both limits are in feet, from one hex to the next."""


_HIGHEST_LOW_OBSTACLE = 4


def wall_on(field: Battlefield, at: Hex, direction: int) -> Wall | None:
    """Returns the wall that stops a stride from a hex in a direction, if there is one."""
    return field.wall_index.around(at)[direction]


def is_low_obstacle(field: Battlefield, at: Hex, direction: int) -> bool:
    """Returns whether a stride is stopped only by something low, such as a table or a sill."""
    to, wall = at.neighbor(direction), wall_on(field, at, direction)
    rise = field.surface(to) - field.surface(at)
    if wall:
        return not wall.tall and abs(rise) <= HIGHEST_STEP
    stopped = field.at(to) in RAISED_OR_SUNK or is_ledge(field, at, to)
    return stopped and 1 < rise <= _HIGHEST_LOW_OBSTACLE


def _has_steps(field: Battlefield, a: Hex, b: Hex) -> bool:
    return field.at(a) in STEPS or field.at(b) in STEPS


def is_ledge(field: Battlefield, a: Hex, b: Hex) -> bool:
    """Returns whether the change of height between two hexes is too great to step up or down."""
    gap = abs(field.surface(a) - field.surface(b))
    if gap <= HIGHEST_STEP:
        return False
    return gap > _STEEPEST_STAIRS or not _has_steps(field, a, b)


def climb_cost(field: Battlefield, a: Hex, b: Hex) -> int:
    """Returns the extra cost of a change of height, which is 0 on stairs.

    It is a point for each foot past the first going up, and one for a long step down.
    """
    rise = field.surface(b) - field.surface(a)
    if abs(rise) <= 1 or _has_steps(field, a, b):
        return 0
    return rise - 1 if rise > 0 else 1
