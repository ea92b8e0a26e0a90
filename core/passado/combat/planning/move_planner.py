"""Turns "go there" into strides that some maneuver allows."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from passado.combat.base.hooks import EXTRA_MOVEMENT, Allowance
from passado.combat.base.maneuver import Maneuver, Pace, find_maneuver, maneuvers
from passado.combat.body.held_items import STUCK
from passado.combat.movement.flying import FLYING
from passado.combat.movement.high_speed import Speed, speed_of, yards_along
from passado.combat.movement.jumping import broad_jump
from passado.combat.movement.modes import FEATS
from passado.combat.planning.choose_maneuver import acting, barred, incapacity
from passado.combat.planning.move_allowance import (
    Path,
    allowance_for,
    before_last_turns,
    hexes_in,
    why_too_far,
)
from passado.combat.planning.pathfinding import (
    FigureMoveCosts,
    Goal,
    Pose,
    Search,
    SearchStyle,
    turning,
)
from passado.combat.space.lasting import WARY, harmful_hexes
from passado.combat.space.ledges import HIGHEST_STEP
from passado.combat.space.occupancy import barrier, can_cross, can_stand_in, no_room
from passado.conditions.bound import BOUND
from passado.conditions.grappled import GRAPPLED
from passado.conditions.running import MOMENTUM
from passado.engine.command import Action
from passado.engine.game import Game, per_state
from passado.engine.runner import run_with_defaults
from passado.geometry import Hex
from passado.model.battlefield import ROPE_YARDS, Terrain
from passado.model.figure import Figure, Posture
from passado.model.route import Gait
from passado.model.turn import Stride
from passado.records import record
from passado.wording import capitalized, number

HALTED = "halted"
"""The mark in `Turn.used` that says the figure may move no more this turn."""

_STUNT_PROPS = (*ROPE_YARDS, Terrain.BANISTER)
_LOOK_BEYOND = 6
"""How many points past its allowance a search goes, to say how far off a refused hex is."""


@per_state
def _move_costs(game: Game, figure: Figure) -> FigureMoveCosts:
    # Costs are worked out as they are needed, so they take a game that nobody else changes.
    # Sharing the memo that keeps them would make a cycle for the garbage collector.
    unchanging = game.scratch()
    unchanging.memo = {}
    return FigureMoveCosts(unchanging, figure)


@record
class MovePlan:
    kept: tuple[Stride, ...]
    """The part of the turn's path so far that is kept."""
    strides: tuple[Stride, ...] = ()
    refusal: str | None = None

    @property
    def path(self) -> tuple[Stride, ...]:
        return self.kept + self.strides


def _most_points(allowance: Allowance) -> int:
    return allowance.points + allowance.sprint + 3 * allowance.extra_hexes


def _most_hexes(allowance: Allowance) -> int:
    return allowance.hexes + allowance.extra_hexes


