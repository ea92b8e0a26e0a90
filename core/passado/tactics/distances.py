"""Walking distances and lines of sight on a map with nobody on it."""

import heapq
import math
from collections import deque

from passado.combat.space.line_of_sight import clear
from passado.combat.space.occupancy import SLOW, can_cross, passable
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.state import State
from passado.model.walls import WallKind
from passado.tactics.caching import Cache

_DOOR = 3
_SWIM = 6
_MOST_GOALS = 300
_MOST_LINES = 100_000


class MapDistances:
    """The cached distances and sight on one map. Get one from `distances_for`."""

    def __init__(self, state: State) -> None:
        self.field = state.battlefield
        self._state = State(battlefield=self.field)
        self._ways: dict[Hex, list[tuple[Hex, int]]] = {}
        self._floods = Cache[tuple[dict[Hex, int], dict[Hex, int]]](_MOST_GOALS)
        """By goal: the hexes whose cost is settled, and those at the fringe with their best yet."""
        self._lines = Cache[bool](_MOST_LINES)

    def door(self, at: Hex, direction: int) -> int | None:
        """Returns the id of a closed door on one side of a hex."""
        wall = self.field.wall_index.around(at)[direction]
        if wall is None or wall.kind is not WallKind.DOOR:
            return None
        return next(key for key, each in self.field.walls.items() if each is wall)

    def ways(self, at: Hex) -> list[tuple[Hex, int]]:
        """Returns the neighbors that can be walked to, each with roughly what that costs."""
        if at not in self._ways:
            found = []
            for direction, to in enumerate(at.neighbors()):
                terrain = self.field.at(to)
                if can_cross(self._state, at, to):
                    swims = terrain is Terrain.DEEP_WATER
                    found.append((to, _SWIM if swims else 2 if terrain in SLOW else 1))
                elif passable(self._state, to) and self.door(at, direction) is not None:
                    found.append((to, _DOOR))
            self._ways[at] = found
        return self._ways[at]

    def walk(self, start: Hex, goal: Hex) -> float:
        """Returns the walking cost between two hexes, or infinity if there is no way.

        It is an A* search from the goal, taken up where it left off.
        """
        settled, fringe = self._floods.get(goal, lambda: ({}, {goal: 0}))
        if start in settled:
            return settled[start]
        queue = sorted((spent + at.distance(start), -spent, at) for at, spent in fringe.items())
        while start not in settled and queue:
            *_, at = heapq.heappop(queue)
            if at not in settled:
                settled[at] = fringe.pop(at)
                for to, cost in self.ways(at):
                    spent = settled[at] + cost
                    if to not in settled and spent < fringe.get(to, math.inf):
                        fringe[to] = spent
                        heapq.heappush(queue, (spent + to.distance(start), -spent, to))
        return settled.get(start, math.inf)

    def sees(self, a: Hex, b: Hex) -> bool:
        return self._lines.get((a, b), lambda: clear(self._state, a, b))


_RECENT: deque[MapDistances] = deque(maxlen=3)


def distances_for(state: State) -> MapDistances:
    """Returns the distances for a state's map, cached by the identity of the map."""
    for distances in _RECENT:
        if distances.field is state.battlefield:
            return distances
    _RECENT.appendleft(distances := MapDistances(state))
    return distances
