"""Walls, windows and doors: straight pieces that need not follow the hexes."""

import math
from collections import deque
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from passado.geometry import Hex
from passado.geometry.segments import (
    Box,
    Point,
    crossing,
    footing,
    nearest_point,
    part_way,
    segment_index,
)
from passado.model.base import Frozen

MOST_WALLS = 50_000
_WALL_CLEARANCE = 0.36
"""The yards that a token is drawn away from a wall."""

Yards = Annotated[float, Field(ge=-10_000, le=10_000)]
Place = tuple[Yards, Yards]


class WallKind(StrEnum):
    WALL = "wall"
    LOW = "low wall"
    WINDOW = "window"
    DOOR = "door"


class Fastening(StrEnum):
    LOCKED = "locked"
    BARRED = "barred"


class Wall(Frozen):
    a: Place
    b: Place
    kind: WallKind = WallKind.WALL
    open: bool = False
    """Whether it is an open door."""
    fastening: Fastening | None = None
    """What keeps a closed door shut."""
    injury: int = 0
    """The HP that a door has lost."""

    @property
    def tall(self) -> bool:
        """Returns whether it blocks sight and attacks as well as movement."""
        return self.kind in (WallKind.WALL, WallKind.DOOR) and not self.open

    @property
    def name(self) -> str:
        if self.kind is WallKind.DOOR:
            return "open door" if self.open else "closed door"
        return str(self.kind)


class WallIndex:
    """A spatial index of walls. Get one from `index_of`.

    A hex that a wall cuts belongs, whole, to the side that holds its center. Centers are a yard
    apart, so any passage over a yard wide holds a chain of them, at whatever angle it runs.
    """

    def __init__(self, walls: Mapping[int, Wall]) -> None:
        self.walls = walls
        self._ids = list(walls)
        self._index = segment_index([(w.a, w.b) for w in walls.values()]) if walls else None
        self._leans: dict[Hex, Point] = {}
        self._around: dict[Hex, tuple[Wall | None, ...]] = {}
        self.parts = lru_cache(maxsize=4096)(self._parts)

    def in_box(self, box: Box) -> list[int]:
        return [self._ids[n] for n in self._index.in_box(box)] if self._index else []

    def along(self, start: Point, end: Point, reach: float) -> list[int]:
        return [self._ids[n] for n in self._index.along(start, end, reach)] if self._index else []

    def around(self, at: Hex) -> tuple[Wall | None, ...]:
        """Returns the wall, or None, between a hex and its neighbor in each direction."""
        if not self._index:
            return (None,) * 6
        if at not in self._around:
            x, y = here = footing(at)
            near = [self.walls[key] for key in self.in_box((x - 1, y - 1, x + 1, y + 1))]
            shut = sorted((wall for wall in near if not wall.open), key=lambda wall: not wall.tall)
            self._around[at] = tuple(
                next((w for w in shut if crossing(here, there, w.a, w.b) is not None), None)
                for there in map(footing, at.neighbors())
            )
        return self._around[at]

    def _parts(self, a: Hex, b: Hex) -> bool:
        """Returns whether a full wall or a closed door stands between two hexes."""
        start, end = footing(a), footing(b)
        near = (self.walls[key] for key in self.along(start, end, 0.05))
        return any(w.tall and crossing(start, end, w.a, w.b) is not None for w in near)

    def stand(self, at: Hex) -> Point:
        """Returns where a figure in a hex is drawn: at the center, or clear of a close wall."""
        if not self._index:
            return at.center
        if at not in self._leans:
            x, y = footing(at)
            near = self.in_box(
                (x - _WALL_CLEARANCE, y - _WALL_CLEARANCE, x + _WALL_CLEARANCE, y + _WALL_CLEARANCE)
            )
            shut = [self.walls[key] for key in near if not self.walls[key].open]
            for wall in 2 * shut:
                wall_x, wall_y = nearest_point((x, y), wall.a, wall.b)
                if 0 < (gap := math.hypot(x - wall_x, y - wall_y)) < _WALL_CLEARANCE:
                    x, y = part_way((wall_x, wall_y), (x, y), _WALL_CLEARANCE / gap)
            squeezed = any(crossing(footing(at), (x, y), w.a, w.b) is not None for w in shut)
            self._leans[at] = at.center if squeezed or (x, y) == footing(at) else (x, y)
        return self._leans[at]

    def nearest(self, point: Point, reach: float, kind: WallKind | None = None) -> int | None:
        def gap(key: int) -> float:
            return math.dist(point, nearest_point(point, self.walls[key].a, self.walls[key].b))

        near = self.along(point, point, reach)
        return min((k for k in near if kind in (None, self.walls[k].kind)), key=gap, default=None)


_RECENT: deque[WallIndex] = deque(maxlen=6)


def index_of(walls: Mapping[int, Wall]) -> WallIndex:
    """Returns the index of some walls, cached by identity, since states share unchanged walls."""
    for index in tuple(_RECENT):
        if index.walls is walls or not (walls or index.walls):
            if index is not _RECENT[0]:
                # Move it to the front, so that the players' partial maps do not evict it.
                _RECENT.remove(index)
                _RECENT.appendleft(index)
            return index
    _RECENT.appendleft(index := WallIndex(walls))
    return index
