"""Walking distances and lines of sight on a map with nobody on it."""

import math
from collections import deque
from collections.abc import Callable
from functools import partial

from passado.combat.movement.flying import Flying
from passado.combat.movement.modes import Costs, MovementMode, Mover
from passado.combat.movement.swimming import Swimming
from passado.combat.movement.walking import Walking
from passado.combat.planning.pathfinding import MoveCosts, Search, SearchStyle
from passado.combat.space.lasting import harmful_hexes
from passado.combat.space.ledges import wall_on
from passado.combat.space.line_of_sight import clear
from passado.combat.space.occupancy import passable
from passado.geometry import Hex, direction_to
from passado.model.battlefield import Battlefield
from passado.model.state import State
from passado.model.walls import WallKind
from passado.tactics.caching import Cache

_DOOR = 3
_HARMFUL = 10
"""What a hex of fire adds to a walk."""
_MOST_GOALS = 300
_MOST_LINES = 100_000


def closed_door(field: Battlefield, at: Hex, direction: int) -> int | None:
    """Returns the id of a closed door on one side of a hex, or None."""
    wall = wall_on(field, at, direction)
    if wall is None or wall.kind is not WallKind.DOOR:
        return None
    return next(key for key, each in field.walls.items() if each is wall)


class _OpeningDoors(MovementMode):
    def stride(self, at: Hex, to: Hex) -> Costs | None:
        door = closed_door(self.field, at, direction_to(at, to))
        return (_DOOR, _DOOR) if door is not None and passable(self.state, to) else None


class _WaryCosts(MoveCosts):
    """The costs of walking, with more for each hex of a harmful area."""

    def __init__(self, state: State, harmful: frozenset[Hex]) -> None:
        super().__init__(Mover(state), (Walking, Swimming, _OpeningDoors))
        self._harmful = harmful

    def _adjusted(self, at: Hex, to: Hex, costs: Costs) -> Costs | None:
        return (costs[0] + _HARMFUL, costs[1] + _HARMFUL) if to in self._harmful else costs


class MapDistances:
    """The cached distances and sight on one map. Get one from `distances_for`."""

    def __init__(self, state: State) -> None:
        self.field, self.harmful = state.battlefield, harmful_hexes(state)
        self._state = State(battlefield=self.field)
        self.move_costs = _WaryCosts(self._state, self.harmful)
        self._air_costs = MoveCosts(Mover(self._state), (Flying, _OpeningDoors))
        self._searches = Cache[Search](_MOST_GOALS)
        self._lines = Cache[bool](_MOST_LINES)

    def walk(self, start: Hex, goal: Hex, *, flying: bool = False) -> float:
        """Returns the cost of moving between two hexes, or infinity if there is no way."""
        return self.walks_to(goal, flying=flying)(start)

    def walks_to(self, goal: Hex, *, flying: bool = False) -> Callable[[Hex], float]:
        """Returns `walk` for one goal. Many starts share a goal, so the search is from there."""
        costs = self._air_costs if flying else self.move_costs
        from_goal = partial(Search, costs, (goal, 0), SearchStyle.FREE, math.inf)
        return self._searches.get((goal, flying), from_goal).cost_to

    def sees(self, a: Hex, b: Hex) -> bool:
        return self._lines.get((a, b), lambda: clear(self._state, a, b))


_RECENT: deque[MapDistances] = deque(maxlen=3)


def distances_for(state: State) -> MapDistances:
    """Returns the distances for a state's map, cached by the identity of the map."""
    harmful = harmful_hexes(state) if state.lasting else frozenset()
    for distances in _RECENT:
        if distances.field is state.battlefield and distances.harmful == harmful:
            return distances
    _RECENT.appendleft(distances := MapDistances(state))
    return distances
