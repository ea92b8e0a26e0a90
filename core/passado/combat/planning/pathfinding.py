"""The cheapest ways across the map, for a figure that must turn to go anywhere."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache, partial

from passado.combat.base.edition import EDITION
from passado.combat.body.holds import foes_in_close_combat, ways_out, why_held_in_place
from passado.combat.space.ledges import climb_cost
from passado.combat.space.multi_hex import has_clearance, runs_over
from passado.combat.space.occupancy import can_cross, passable, within_steps
from passado.conditions.close_combat import engaged
from passado.engine.game import Game
from passado.geometry import Hex, sides_between
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.shape import girth
from passado.model.turn import Stride, StrideKind

Pose = tuple[Hex, int]
"""A hex and a facing."""
Costs = tuple[float, float]
"""The cost of entering a hex forward, and of entering it any other way."""

_UNREACHED = math.inf, math.inf
_POSTURE_COST = {Posture.CROUCHING: 0.5, Posture.KNEELING: 2, Posture.CRAWLING: 2}


class SearchStyle(Enum):
    """Which strides a search may use."""

    ANY = auto()
    BACKING = auto()
    RUNNING = auto()
    CHARGING = auto()
    """Forward only, with no turning on the spot."""
    STEPPING = auto()
    """The fewest hexes, whatever they cost, with the facing kept."""


_Strides = list[tuple[StrideKind, int]]
"""Kinds of stride, each with its direction in hex sides clockwise from straight ahead."""

_FORWARD: _Strides = [("forward", 0), ("forward", 1), ("forward", 5)]
_TURNING: _Strides = [("turn", 1), ("turn", 5)]
_FACING_KEPT: _Strides = [("sidestep", 1), ("sidestep", 5), ("back", 3), ("back", 2), ("back", 4)]
_STRIDES = {
    SearchStyle.ANY: _FORWARD + _FACING_KEPT + _TURNING,
    SearchStyle.BACKING: _FORWARD[:1] + _FACING_KEPT,
    SearchStyle.RUNNING: _FORWARD + _TURNING,
    SearchStyle.CHARGING: _FORWARD,
    SearchStyle.STEPPING: _FORWARD[:1] + _FACING_KEPT,
}


class MoveCosts:
    """What each hex costs one figure to enter, in one state."""

    def __init__(self, game: Game, figure: Figure) -> None:
        self._state = game.state
        self._edition = EDITION.of(game)
        self._posture = figure.posture
        self._all_points = max(1, self._edition.move(game, figure))
        self._costs: dict[Hex, Costs | None] = {}
        self._around: dict[Hex, list[tuple[Hex, Costs | None]]] = {}
        self._flooded: dict[Hex, tuple[float, set[Hex]]] = {}
        self._bodies: Counter[Hex] = Counter()
        self.taken: dict[Hex, Figure] = {}
        """Hexes that others stand in."""
        self.foes: dict[Hex, Figure] = {}
        """Hexes that it can enter for close combat, but cross only by evading."""
        self.held = why_held_in_place(game.state, figure)
        """Why it cannot leave its hex."""
        self.shut: dict[Hex, set[Hex]] = {}
        """The neighbors of its own hex that it cannot enter without evading, keyed by its hex."""
        if engaged(figure) and not all(
            runs_over(figure, foe) for foe in foes_in_close_combat(game.state, figure)
        ):
            self.shut[figure.hex] = set(figure.hex.neighbors()) - set(ways_out(figure))
        self._girth = girth(figure.sheet.hexes) if figure.sheet.hexes > 1 else 0
        self._is_open = cache(partial(can_cross, game.state)) if self._girth else None
        for other in game.state.figures.values():
            if other.id == figure.id:
                continue
            for at in other.hexes:
                if not other.out:
                    self.taken[at] = other
                if other.side != figure.side and not other.out:
                    self.foes[at] = other
                else:
                    self._bodies[at] += 1

    def same_costs_as(self, other: "MoveCosts") -> bool:
        """Returns whether hexes cost the same as in `other`, which must be for the same figure, map
        and crowd.
        """
        return (self._posture, self._all_points) == (other._posture, other._all_points)

    def costs(self, at: Hex) -> Costs | None:
        """Returns the costs of entering a hex, or None if it cannot be entered."""
        if at not in self._costs:
            self._costs[at] = self._work_out(at)
        return self._costs[at]

    def _work_out(self, at: Hex) -> Costs | None:
        if self._posture is Posture.SITTING or not passable(self._state, at):
            return None
        terrain = self._state.battlefield.at(at)
        if self._posture.lying or terrain is Terrain.DEEP_WATER:
            return self._all_points, self._all_points
        extra = _POSTURE_COST.get(self._posture, 0) + self._bodies[at]
        ground = self._edition.ground_cost
        return ground(terrain, 1) + extra, ground(terrain, 2) + extra

    def around(self, at: Hex) -> list[tuple[Hex, Costs | None]]:
        """Returns the neighbor of a hex in each direction, with the costs of stepping there."""
        if at not in self._around:
            self._around[at] = [(to, self._stride(at, to)) for to in at.neighbors()]
        return self._around[at]

    def _stride(self, at: Hex, to: Hex) -> Costs | None:
        costs = self.costs(to)
        if costs is None or self.held or not can_cross(self._state, at, to):
            return None
        if self._is_open and not has_clearance(at, to, self._girth, self._is_open):
            return None
        field = self._state.battlefield
        if not field.elevation or self._posture.lying or field.at(to) is Terrain.DEEP_WATER:
            return costs
        climb = climb_cost(field, at, to)
        return costs[0] + climb, costs[1] + climb

    def connects(self, start: Hex, goal: Hex, strides: float) -> bool:
        """Returns whether so many strides could get there at all, which is far quicker than a
        search.
        """
        if start not in self._flooded or self._flooded[start][0] < strides:
            reached = within_steps(self._state, start, math.ceil(strides))
            self._flooded[start] = strides, set(reached)
        return goal in self._flooded[start][1]


class Search:
    """Dijkstra's search over poses, carried only as far as is asked of it."""

    def __init__(
        self,
        move_costs: MoveCosts,
        start: Pose,
        style: SearchStyle,
        limit: float,
        *,
        evading: bool = False,
    ) -> None:
        self._move_costs, self._style, self._limit = move_costs, style, limit
        self._dead_ends = set() if evading else move_costs.foes.keys() - {start[0]}
        self._shut = {} if evading else move_costs.shut
        self._best: dict[Pose, tuple[float, float]] = {start: (0, 0)}
        """The points spent on the best way yet to each pose, and how awkward that way is."""
        self._came_by: dict[Pose, tuple[Pose, StrideKind, float]] = {}
        self._paths: dict[Pose, tuple[Stride, ...]] = {start: ()}
        self._found: list[tuple[float, Pose]] = []
        self._queue: list[tuple[tuple[float, float], Pose]] = [((0, 0), start)]

    def poses(self, within: float = math.inf) -> Iterator[Pose]:
        """Yields every pose that can be reached, cheapest first."""
        index = 0
        while index < len(self._found) or self._advance():
            spent, pose = self._found[index]
            if spent > within:
                return
            yield pose
            index += 1

    def path_to(self, pose: Pose) -> tuple[Stride, ...]:
        if pose not in self._paths:
            before, kind, cost = self._came_by[pose]
            last = Stride(kind=kind, hex=pose[0], facing=pose[1], cost=cost)
            self._paths[pose] = (*self.path_to(before), last)
        return self._paths[pose]

    def _advance(self) -> bool:
        while self._queue:
            price, pose = heapq.heappop(self._queue)
            if price == self._best[pose]:
                self._found.append((price[0], pose))
                self._spread(pose, *price)
                return True
        return False

    def _spread(self, pose: Pose, spent: float, awkward: float) -> None:
        at, facing = pose
        around, stepping = self._move_costs.around(at), self._style is SearchStyle.STEPPING
        dead_end, shut = at in self._dead_ends, self._shut.get(at, ())
        for kind, offset in _STRIDES[self._style]:
            direction = (facing + offset) % 6
            there, costs = around[direction]
            # Of equal paths, prefer the one that runs forward, swerves least and turns soonest.
            if kind == "turn":
                to, cost, swerve = (at, direction), 1.0, 1 + 0.01 * spent
            elif costs is None or dead_end or there in shut:
                continue
            elif kind == "forward":
                to, cost, swerve = (there, direction), costs[0], offset != 0
            else:
                to, cost, swerve = (there, facing), costs[1], 10
            price = spent + (1 if stepping else cost), awkward + swerve
            if price[0] <= self._limit and price < self._best.get(to, _UNREACHED):
                self._best[to], self._came_by[to] = price, (pose, kind, cost)
                heapq.heappush(self._queue, (price, to))


def turning(at: Hex, facing: int, wanted: int) -> tuple[Stride, ...]:
    """Returns the strides that turn on the spot, the short way round."""
    way = 1 if (wanted - facing) % 6 <= 3 else -1
    return tuple(
        Stride(kind="turn", hex=at, facing=(facing + way * side) % 6, cost=1)
        for side in range(1, sides_between(facing, wanted) + 1)
    )
