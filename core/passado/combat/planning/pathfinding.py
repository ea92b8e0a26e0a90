"""The cheapest ways across the map, for a figure that must turn to go anywhere."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from passado.combat.base.edition import EDITION
from passado.combat.body.holds import foes_in_close_combat, ways_out, why_held_in_place
from passado.combat.movement.climbing import Climbing
from passado.combat.movement.flying import FLYING
from passado.combat.movement.jumping import Jumping
from passado.combat.movement.modes import FEATS, MOVEMENT_MODES, Costs, Leap, Modes, Mover
from passado.combat.movement.stunts import Stunts
from passado.combat.movement.swimming import Swimming
from passado.combat.movement.walking import Walking
from passado.combat.space.lasting import WARY, harmful_hexes, hazardous_hexes
from passado.combat.space.multi_hex import has_clearance, runs_over
from passado.combat.space.occupancy import can_cross, clear_of, within_steps
from passado.conditions.close_combat import engaged
from passado.engine.game import Game
from passado.geometry import Hex, direction_to, sides_between
from passado.model.figure import Figure, Posture
from passado.model.shape import girth
from passado.model.turn import Stride, StrideKind

Pose = tuple[Hex, int]
"""A hex and a facing."""

_UNREACHED = math.inf, math.inf
_RISKY = 100
"""How awkward a feat is, so that of two equal paths the one without it is taken."""
USUAL_MODES = (Walking, Swimming, Jumping, Climbing, Stunts)


class SearchStyle(StrEnum):
    """Which strides a search may use."""

    ANY = auto()
    BACKING = auto()
    RUNNING = auto()
    CHARGING = auto()
    """Forward only, with no turning on the spot."""
    STEPPING = auto()
    """The fewest hexes, whatever they cost, with the facing kept."""
    FREE = auto()
    """Any direction at the forward cost, as if turning were free. Every pose faces 0."""
    DARING = auto()
    """As `ANY`, with jumps, vaults and climbs."""
    CAREFUL = auto()
    """As `ANY`, with clambering and climbing."""
    STUNT = auto()
    """At most a step in any direction, and then a swing, a slide or a drop."""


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
    SearchStyle.FREE: [("forward", offset) for offset in range(6)],
    SearchStyle.STUNT: [("forward", offset) for offset in range(6)],
    SearchStyle.DARING: _FORWARD + _FACING_KEPT + _TURNING,
    SearchStyle.CAREFUL: _FORWARD + _FACING_KEPT + _TURNING,
}


class Goal(NamedTuple):
    """The hexes within some yards of one."""

    hex: Hex
    yards: int = 0


_Step = tuple[StrideKind, int, int, int, float]
"""A stride's kind, direction and last facing, which of `Costs` it pays, and its swerve."""


@cache
def _steps(style: SearchStyle) -> list[tuple[list[_Step], list[int]]]:
    """Returns, for each facing, a style's strides into other hexes and the facings it can turn to.

    Of equal paths, the one that runs forward and swerves least is preferred.
    """

    def step(facing: int, kind: StrideKind, offset: int) -> _Step:
        direction = (facing + offset) % 6
        if kind != "forward":
            return kind, direction, facing, 1, 10
        return kind, direction, 0 if style is SearchStyle.FREE else direction, 0, min(offset, 1)

    return [
        (
            [step(facing, *each) for each in _STRIDES[style] if each not in _TURNING],
            [(facing + offset) % 6 for kind, offset in _STRIDES[style] if kind == "turn"],
        )
        for facing in range(6)
    ]


