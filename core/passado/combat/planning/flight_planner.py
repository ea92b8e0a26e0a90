"""Plans a flyer's move: over whatever is in the way, to end at some altitude."""

import math
from collections.abc import Sequence
from functools import cached_property

from passado.combat.movement.flying import FLYING, HIGHEST_ALTITUDE, take_off, why_grounded
from passado.combat.planning.move_planner import MovePlan, Planner
from passado.combat.space.ledges import wall_on
from passado.combat.space.occupancy import PASSING_HEIGHT, occupant, place
from passado.engine.game import Game
from passado.geometry import Hex, direction_to
from passado.model.route import Gait
from passado.model.turn import Stride
from passado.wording import capitalized

_OVER_EVERYTHING = 10 * HIGHEST_ALTITUDE


class WalkOrFly:
    """The acting figure's moves in one state: on foot where that will do, and else by air."""

    def __init__(self, planner: Planner) -> None:
        self._own, self._figure, self._state = planner, planner.figure, planner.game.state

    @cached_property
    def in_the_air(self) -> Planner:
        """Returns a planner for the figure as a flyer that is above everyone else."""
        aloft: Game = self._own.game.scratch()
        take_off(aloft, self._figure.id)
        place(aloft, self._figure.id, altitude=_OVER_EVERYTHING)
        return Planner(aloft)

    @cached_property
    def why_grounded(self) -> str | None:
        return why_grounded(self._own.game, self._figure)

    @property
    def _height(self) -> int:
        """The height in feet of the body that flies. A rider's own feet are higher."""
        return self._state.battlefield.surface(self._figure.hex) + 3 * self._figure.altitude

    def plan(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None
    ) -> tuple[Planner, MovePlan]:
        """Returns the best plan, and the planner whose allowances it was judged by.

        With no `altitude`, a flyer keeps level, and one on the ground ends there.
        """
        figure, goal = self._figure, waypoints[-1] if waypoints else self._figure.hex
        level = altitude in (None, figure.altitude)
        if self.why_grounded and not level:
            return self._own, self._refused(self.why_grounded)
        if level:
            plan = self._own.plan(waypoints, gait, facing)
            safe = not plan.refusal and not any(stride.feat for stride in plan.strides)
            in_place = goal == figure.hex or occupant(self._state, goal, figure.id)
            if self.why_grounded or in_place or (safe and not figure.has(FLYING)):
                return self._own, plan
        flight = self._flight(waypoints, gait, facing, altitude)
        if flight.refusal and level and not figure.has(FLYING) and not plan.refusal:
            return self._own, plan
        return self.in_the_air, flight

    def _refused(self, why: str) -> MovePlan:
        return MovePlan(self._own.game.turn.path, refusal=f"{capitalized(why)}.")

    def _flight(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None
    ) -> MovePlan:
        figure, field, air = self._figure, self._state.battlefield, self.in_the_air
        goal = waypoints[-1] if waypoints else figure.hex
        if why := air.why_immobile or (None if goal != figure.hex else air.move_costs.held):
            return self._refused(why)
        along = (
            air.plan(waypoints, gait, facing)
            if goal != figure.hex
            else MovePlan(air.game.turn.path)
        )
        if along.refusal and not along.strides:
            return along
        if altitude is None:
            level = round((self._height - field.surface(goal)) / 3)
            altitude = max(1, level) if figure.altitude else 0
        return air.judge(MovePlan(along.kept, self._with_altitude(along.strides, altitude)))

    def _with_altitude(self, strides: tuple[Stride, ...], altitude: int) -> tuple[Stride, ...]:
        """Returns level strides with the climb and the descent that they need.

        A yard up or down costs half a point along with a yard forward, and otherwise 1.
        """
        figure, field = self._figure, self._state.battlefield
        way = [stride for stride in strides if stride.kind != "turn"]
        start = self._height
        end = field.surface(way[-1].hex if way else figure.hex) + 3 * altitude
        starts = [figure.hex, *(stride.hex for stride in way)]
        peak = max(start, end, *map(self._clearance, starts, starts[1:-1]))
        yards = math.ceil((peak - start) / 3) + math.ceil((peak - end) / 3)
        straight = max(0, yards - len(way))
        first = altitude if not way else math.ceil((peak - field.surface(figure.hex)) / 3)
        flown = [
            Stride(kind="vertical", hex=figure.hex, facing=figure.facing, cost=1, altitude=first)
            for _ in range(straight)
        ]
        sloping = yards - straight
        for stride in strides:
            over = max(1, math.ceil((peak - field.surface(stride.hex)) / 3))
            slopes = sloping > 0 and stride.kind != "turn"
            sloping -= 1 if slopes else 0
            height = altitude if way and stride.hex == way[-1].hex else over
            cost = stride.cost + (0.5 if slopes else 0)
            flown.append(stride.but(cost=cost, altitude=height if way else altitude))
        return tuple(flown)

    def _clearance(self, before: Hex, at: Hex) -> int:
        """Returns the height in feet that passes over whatever is in a hex, or on its near side."""
        state, field = self._state, self._state.battlefield
        others = (
            f for f in state.figures_at(at) if self._figure.id not in (f.id, f.rider) and not f.out
        )
        heads = (state.feet_of(other) + 3 * PASSING_HEIGHT for other in others)
        wall = 3 if wall_on(field, before, direction_to(before, at)) else 0
        return max(field.surface(at) + wall, *heads, field.surface(at))
