"""Suggested moves for a figure that can fly."""

from collections.abc import Callable

from passado.combat.base.maneuver import MOVE
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.speed_control import hard_turns_ahead
from passado.combat.movement.flying import flight_of, why_grounded
from passado.combat.planning.flight_planner import WalkOrFly
from passado.combat.planning.pathfinding import SearchStyle
from passado.geometry import Hex, direction_to
from passado.model.route import Gait
from passado.tactics.context import Context

_MOST_TRIES = 8
_CRUISING = 3
"""The altitude at which it crosses open ground, out of reach of those on foot."""


def can_fly(context: Context) -> bool:
    return not why_grounded(context.game, context.me) and context.open_to(MOVE)


def best_flight(
    context: Context, cost: Callable[[Hex], float], toward: Hex, reach: int
) -> Move | None:
    """Returns the flight to the hex of least cost, ending low if that is within reach of `toward`.

    A flyer that cannot hover lands there.
    """
    moves, flight = WalkOrFly(context.planner), flight_of(context.game, context.me)
    air, low = moves.in_the_air, 1 if flight and flight.hovers else 0
    poses = air.search(SearchStyle.RUNNING).poses(air.limit)
    free = dict.fromkeys(at for at, _ in poses if at not in air.move_costs.taken)
    if speed := air.speed:
        # It goes no faster than it can slow down from before it gets there.
        start = context.me.hex
        free = {
            at: None
            for at in free
            if start.distance(at) - speed.move < at.distance(toward) - reach
            or start.distance(at) < speed.move
        }
    too_high = context.me.altitude > low and context.me.hex.distance(toward) <= reach + 1
    better = sorted((at for at in free if cost(at) < cost(context.me.hex) or too_high), key=cost)
    # The best may all be just too far, once the climb is paid for.
    for at in [*better[:_MOST_TRIES], *better[_MOST_TRIES::_MOST_TRIES]][: 3 * _MOST_TRIES]:
        mark = context.game.state.feet_at(toward) - context.game.state.battlefield.surface(at)
        near = at.distance(toward) <= reach + 1
        altitude = max(0, mark // 3) + (low if near else _CRUISING)
        move = Move(
            waypoints=(at,), gait=Gait.RUNNING, facing=direction_to(at, toward), altitude=altitude
        )
        moved = at != context.me.hex or altitude != context.me.altitude
        if not moved:
            continue
        plan = moves.plan(move.waypoints, move.gait, move.facing, altitude)[1]
        if not (
            plan.refusal or hard_turns_ahead(context.game, context.me, plan.kept, plan.strides)
        ):
            return move
    return None