class MoveCosts:
    """The edges of the map and their costs, by some movement modes, with nobody in the way."""

    def __init__(self, mover: Mover, modes: Modes = USUAL_MODES) -> None:
        self._mover, self._state = mover, mover.state
        self._modes = [mode(mover) for mode in modes if mover.posture is not Posture.SITTING]
        self.insubstantial = any(mode.insubstantial for mode in modes)
        self._around: dict[Hex, list[tuple[Hex, Costs | None]]] = {}
        self._flooded: dict[Hex, tuple[float, set[Hex]]] = {}
        self.taken: dict[Hex, Figure] = {}
        """The hexes that others stand in."""
        self.foes: dict[Hex, Figure] = {}
        """The hexes that the mover can enter for close combat, but cross only by evading."""
        self.shut: dict[Hex, set[Hex]] = {}
        """The neighbors of its own hex that it cannot enter without evading, keyed by its hex."""
        self.hazards: frozenset[Hex] = frozenset()
        """The hexes of fire and the like. Of two equal paths, the one with fewer is taken."""

    def around(self, at: Hex) -> list[tuple[Hex, Costs | None]]:
        """Returns the neighbor of a hex in each direction, with the costs of stepping there."""
        if at not in self._around:
            first = self._modes[0].around(at) if self._modes else [None] * 6
            found = self._around[at] = []
            for to, by_first in zip(at.neighbors(), first, strict=True):
                costs = by_first or self._by_other_modes(at, to)
                found.append((to, costs and self._adjusted(at, to, costs)))
        return self._around[at]

    def _by_other_modes(self, at: Hex, to: Hex) -> Costs | None:
        """Returns the costs by the next mode that can make a stride, or None if none can."""
        for mode in self._modes[1:]:
            if costs := mode.stride(at, to):
                return costs
        return None

    def _adjusted(self, at: Hex, to: Hex, costs: Costs) -> Costs | None:
        """Returns a stride's costs with whatever else hinders it, or None if that stops it."""
        return costs

    def leaps(self, at: Hex, direction: int, run: int, *, careful: bool) -> Iterator[Leap]:
        """Yields the feats from a hex in a direction that end in a hex with nobody in it."""
        for mode in self._modes:
            for leap in mode.leaps(at, direction, run, careful=careful):
                walkable = leap.to == at.neighbor(direction) and self.around(at)[direction][1]
                if leap.to not in self.taken and not walkable:
                    yield leap

    def stunts(self, at: Hex) -> Iterator[Leap]:
        """Yields the stunts from a hex that end in a hex with nobody in it, or that attack."""
        for mode in self._modes:
            for leap in mode.stunts(at):
                if FEATS[leap.feat].attack or leap.to not in self.taken:
                    yield leap

    @property
    def all_points(self) -> int:
        return self._mover.all_points

    @cached_property
    def least_cost(self) -> float:
        """Returns the least that any stride into another hex can cost."""
        return min((mode.least_cost() for mode in self._modes), default=1)

    def connects(self, start: Hex, goal: Hex, strides: float) -> bool:
        """Returns whether so many strides could get there at all, which is far quicker than a
        search.
        """
        if self.insubstantial:
            return True
        if start not in self._flooded or self._flooded[start][0] < strides:
            reached = within_steps(self._state, start, math.ceil(strides))
            self._flooded[start] = strides, set(reached)
        return goal in self._flooded[start][1]


class FigureMoveCosts(MoveCosts):
    """The edges and costs for one figure in one state, with everyone else where they are."""

    def __init__(self, game: Game, figure: Figure) -> None:
        edition, state = EDITION.of(game), game.state
        points = max(1, edition.move(game, figure))
        mover = Mover(state, figure.posture, points, edition.ground_cost, game, figure)
        super().__init__(mover, MOVEMENT_MODES.apply(game, figure, USUAL_MODES))
        self._bodies: Counter[Hex] = Counter()
        self.hazards = hazardous_hexes(state, state.carrier(figure))
        self._shunned = harmful_hexes(state, figure) if self.hazards and figure.has(WARY) else ()
        body = state.carrier(figure)
        self.held = why_held_in_place(state, figure) or why_held_in_place(state, body)
        """Why it cannot leave its hex."""
        if engaged(figure) and not all(
            runs_over(body, foe) for foe in foes_in_close_combat(state, figure)
        ):
            self.shut[figure.hex] = set(figure.hex.neighbors()) - set(ways_out(figure))
        self._girth = girth(body.sheet.hexes) if body.sheet.hexes > 1 else 0
        self._is_open = (
            cache(partial(can_cross, state)) if self._girth and not figure.has(FLYING) else None
        )
        own, side = (figure.id, body.id), figure.side
        for other in state.figures.values():
            out = other.out
            if other.id in own or (out and other.fled):
                continue
            passes = self.insubstantial or clear_of(figure, other)
            for at in other.hexes:
                if not out:
                    self.taken[at] = other
                if passes:
                    continue
                if out or other.side == side:
                    self._bodies[at] += 1
                else:
                    self.foes[at] = other

    def same_costs_as(self, other: "FigureMoveCosts") -> bool:
        """Returns whether its costs are those of `other`, which is for the same figure and map."""
        mine, theirs = self._mover, other._mover
        return (mine.posture, mine.all_points) == (theirs.posture, theirs.all_points)

    def _adjusted(self, at: Hex, to: Hex, costs: Costs) -> Costs | None:
        if self.held or (to in self._shunned and at not in self._shunned):
            return None
        if self._is_open and not has_clearance(at, to, self._girth, self._is_open):
            return None
        if to in self._bodies and costs[0] < self._mover.all_points:
            return costs[0] + self._bodies[to], costs[1] + self._bodies[to]
        return costs


