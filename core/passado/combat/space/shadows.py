"""The hexes that a light falls on, past the walls and pillars near it."""

from functools import lru_cache

from passado.geometry import Hex
from passado.geometry.segments import Point, Segment, footing

_JOINT = 0.03
"""The yards by which a wall is extended at each end, as it is for a line of fire."""


@lru_cache(maxsize=4096)
def shone_on(
    source: Point, radius: int, walls: frozenset[Segment], opaque: frozenset[Hex]
) -> frozenset[Hex]:
    """Returns the hexes within a radius whose centers no wall or opaque hex screens from a point.

    It is cached by whole values, so a door that opens costs only the lights that are near it.
    """
    middle = Hex.at(*source)
    hexes = middle.within(radius)
    if walls:
        # Loaded late, so that a fight with no lights opens without numpy.
        import numpy as np

        x, y = (np.array([footing(at) for at in hexes]) - source).T
        lit = np.ones(len(hexes), np.bool_)
        for (ax, ay), (bx, by) in np.array(list(walls)) - source:
            with np.errstate(divide="ignore", invalid="ignore"):
                slant = x * (by - ay) - y * (bx - ax)
                along_ray, along_wall = (ax * by - ay * bx) / slant, (ax * y - ay * x) / slant
                joint = _JOINT / np.hypot(bx - ax, by - ay)
            on_wall = (along_wall >= -joint) & (along_wall <= 1 + joint)
            lit &= ~(on_wall & (along_ray >= 0) & (along_ray <= 1))
        hexes = [at for at, is_lit in zip(hexes, lit, strict=True) if is_lit]
    if opaque:
        hexes = [at for at in hexes if not any(map(opaque.issuperset, middle.between(at)))]
    return frozenset(hexes)
