"""Getting somewhere: round walls, through doors, and to the side of a foe."""

import heapq
import math
from collections.abc import Callable
from functools import partial

from passado.combat.base.maneuver import MOVE, Maneuver, find_maneuver
from passado.combat.gm.edit_map import SwingDoor
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.move_allowance import allowance_for
from passado.combat.planning.move_planner import Planner
from passado.combat.space.occupancy import obstacle
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Figure
from passado.model.route import Gait
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.distances import distances_for
from passado.tactics.temperament import is_beast

Way = tuple[Hex, ...]

_MOST_TRIES = 12
_MOST_QUARRIES = 3
_FLANKS = {Arc.FRONT: 0, Arc.LEFT: 0.8, Arc.RIGHT: 1, Arc.BACK: 1.4}
_LURKING = 2
_MIDDLE = Hex(0, 0)


def _pace(context: Context) -> Maneuver:
    turn = context.turn
    return find_maneuver(context.game, turn.maneuver or (turn.only[0] if turn.only else MOVE.id))


def _reachable(context: Context) -> dict[Hex, Way]:
    """Returns the hexes that it could run to and stop in, with their paths.

    Turning is estimated.
    """
    me, move_costs = context.me, context.planner.move_costs
    allowance = allowance_for(context.game, me, _pace(context))
    points = max(allowance.points, allowance.hexes) - sum(s.cost for s in context.turn.path)
    ways: dict[Hex, Way] = {}
    queue: list[tuple[float, int, Way, int]] = [(0, 0, (me.hex,), me.facing)]
    while queue:
        spent, bends, way, facing = heapq.heappop(queue)
        if way[-1] in ways:
            continue
        ways[way[-1]] = way[1:]
        for direction, (to, costs) in enumerate(move_costs.around(way[-1])):
            if costs and to not in ways and to not in move_costs.foes:
                sides = min((direction - facing) % 6, (facing - direction) % 6)
                price = spent + costs[0] + max(0, sides - 1)
                # A sprint is for a run forward on good ground, where each hex costs 1.
                sprint = allowance.sprint if price == len(way) else 0
                if price <= points + sprint or len(way) == 1:
                    heapq.heappush(queue, (price, bends + sides, (*way, to), direction))
    return {at: way for at, way in ways.items() if way and at not in move_costs.taken}


def _run_to(context: Context, way: Way, facing: Hex) -> Move | None:
    """Returns a move along a path that ends facing a hex, or as nearly as it can, or None."""
    wanted, planner = direction_to(way[-1], facing), context.planner
    allowed = Planner(context.game, [_pace(context)])
    gait = Gait.RUNNING if len(way) > 1 else Gait.CHEAPEST
    for turned in (wanted, (wanted + 1) % 6, (wanted - 1) % 6):
        plan = planner.plan(way, gait, turned)
        if not (plan.refusal or allowed.why_immobile or allowed.judge(plan).refusal):
            return Move(waypoints=way, gait=gait, facing=turned)
    return None


def best_move(context: Context, cost: Callable[[Hex], float], facing: Hex) -> Move | None:
    """Returns the move to the reachable hex of least cost, or None if none beats its own."""
    if not context.open_to(_pace(context)):
        return None
    ways, now = _reachable(context), cost(context.me.hex)
    costs = {at: cost(at) for at in ways}
    better = sorted((at for at in ways if costs[at] < now), key=costs.__getitem__)
    # If the best are all just too far, the nearest will do.
    tries = better[:_MOST_TRIES] + [at for at in ways if at in better[_MOST_TRIES:]][:2]
    return next(filter(None, (_run_to(context, ways[at], facing) for at in tries)), None)


def _open_door(context: Context, goal: Hex) -> TurnPlan | None:
    me, distances = context.me, distances_for(context.game.state)
    if is_beast(me) or not context.maneuver(READY.id):
        return None
    ways = distances.ways(me.hex)
    onward = min(ways, key=lambda way: distances.walk(way[0], goal), default=None)
    door = distances.door(me.hex, direction_to(me.hex, onward[0])) if onward else None
    if door is None:
        return None
    # The Ready comes last, since a roll that it calls for would cut off whatever follows it.
    commands = SwingDoor(door=door), maneuver_command(READY.id, "other")
    return TurnPlan(commands=commands, words="open the door", reason="it is in the way")


