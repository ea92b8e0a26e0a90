"""What a change of height does to a stride."""

from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain

_HIGHEST_STEP = 3
_STEEPEST_STAIRS = 6
"""Both limits are in feet, from one hex to the next."""


def is_ledge(field: Battlefield, a: Hex, b: Hex) -> bool:
    """Returns whether the change of height between two hexes is too great to step up or down."""
    gap = abs(field.height(a) - field.height(b))
    if gap <= _HIGHEST_STEP:
        return False
    return gap > _STEEPEST_STAIRS or Terrain.STAIRS not in (field.at(a), field.at(b))


def climb_cost(field: Battlefield, a: Hex, b: Hex) -> int:
    """Returns the extra cost of a change of height, which is 0 on stairs.

    It is a point for each foot past the first going up, and one for a long step down.
    """
    rise = field.height(b) - field.height(a)
    if abs(rise) <= 1 or Terrain.STAIRS in (field.at(a), field.at(b)):
        return 0
    return rise - 1 if rise > 0 else 1
