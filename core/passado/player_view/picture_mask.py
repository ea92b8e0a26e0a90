"""The parts of a map's picture that the fog's soft edge would show from behind a wall."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from passado.geometry import Hex
from passado.geometry.segments import Point, Segment
from passado.model.battlefield import Battlefield, Terrain
from passado.model.region import Fog, Region

Outline = tuple[Point, ...]

_HALF_WALL = 0.04
"""Half a wall's thickness in yards, which closes the slit between two that nearly meet."""
_NEAR = 1.2
"""The yards from a hex's center within which a wall can stand between it and a neighbor."""
_CORNERS = [
    (math.cos(angle) / math.sqrt(3), math.sin(angle) / math.sqrt(3))
    for angle in map(math.radians, range(0, 360, 60))
]


def behind_walls(field: Battlefield, fog: Fog) -> Iterator[Outline]:
    """Yields each piece of a hex, at the fog's edge, that no known ground beside it looks on."""
    solid = {at for at, kind in field.terrain.items() if kind in (Terrain.WALL, Terrain.ROCK)}
    known, reached = set(fog.known), fog.known.grown().grown()
    floor, seen_solid = known - solid, known & solid
    edge = [at for at in reached & (reached - Region.of(floor)).grown() if at not in seen_solid]
    if not edge:
        return
    tree = shapely.STRtree([shapely.LineString(wall) for wall in fog.walls])
    near: list[list[Segment]] = [[] for _ in edge]
    centers = shapely.points(np.array([at.center for at in edge]))
    for place, wall in tree.query(centers, "dwithin", _NEAR).T.tolist():
        near[place].append(fog.walls[wall])
    for at, walls in zip(edge, near, strict=True):
        for outline, seen_from in _pieces(at, tuple(sorted(walls))):
            if floor.isdisjoint(seen_from):
                yield outline


@lru_cache(maxsize=20_000)
def _pieces(at: Hex, walls: tuple[Segment, ...]) -> list[tuple[Outline, list[Hex]]]:
    """Returns the pieces that walls cut a hex into, each with the adjacent hexes that see it."""
    x, y = at.center
    corners, around = tuple((x + dx, y + dy) for dx, dy in _CORNERS), at.within(1)
    if not walls:
        return [(corners, around)]
    barrier = shapely.MultiLineString(walls).buffer(_HALF_WALL, quad_segs=1, cap_style="square")
    pieces = []
    for piece in shapely.get_parts(shapely.Polygon(corners) - barrier):
        if not piece.is_empty:
            inside = piece.representative_point().coords[0]
            lines = shapely.linestrings([(near.center, inside) for near in around])
            blocked = shapely.intersects(barrier, lines)
            seen_from = [near for near, no in zip(around, blocked, strict=True) if not no]
            pieces.append((tuple(piece.exterior.coords), seen_from))
    return pieces