class Search:
    """The one search of the map: Dijkstra's over poses, carried only as far as is asked of it."""

    def __init__(
        self,
        move_costs: MoveCosts,
        start: Pose,
        style: SearchStyle,
        limit: float,
        *,
        evading: bool = False,
        run: int = 0,
        radius: int = 0,
        goal: Goal | None = None,
    ) -> None:
        """`run` is the yards that the mover has just run, which lengthen a jump.

        With a `radius`, it turns only after so many straight hexes, of which `run` are behind it.
        With a `goal` it heads there, as A* does, and only the poses there come cheapest first.
        """
        self._move_costs, self._style, self._limit = move_costs, style, limit
        self._dead_ends = set() if evading else move_costs.foes.keys() - {start[0]}
        self._shut = {} if evading else move_costs.shut
        self._best: dict[Pose, tuple[float, float]] = {start: (0, 0)}
        """The points spent on the best way yet to each pose, and how awkward that way is."""
        self._came_by: dict[Pose, tuple[Pose, StrideKind, float, str]] = {}
        self._paths: dict[Pose, tuple[Stride, ...]] = {start: ()}
        self._found: list[tuple[float, Pose]] = []
        self._settled: set[Pose] = set()
        self._queue: list[tuple[float, tuple[float, float], Pose]] = [(0, (0, 0), start)]
        self._unspread: tuple[Pose, float, float] | None = None
        """The pose last settled. Its strides wait, since most searches end at that pose."""
        self._start, self._run, self._radius = start, run, radius
        self._steps = _steps(style)
        self._stepping, self._free = style is SearchStyle.STEPPING, style is SearchStyle.FREE
        self._stunts = style is SearchStyle.STUNT
        self._feats = style in (SearchStyle.DARING, SearchStyle.CAREFUL)
        self._goal = goal
        self._per_yard = move_costs.least_cost if goal and not self._stepping else 1

    def cost_to(self, at: Hex) -> float:
        """Returns the cost of reaching a hex in a `FREE` search, or infinity if there is no way.

        It heads for that hex, as A* does, so `poses` is no longer in order of cost afterward.
        """
        pose = at, 0
        if pose not in self._settled and (self._queue or self._unspread):
            self._goal = Goal(at)
            self._queue = sorted((p[0] + to[0].distance(at), p, to) for _, p, to in self._queue)
            while pose not in self._settled and self._advance():
                pass
        return self._best[pose][0] if pose in self._settled else math.inf

    def poses(self, within: float = math.inf) -> Iterator[Pose]:
        """Yields every pose that can be reached, cheapest first."""
        index = 0
        while index < len(self._found) or self._advance():
            estimate, pose = self._found[index]
            if estimate > within:
                return
            yield pose
            index += 1

    def path_to(self, pose: Pose) -> tuple[Stride, ...]:
        if pose not in self._paths:
            before, kind, cost, feat = self._came_by[pose]
            last = _stride(kind, pose, cost, feat)
            self._paths[pose] = (*self.path_to(before), last)
        return self._paths[pose]

    def _advance(self) -> bool:
        if self._unspread:
            self._spread(*self._unspread)
            self._unspread = None
        queue, settled = self._queue, self._settled
        while queue:
            estimate, (spent, awkward), pose = heapq.heappop(queue)
            if pose not in settled:
                settled.add(pose)
                self._found.append((estimate, pose))
                self._unspread = pose, spent, awkward
                return True
        return False

    def _spread(self, pose: Pose, spent: float, awkward: float) -> None:
        at, facing = pose
        dead_end, shut = at in self._dead_ends, self._shut.get(at, ())
        if self._stunts:
            if not (dead_end or shut):
                self._spread_by_stunts(pose, spent)
            if pose != self._start:
                return
        if spent >= self._limit:
            return
        steps, turns = self._steps[facing]
        if self._radius and self._straight_into(pose) < self._radius:
            steps, turns = steps[:1], []
        around, hazards = self._move_costs.around(at), self._move_costs.hazards
        best, limit, stepping, free = self._best, self._limit, self._stepping, self._free
        for kind, direction, faces, pays, swerve in () if dead_end else steps:
            there, costs = around[direction]
            if costs is None or there in shut:
                continue
            if (total := spent + (1 if stepping else costs[pays])) > limit:
                continue
            if free:
                # Going on from the farthest first keeps a long search narrow.
                swerve = -costs[0]
            to = there, faces
            price = total, awkward + (swerve + _RISKY if there in hazards else swerve)
            if price < best.get(to, _UNREACHED):
                self._add(to, price, (pose, kind, costs[pays], ""))
        if spent + 1 <= limit:
            # Of equal paths, the one that turns soonest is preferred.
            price = spent + 1.0, awkward + (1 + 0.01 * spent)
            for faces in turns:
                if price < best.get(to := (at, faces), _UNREACHED):
                    self._add(to, price, (pose, "turn", 1.0, ""))
        if self._feats and not (dead_end or shut):
            self._spread_by_feats(pose, spent, awkward)

    def _spread_by_feats(self, pose: Pose, spent: float, awkward: float) -> None:
        at, facing = pose
        run, careful = self._run_into(pose), self._style is SearchStyle.CAREFUL
        for direction in ((facing + offset) % 6 for _, offset in _FORWARD):
            for leap in self._move_costs.leaps(at, direction, run, careful=careful):
                to, price = (leap.to, direction), (spent + leap.cost, awkward + _RISKY)
                if price[0] <= self._limit and price < self._best.get(to, _UNREACHED):
                    self._add(to, price, (pose, "forward", leap.cost, leap.feat))

    def _spread_by_stunts(self, pose: Pose, spent: float) -> None:
        at, came_by = pose[0], self._came_by.get(pose)
        if (came_by and came_by[3]) or (pose != self._start and at in self._move_costs.taken):
            return
        for leap in self._move_costs.stunts(at):
            # However far it carries the figure, a stunt and its step fit in one Move.
            cost = max(1, min(leap.cost, self._move_costs.all_points - spent))
            to, price = (leap.to, direction_to(at, leap.to)), (spent + cost, spent)
            if price < self._best.get(to, _UNREACHED):
                self._add(to, price, (pose, "forward", cost, leap.feat))

    def _straight_into(self, pose: Pose) -> int:
        """Returns the straight hexes that the best path to a pose ends with, up to the radius."""
        facing = pose[1]
        for hexes in range(self._radius):
            if pose[1] != facing:
                return hexes
            if pose == self._start:
                return hexes + self._run
            pose = self._came_by[pose][0]
        return self._radius

    def _run_into(self, pose: Pose) -> int:
        """Returns the yards of unbroken run that the best path to a pose ends with."""
        yards = 0
        while pose != self._start:
            pose, kind, _, feat = self._came_by[pose]
            if kind != "forward" or feat:
                return yards
            yards += 1
        return yards + self._run

    def _add(
        self, pose: Pose, price: tuple[float, float], came_by: tuple[Pose, StrideKind, float, str]
    ) -> None:
        self._best[pose], self._came_by[pose] = price, came_by
        estimate, goal = price[0], self._goal
        if goal and (yards := pose[0].distance(goal[0]) - goal[1]) > 0:
            estimate += yards * self._per_yard
        heapq.heappush(self._queue, (estimate, price, pose))


@lru_cache(maxsize=1 << 13)
def _stride(kind: StrideKind, to: Pose, cost: float, feat: str) -> Stride:
    """Returns a stride. It is cached, since making one is slow."""
    return Stride(kind=kind, hex=to[0], facing=to[1], cost=cost, feat=feat)


def turning(at: Hex, facing: int, wanted: int) -> tuple[Stride, ...]:
    """Returns the strides that turn on the spot, the short way round."""
    way = 1 if (wanted - facing) % 6 <= 3 else -1
    return tuple(
        _stride("turn", (at, (facing + way * side) % 6), 1, "")
        for side in range(1, sides_between(facing, wanted) + 1)
    )
