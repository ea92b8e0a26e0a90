"""The hexes that a multi-hex figure takes on open ground."""

import math
from functools import cache

from passado.geometry import Hex

LONGEST_LINE = 4
"""The most hexes that a body takes in a straight line. A bigger body is an oval."""

_ORIGIN = Hex(0, 0)


@cache
def shape(hexes: int, facing: int) -> tuple[Hex, ...]:
    """Returns the hexes of a body whose head is at the origin, head first."""
    if facing:
        return tuple(Hex(-at.r, at.q + at.r) for at in shape(hexes, facing - 1))
    if hexes <= LONGEST_LINE:
        return tuple(Hex(0, back) for back in range(hexes))
    # The half axes of an ellipse that is a third longer than wide, and has the area of the hexes.
    across = math.sqrt(0.204 * hexes)
    along = 1.35 * across

    def outward(at: Hex) -> float:
        x, y = at.center
        return round((x / across) ** 2 + ((y - along + 0.55) / along) ** 2, 6)

    behind = sorted((at for at in _ORIGIN.within(8) if at.center[1] > 0), key=outward)
    return (_ORIGIN, *behind[: hexes - 1])


def girth(hexes: int) -> int:
    """Returns how many hexes the body spreads to each side of its spine."""
    return min(max(way * at.q for at in shape(hexes, 0)) for way in (1, -1))