def go_to(context: Context, goal: Hex, words: str, reason: str) -> TurnPlan | None:
    move = best_move(context, partial(distances_for(context.game.state).walk, goal=goal), goal)
    return (
        TurnPlan(commands=(move,), words=words, reason=reason)
        if move
        else _open_door(context, goal)
    )


def search(context: Context) -> TurnPlan | None:
    """Returns a plan to go to the middle of the map, where sides that know of no foe meet."""
    state, distances = context.game.state, distances_for(context.game.state)
    around = sorted(_MIDDLE.within(4), key=_MIDDLE.distance)
    free = (at for at in around if not obstacle(state, at, context.me.id))
    goal = next((at for at in free if distances.walk(context.me.hex, at) < math.inf), None)
    return goal and go_to(context, goal, "look for the enemy", "it knows of no foe")


def _foes_to_approach(context: Context) -> list[Figure]:
    """Returns the nearest foes on foot, preferring one that a friend fights alone to one mobbed or
    unseen.
    """
    distances = distances_for(context.game.state)

    def trouble(foe: Figure) -> float:
        crowd = sum(friend.hex.distance(foe.hex) <= 1 for friend in context.friends)
        walk = distances.walk(context.me.hex, foe.hex)
        if crowd:
            return walk / 2 if crowd == 1 else walk + 2 * (crowd - 1)
        return walk if distances.sees(context.me.hex, foe.hex) else 2 * walk

    return sorted(context.foes[: 2 * _MOST_QUARRIES], key=trouble)[:_MOST_QUARRIES]


def _from_striking(context: Context, foe: Figure, reach: int, at: Hex) -> float:
    """Returns roughly how many hexes a hex is from a good place to strike a foe."""
    walk = distances_for(context.game.state).walk(at, foe.hex)
    if walk == math.inf:
        return 1000 + at.distance(foe.hex)
    yards = at.distance(foe.hex)
    if yards > reach + 1 or walk > yards + 1:
        return walk - reach
    others = sum(at.distance(other.hex) <= 1 for other in context.foes if other is not foe)
    flank = _FLANKS[arc_of(foe.hex, foe.facing, at)] * (1 if yards <= reach else 0.4)
    flank *= _LURKING if context.me.tag.hidden else 1
    return abs(yards - reach) * (1 if yards > reach else 0.5) - flank + 0.3 * others


def advance(context: Context) -> TurnPlan | None:
    reach = max(1, context.reach)
    for foe in _foes_to_approach(context):
        if move := best_move(context, partial(_from_striking, context, foe, reach), foe.hex):
            end = move.waypoints[-1]
            near = end.distance(foe.hex) <= reach + 1
            flanks = near and arc_of(foe.hex, foe.facing, end) is not Arc.FRONT
            words = f"{'flank' if flanks else 'close with' if near else 'advance on'} {foe.name}"
            return TurnPlan(
                commands=(move,), words=words, reason="out of reach", foe=foe.id, flanks=flanks
            )
        if door := _open_door(context, foe.hex):
            return door
    return None


def find_a_shot(context: Context) -> TurnPlan | None:
    """Returns a plan to move a few yards nearer the foe, to where it can be seen, or None."""
    distances, foe = distances_for(context.game.state), context.foes[0]
    wanted = max(3, context.yards_to(foe) - 3)

    def cost(at: Hex) -> float:
        if at == context.me.hex:
            return math.inf
        if distances.sees(at, foe.hex):
            return abs(at.distance(foe.hex) - wanted)
        return 100 + min(distances.walk(at, foe.hex), 1000 + at.distance(foe.hex))

    blind = not distances.sees(context.me.hex, foe.hex)
    if blind and (door := _open_door(context, foe.hex)):
        return door
    move = best_move(context, cost, foe.hex)
    words = f"move for a shot at {foe.name}"
    reason = "no good shot from here"
    return TurnPlan(commands=(move,), words=words, reason=reason, foe=foe.id) if move else None
