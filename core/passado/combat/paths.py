"""The cheapest ways across the map, for a figure that must turn to go anywhere."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto

from passado.combat.edition import EDITION
from passado.combat.ground import passable
from passado.engine.game import Game
from passado.geometry import DIRECTIONS, Hex, sides_between
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.turn import Stride, StrideKind

Pose = tuple[Hex, int]
"""A hex and a facing."""

_POSTURE_COST = {Posture.CROUCHING: 0.5, Posture.KNEELING: 2, Posture.CRAWLING: 2}


class Style(Enum):
    """Which strides a search may use."""

    ANY = auto()
    BACKING = auto()
    RUNNING = auto()
    CHARGING = auto()
    """Forward, with no turning on the spot."""
    STEPPING = auto()
    """Fewest hexes, whatever they cost, with the facing kept."""


class Going:
    """What each hex costs one figure, as things stand."""

    def __init__(self, game: Game, figure: Figure) -> None:
        self._state = game.state
        self._edition = EDITION.of(game)
        self._posture = figure.posture
        self._all_points = max(1, self._edition.move(figure))
        self._costs: dict[Hex, tuple[float, float] | None] = {}
        self._bodies: Counter[Hex] = Counter()
        self.taken: dict[Hex, Figure] = {}
        """Hexes that it cannot stop in."""
        self.foes: dict[Hex, Figure] = {}
        """Hexes that it can cross only by evading."""
        for other in game.state.figures.values():
            for at in other.hexes if other.id != figure.id else ():
                if not other.out:
                    self.taken[at] = other
                if other.side != figure.side and not other.out:
                    self.foes[at] = other
                else:
                    self._bodies[at] += 1

    def costs(self, at: Hex) -> tuple[float, float] | None:
        """For entering a hex forward, and any other way. None if it cannot be entered."""
        if at not in self._costs:
            self._costs[at] = self._work_out(at)
        return self._costs[at]

    def _work_out(self, at: Hex) -> tuple[float, float] | None:
        if self._posture is Posture.SITTING or not passable(self._state, at):
            return None
        terrain = self._state.battlefield.at(at)
        if self._posture.lying or terrain is Terrain.DEEP_WATER:
            return self._all_points, self._all_points
        extra = _POSTURE_COST.get(self._posture, 0) + self._bodies[at]
        ground = self._edition.ground_cost
        return ground(terrain, 1) + extra, ground(terrain, 2) + extra

    def strides(self, pose: Pose, style: Style) -> Iterator[tuple[StrideKind, Pose, float]]:
        at, facing = pose
        turns = style in (Style.ANY, Style.RUNNING, Style.CHARGING)
        keeps = style in (Style.ANY, Style.BACKING, Style.STEPPING)
        for offset in (0, 1, 5, 3, 2, 4) if keeps else (0, 1, 5):
            direction = (facing + offset) % 6
            q, r = DIRECTIONS[direction]
            to = Hex(at.q + q, at.r + r)
            if costs := self.costs(to):
                ahead = offset in (0, 1, 5)
                if offset == 0 or (ahead and turns):
                    yield "forward", (to, direction), costs[0]
                if offset and keeps:
                    yield "sidestep" if ahead else "back", (to, facing), costs[1]
        if style in (Style.ANY, Style.RUNNING):
            yield "turn", (at, (facing + 1) % 6), 1
            yield "turn", (at, (facing - 1) % 6), 1


class Search:
    """Dijkstra's search over poses, carried only as far as is asked of it."""

    def __init__(
        self, going: Going, start: Pose, style: Style, limit: float, *, evading: bool = False
    ) -> None:
        self._going, self._style, self._limit, self._evading = going, style, limit, evading
        self._came_by: dict[Pose, tuple[Pose, StrideKind, float] | None] = {}
        self._found: list[tuple[float, Pose]] = []
        self._queue: list[tuple[float, float, Pose, tuple[Pose, StrideKind, float] | None]]
        self._queue = [(0, 0, start, None)]

    def poses(self, within: float = math.inf) -> Iterator[Pose]:
        """Every pose that can be reached, cheapest first."""
        index = 0
        while index < len(self._found) or self._advance():
            spent, pose = self._found[index]
            if spent > within:
                return
            yield pose
            index += 1

    def path_to(self, pose: Pose) -> tuple[Stride, ...]:
        strides = []
        while came_by := self._came_by[pose]:
            before, kind, cost = came_by
            strides.append(
                Stride.model_construct(kind=kind, hex=pose[0], facing=pose[1], cost=cost)
            )
            pose = before
        return tuple(reversed(strides))

    def _advance(self) -> bool:
        while self._queue:
            spent, awkward, pose, came_by = heapq.heappop(self._queue)
            if pose in self._came_by:
                continue
            self._came_by[pose] = came_by
            self._found.append((spent, pose))
            for kind, to, cost in self._going.strides(pose, self._style):
                total = spent + (1 if self._style is Style.STEPPING else cost)
                blocked = to[0] in self._going.foes and to[0] != pose[0] and not self._evading
                if total <= self._limit and to not in self._came_by and not blocked:
                    # Of equal paths, prefer the one that runs forward and swerves least.
                    swerve = 10 if kind in ("sidestep", "back") else to[1] != pose[1]
                    late = 0.01 * spent if kind == "turn" else 0
                    entry = (total, awkward + swerve + late, to, (pose, kind, cost))
                    heapq.heappush(self._queue, entry)
            return True
        return False


def turning(at: Hex, facing: int, wanted: int) -> tuple[Stride, ...]:
    """The strides that turn on the spot, the short way round."""
    way = 1 if (wanted - facing) % 6 <= 3 else -1
    return tuple(
        Stride(kind="turn", hex=at, facing=(facing + way * side) % 6, cost=1)
        for side in range(1, sides_between(facing, wanted) + 1)
    )