class Planner:
    """A planner of the acting figure's moves in one state, which caches its searches."""

    def __init__(
        self, game: Game, considered: Sequence[Maneuver] = (), *, quick: bool = False
    ) -> None:
        """A `quick` planner is for a single path whose refusal nobody reads.

        Its searches head for the goal, and go no farther than the figure can.
        """
        self.game, self._quick = game, quick
        self.figure = acting(game)
        turn = game.turn
        if not considered:
            chosen = turn.maneuver or (turn.only and turn.only[0])
            considered = [find_maneuver(game, chosen)] if chosen else maneuvers(game)
        self._considered = considered
        self._searches: dict[Hashable, Search] = {}

    # These are all lazy, since an attack on a foe in reach needs hardly any of them.

    @cached_property
    def move_costs(self) -> FigureMoveCosts:
        return _move_costs(self.game, self.figure)

    @cached_property
    def wary(self) -> "Planner | None":
        """Returns a planner that keeps out of harmful areas, or None if it would be the same."""
        if self.figure.has(WARY) or not harmful_hexes(self.game.state, self.figure):
            return None
        trial = self.game.scratch(quiet=True)
        trial.add_effect(self.figure.id, WARY.make({}))
        return Planner(trial, self._considered)

    @cached_property
    def speed(self) -> Speed | None:
        return speed_of(self.game, self.figure)

    def wide_turns(self, yards: int, before: Path = (), *, evading: bool = False) -> Search:
        """Returns a search that needs no roll to turn, in a move of some yards at high speed."""
        assert self.speed
        start = (before[-1].hex, before[-1].facing) if before else None
        run = self.speed.straight_after((*self.game.turn.path, *before))
        radius = self.speed.radius(yards)
        return self.search(SearchStyle.CHARGING, start, evading=evading, run=run, radius=radius)

    def allowance(self, maneuver: Maneuver) -> Allowance:
        return allowance_for(self.game, self.figure, maneuver)

    def _open_allowances(self) -> Iterator[Allowance]:
        for maneuver in self._considered:
            if maneuver.pace is not Pace.NONE and not barred(self.game, maneuver):
                yield self.allowance(maneuver)

    @cached_property
    def allowances(self) -> list[Allowance]:
        return list(self._open_allowances())

    @cached_property
    def limit(self) -> float:
        farthest = self._farthest(_most_points)
        return self.points_left(farthest) if farthest else 0

    @cached_property
    def _free_hexes(self) -> int:
        farthest = self._farthest(_most_hexes)
        return _most_hexes(farthest) if farthest else 0

    def _farthest(self, measure: Callable[[Allowance], int]) -> Allowance | None:
        """Returns the open allowance that goes farthest by some measure, or None."""
        moving = (self.allowance(m) for m in self._considered if m.pace is not Pace.NONE)
        # Whether a maneuver is barred is the slower question, so it is asked of the fewest.
        farthest_first = sorted(moving, key=measure, reverse=True)
        return next((a for a in farthest_first if not barred(self.game, a.maneuver)), None)

    def share_costs_with(self, farther: "Planner") -> None:
        """Reuses the cached hex costs of a planner with more movement, if they are the same."""
        if self.move_costs.same_costs_as(farther.move_costs):
            self.move_costs = farther.move_costs

    def points_left(self, allowance: Allowance) -> float:
        """Returns an upper bound on the movement points left, counting each free hex as 3."""
        spent = sum(stride.cost for stride in self.game.turn.path)
        return max(_most_points(allowance) - spent, 0)

    @cached_property
    def why_immobile(self) -> str | None:
        """Returns why the figure can neither move nor turn, or None if it can."""
        maneuver = self._considered[0]
        if not any(self._open_allowances()):
            return barred(self.game, maneuver) or f"{maneuver.label} allows no movement"
        if HALTED in self.game.turn.used:
            return f"{self.figure.name} can move no farther this turn"
        if self.figure.mount and (why := incapacity(self.game[self.figure.mount])):
            return why
        if self.figure.has(BOUND):
            return f"{self.figure.name} is bound"
        if self.figure.has(STUCK):
            return f"{self.figure.name} must free the stuck weapon or drop it"
        return None

    def search(
        self,
        style: SearchStyle,
        start: Pose | None = None,
        *,
        evading: bool = False,
        run: int = 0,
        radius: int = 0,
        goal: Goal | None = None,
        limit: float | None = None,
    ) -> Search:
        """Returns a search. With no `limit`, it goes beyond what any maneuver allows."""
        if limit is None:
            limit = self._free_hexes if style is SearchStyle.STEPPING else self.limit + _LOOK_BEYOND
        start = start or (self.figure.hex, self.figure.facing)
        key = start, style, evading, run, radius, goal, limit
        if key not in self._searches:
            self._searches[key] = Search(
                self.move_costs,
                start,
                style,
                limit,
                evading=evading,
                run=run,
                radius=radius,
                goal=goal,
            )
        return self._searches[key]

    def fitting(self, path: Path, among: Sequence[Allowance] = ()) -> list[Allowance]:
        """Returns the allowances that a path fits within."""
        state, turn = self.game.state, self.game.turn
        fit = [a for a in among or self.allowances if not why_too_far(state, a, turn, path)]
        # A path that only fits a maneuver with no defenses is refused until that maneuver is
        # chosen.
        attacks = path and path[-1].feat and FEATS[path[-1].feat].attack
        asked = turn.maneuver or turn.only or attacks
        return fit if asked or any(a.maneuver.keeps_defenses for a in fit) else []

    def plan(self, waypoints: Sequence[Hex], gait: Gait, facing: int | None = None) -> MovePlan:
        """Returns the best path through some waypoints, or a plan with the reason why there is
        none.
        """
        path = self.game.turn.path
        if self.why_immobile:
            return MovePlan(path, refusal=f"{capitalized(self.why_immobile)}.")
        if all(at == self.figure.hex for at in waypoints):
            return self._turn_on_the_spot(self.figure.facing if facing is None else facing)
        if self.figure.posture is Posture.SITTING:
            return MovePlan(path, refusal=f"{self.figure.name} is sitting.")
        if self.move_costs.held:
            return MovePlan(path, refusal=f"{self.move_costs.held}.")
        if blocker := no_room(self.game.state, waypoints[-1], self.figure.id):
            return MovePlan(path, refusal=f"{capitalized(blocker)} is in the way.")
        too_long = None
        for strides in self._ways(waypoints, gait):
            if facing is not None:
                strides += turning(strides[-1].hex, strides[-1].facing, facing)
            plan = self.judge(MovePlan(path, strides))
            if not plan.refusal:
                return plan
            too_long = too_long or plan
            far = self.figure.hex.distance(waypoints[-1]) > max(self.limit, self._free_hexes)
            if far and not self.stunt_to(waypoints[-1]):
                break
        feat = too_long and any(stride.feat for stride in too_long.strides)
        if self.figure.has(FLYING) and too_long:
            return too_long
        if why := self._gap_to(waypoints[-1]) or (None if feat else self.barrier_to(waypoints[-1])):
            return MovePlan(path, refusal=why)
        return too_long or MovePlan(path, refusal=f"{self.figure.name} has no way there this turn.")

    def barrier_to(self, at: Hex) -> str | None:
        """Returns a sentence on what blocks a stride into an adjacent hex, or None."""
        beside = self.figure.hex.distance(at) == 1
        name = barrier(self.game.state, self.figure.hex, at) if beside else None
        return name and f"{capitalized(name)} is in the way."

    def _gap_to(self, goal: Hex) -> str | None:
        """Returns a sentence on a gap in the way that is too wide to jump, or None."""
        figure, field = self.figure, self.game.state.battlefield
        level = field.surface(figure.hex)
        if (
            figure.hex.distance(goal) > self.limit
            or abs(field.surface(goal) - level) > HIGHEST_STEP
        ):
            return None
        low = [field.surface(pair[0]) < level - HIGHEST_STEP for pair in figure.hex.between(goal)]
        if True not in low:
            return None
        feet = broad_jump(self.game, figure, low.index(True) + self.run_after(()))
        if 3 * sum(low) <= feet:
            return None
        return (
            f"The gap is {3 * sum(low)} ft, and {figure.name} can jump {number(feet)} from there."
        )

    def run_after(self, strides: Path) -> int:
        """Returns the yards of run that the turn's path ends with, after some more strides."""
        path = (*self.game.turn.path, *strides)
        run = len(list(takewhile(lambda s: s.kind == "forward" and not s.feat, reversed(path))))
        momentum = MOMENTUM.of(self.figure) if run == len(path) else None
        return run + (momentum["yards"] if momentum else 0)

    def judge(self, plan: MovePlan) -> MovePlan:
        """Returns the plan, with a refusal added if no maneuver allows its path."""
        if any(self.fitting(plan.path, [allowance]) for allowance in self._open_allowances()):
            return plan
        longest = max(self.allowances, key=lambda a: (a.points + a.sprint, a.hexes))
        reason = why_too_far(self.game.state, longest, self.game.turn, plan.path)
        return MovePlan(plan.kept, plan.strides, f"Too far for {longest.maneuver.label}: {reason}.")

    def _turn_on_the_spot(self, facing: int) -> MovePlan:
        """Returns the plan to turn in place.

        It replaces the last turning, so a change of mind is free.
        """
        turn = self.game.turn
        settled = turn.moved_before_acting
        kept = turn.path[:settled] + tuple(before_last_turns(turn.path[settled:]))
        was = self.figure.facing
        if len(kept) < len(turn.path):
            was = kept[-1].facing if kept else turn.start_facing
        return self.judge(MovePlan(kept, turning(self.figure.hex, was, facing % 6)))

    def _ways(self, waypoints: Sequence[Hex], gait: Gait) -> Iterator[tuple[Stride, ...]]:
        field = self.game.state.battlefield
        asked = gait is Gait.STUNT or any(field.at(at) in _STUNT_PROPS for at in waypoints[:-1])
        if asked and (strides := self.stunt_to(waypoints[-1])):
            yield strides
        styles = {
            Gait.STUNT: [SearchStyle.ANY],
            Gait.CHEAPEST: [SearchStyle.ANY, SearchStyle.CHARGING, SearchStyle.STEPPING],
            Gait.BACKING: [SearchStyle.BACKING, SearchStyle.STEPPING],
            Gait.RUNNING: [SearchStyle.RUNNING],
            Gait.CAREFUL: [SearchStyle.ANY],
        }[gait]
        if gait is Gait.CHEAPEST and self._is_a_step(waypoints):
            styles.insert(0, SearchStyle.STEPPING)
        for evading in (False, True):
            if evading and not self._could_evade:
                break
            if self.speed and gait is not Gait.BACKING:
                yield from self._at_speed(self.speed, waypoints, evading)
            for style in styles:
                if strides := self._through(waypoints, style, evading):
                    yield strides
        # A feat is tried only when no safe way will do.
        if gait is not Gait.BACKING and not field.bare:
            if gait is Gait.CHEAPEST and (strides := self.stunt_to(waypoints[-1])):
                yield strides
            style = SearchStyle.CAREFUL if gait is Gait.CAREFUL else SearchStyle.DARING
            if strides := self._through(waypoints, style, False):
                yield strides

    @property
    def _could_evade(self) -> bool:
        near = any(self.figure.hex.distance(at) <= self.limit + 1 for at in self.move_costs.foes)
        return near and not self.figure.has(GRAPPLED)

    def stunt_to(self, goal: Hex) -> tuple[Stride, ...]:
        """Returns a step and a swing, a slide or a drop that end in a hex, or () if none does."""
        borne = self.figure.mount or self.figure.has(FLYING)
        if self.game.state.battlefield.bare or self.move_costs.held or borne:
            return ()
        search = self.search(SearchStyle.STUNT)
        ways = (search.path_to(pose) for pose in search.poses() if pose[0] == goal)
        return min((way for way in ways if way and way[-1].feat), key=len, default=())

    def _at_speed(
        self, speed: Speed, waypoints: Sequence[Hex], evading: bool
    ) -> Iterator[tuple[Stride, ...]]:
        """Yields the ways at high speed that turn no sooner than is safe."""
        legs = pairwise([self.figure.hex, *waypoints])
        shortest = yards_along(self.game.turn.path) + sum(a.distance(b) for a, b in legs)
        if not speed.radius(shortest):
            return
        for yards in range(shortest, speed.most + 1, speed.move):
            strides: tuple[Stride, ...] = ()
            for waypoint in waypoints:
                search = self.wide_turns(yards, strides, evading=evading)
                end = next((pose for pose in search.poses(self.limit) if pose[0] == waypoint), None)
                if end is None:
                    break
                strides += search.path_to(end)
            else:
                if strides and not speed.hard_turns((*self.game.turn.path, *strides)):
                    yield strides

    def _is_a_step(self, waypoints: Sequence[Hex]) -> bool:
        return (
            len(waypoints) == 1
            and self.figure.hex.distance(waypoints[0]) == 1
            and not hexes_in(self.game.turn.path)
            and any(each.maneuver.pace is Pace.STEP for each in self._open_allowances())
        )

    def _through(
        self, waypoints: Sequence[Hex], style: SearchStyle, evading: bool
    ) -> tuple[Stride, ...]:
        strides: tuple[Stride, ...] = ()
        pose = self.figure.hex, self.figure.facing
        for waypoint in waypoints:
            too_far = pose[0].distance(waypoint) > self.limit + _LOOK_BEYOND
            if too_far or not can_stand_in(self.game.state.battlefield, waypoint):
                return ()
            feats = style in (SearchStyle.DARING, SearchStyle.CAREFUL)
            if not (
                feats
                or self.figure.has(FLYING)
                or can_cross(self.game.state, pose[0], waypoint)
                or self.move_costs.connects(pose[0], waypoint, self.limit + _LOOK_BEYOND)
            ):
                return ()
            run = self.run_after(strides) if feats else 0
            # A search with no goal serves every hex that a drag passes over.
            direct = not feats and (self._quick or pose[0].distance(waypoint) == 1)
            goal = Goal(waypoint) if direct else None
            search = self.search(style, pose, evading=evading, run=run, goal=goal)
            poses = search.poses(self.limit + self._free_hexes if self._quick else math.inf)
            end = next((found for found in poses if found[0] == waypoint), None)
            if end is None:
                return ()
            strides, pose = strides + search.path_to(end), end
        return strides


def extra_movement(game: Game) -> tuple[Action, Planner] | None:
    """Returns an action that lets the acting figure go farther, and a planner for after it."""
    for action in EXTRA_MOVEMENT.all(game, acting(game)):
        if not action.reason:
            trial = game.scratch()
            run_with_defaults(action.command.procedure(trial))
            return action, Planner(trial)
    return None
