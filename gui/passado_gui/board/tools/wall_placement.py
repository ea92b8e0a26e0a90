"""Snaps a drawn wall to the grid, to hex edges or to other walls."""

import math
from itertools import pairwise

from passado.geometry import Hex
from passado.geometry.segments import Point, Segment, nearest_point
from passado.model.battlefield import Battlefield
from passado_gui.board import grid
from passado_gui.board.tools.brushes import WallShape

_SNAP_DISTANCE = 0.25
"""The distance in yards within which a point snaps to a wall."""
_PITCH = (Hex(1, 0).center[0], 0.5)


def snapped(field: Battlefield, point: Point, shape: WallShape) -> Point:
    """Returns a point snapped to a wall's end, or else onto a wall, or else to the grid."""
    if shape == "hexes":
        return min(_corners(Hex.at(*point)), key=lambda corner: math.dist(corner, point))
    near = [field.walls[key] for key in field.wall_index.along(point, point, _SNAP_DISTANCE)]
    ends = [
        end for wall in near for end in (wall.a, wall.b) if math.dist(end, point) <= _SNAP_DISTANCE
    ]
    if ends:
        return min(ends, key=lambda end: math.dist(end, point))
    wanted = point
    if shape != "free":
        # Midway between the rows of hex centers, so that a square room cuts no hex in half.
        x, y = ((math.floor(point[n] / _PITCH[n]) + 0.5) * _PITCH[n] for n in (0, 1))
        wanted = x, y
    on_walls = (nearest_point(wanted, wall.a, wall.b) for wall in near)
    return min(on_walls, key=lambda place: math.dist(place, point), default=wanted)


def segments(start: Point, end: Point, shape: WallShape) -> list[Segment]:
    points = [start, end]
    if shape == "room" and min(abs(start[0] - end[0]), abs(start[1] - end[1])) > _SNAP_DISTANCE:
        points = [start, (end[0], start[1]), end, (start[0], end[1]), start]
    elif shape == "hexes":
        points = _along_edges(start, end)
    return [(a, b) for a, b in pairwise(points) if math.dist(a, b) > 0.05]


def _corners(at: Hex) -> list[Point]:
    hexagon = grid.hexagon(at)
    return [grid.yards(hexagon.at(corner)) for corner in range(6)]


def _along_edges(start: Point, end: Point) -> list[Point]:
    """Returns a path along hex edges, as close as it can be to the line from start to end."""
    side = grid.RADIUS / grid.YARD
    points = [start]
    while (left := math.dist(here := points[-1], end)) > 0.05:
        around = (
            (here[0] + side * math.cos(n * math.pi / 3), here[1] + side * math.sin(n * math.pi / 3))
            for n in range(6)
        )
        # Three of the six are corners, and the other three are the centers of hexes.
        corners = [p for p in around if math.dist(p, Hex.at(*p).center) > side / 2]
        onward = [p for p in corners if math.dist(p, end) < left - 1e-6]
        if not onward:
            break
        points.append(min(onward, key=lambda p: math.dist(p, nearest_point(p, start, end))))
    return points
