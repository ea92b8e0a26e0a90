"""Getting somewhere: round walls, through doors, and to the side of a foe."""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain, islice

from passado.combat.base.maneuver import MOVE, Maneuver, find_maneuver
from passado.combat.body.fuses import live_grenades
from passado.combat.maneuvers.doors import StrikeDoor, door_beside, forcing
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.ready import READY
from passado.combat.maneuvers.speed_control import hard_turns_ahead
from passado.combat.movement.high_speed import yards_along
from passado.combat.movement.modes import FEATS
from passado.combat.planning.move_allowance import Path, allowance_for, why_too_far
from passado.combat.planning.move_planner import Planner
from passado.combat.planning.pathfinding import Pose, SearchStyle
from passado.combat.space.occupancy import obstacle
from passado.combat.status.contests import chances
from passado.conditions.suppressing import SUPPRESSING, swept_hexes
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Figure
from passado.model.route import Gait
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.distances import closed_door, distances_for
from passado.tactics.flying import best_flight, can_fly
from passado.tactics.temperament import can_spare_effort, is_beast

NO_WAY = 1000
"""What a cost adds for a hex from which the goal cannot be walked to."""

_BLAST_YARDS = 3
_FIRST_HEX = 4
_TURNS_ABOUT = 2
"""The most hex sides that a figure must turn to walk forward into any neighbor."""
_WORTH_A_FEAT = 4
_LIKELY = 0.7
_WORTH_FORCING = 0.2
_MOST_TRIES = 12
_MOST_QUARRIES = 3
_FLANKS = {Arc.FRONT: 0, Arc.LEFT: 0.8, Arc.RIGHT: 1, Arc.BACK: 1.4}
_LURKING = 2
_MIDDLE = Hex(0, 0)


def _pace(context: Context) -> Maneuver:
    turn = context.turn
    return find_maneuver(context.game, turn.maneuver or (turn.only[0] if turn.only else MOVE.id))


class _Reachable:
    """The hexes that it might move to and stop in. A path is checked only when it is asked for."""

    def __init__(self, context: Context, style: SearchStyle) -> None:
        planner, me = context.planner, context.me
        self._context, self._unsafe = context, _under_fire(context)
        self._allowance = allowance_for(context.game, me, _pace(context))
        run = planner.run_after(()) if style is SearchStyle.DARING else 0
        self._search = planner.search(style, run=run, limit=self._farthest())
        self.poses: dict[Hex, Pose] = {}
        """The cheapest pose in each hex, cheapest first."""
        for pose in self._search.poses():
            self.poses.setdefault(pose[0], pose)
        for at in (me.hex, *planner.move_costs.taken):
            self.poses.pop(at, None)

    def _farthest(self) -> float:
        """Returns the points to search to. One hex is always allowed, whatever it costs."""
        planner, allowance = self._context.planner, self._allowance
        points = planner.points_left(allowance)
        if allowance.hexes + allowance.extra_hexes > 1:
            return points + _FIRST_HEX
        beside = planner.move_costs.around(self._context.me.hex)
        dearest = _TURNS_ABOUT + max((costs[0] for _, costs in beside if costs), default=0)
        return min(points + _FIRST_HEX, max(points, dearest))

    def path_to(self, at: Hex) -> Path:
        """Returns the strides to a hex, or () if they go too far or under fire."""
        strides, turn = self._search.path_to(self.poses[at]), self._context.turn
        if why_too_far(self._context.game.state, self._allowance, turn, (*turn.path, *strides)):
            return ()
        unsafe = self._unsafe and any(s.hex in self._unsafe for s in strides if s.kind != "turn")
        return () if unsafe else strides


def _under_fire(context: Context) -> set[Hex]:
    """Returns the hexes under suppression fire, and those nearer than it is to a live grenade."""
    state, here = context.game.state, context.me.hex
    unsafe = {at for figure in state.having(SUPPRESSING) for at in swept_hexes(figure)}
    for grenade in live_grenades(state):
        if grenade.weapon.id in grenade.owner.lost:
            unsafe.update(grenade.hex.within(min(_BLAST_YARDS, here.distance(grenade.hex) - 1)))
    return unsafe


def _run_to(context: Context, strides: Path, facing: Hex) -> Move | None:
    """Returns a move along some strides that ends facing a hex, or as nearly as it can, or None."""
    way = tuple(stride.hex for stride in strides if stride.kind != "turn")
    wanted, planner = direction_to(way[-1], facing), context.planner
    allowed = Planner(context.game, [_pace(context)])
    feats = any(stride.feat for stride in strides)
    gait = Gait.RUNNING if len(way) > 1 and not feats else Gait.CHEAPEST
    facings = [wanted, (wanted + 1) % 6, (wanted - 1) % 6, *([None] if planner.speed else [])]
    for turned in [None] if feats else facings:
        plan = planner.plan(way, gait, turned)
        if hard_turns_ahead(context.game, context.me, plan.kept, plan.strides):
            continue
        if not (plan.refusal or allowed.why_immobile or allowed.judge(plan).refusal):
            return Move(waypoints=way, gait=gait, facing=turned)
    return None


def _by_a_feat(context: Context, cost: Callable[[Hex], float], to_beat: float) -> Path:
    """Returns a path with a likely jump or climb that ends far better than `to_beat`, or ()."""
    best: Path = ()
    ways = _Reachable(context, SearchStyle.DARING)
    for at in ways.poses:
        strides = ways.path_to(at) if cost(at) < to_beat - _WORTH_A_FEAT else ()
        if any(stride.feat for stride in strides):
            starts = (context.me.hex, *(stride.hex for stride in strides))
            chance = math.prod(
                FEATS[stride.feat].chance(context.game, context.me.but(hex=start), stride.hex)
                for start, stride in zip(starts, strides, strict=False)
                if stride.feat
            )
            # A figure with no other way at all takes any chance that it has.
            if chance >= (_LIKELY if to_beat < NO_WAY else 0.01):
                best, to_beat = strides, cost(at) + _WORTH_A_FEAT
    return best


def best_move(context: Context, cost: Callable[[Hex], float], facing: Hex) -> Move | None:
    """Returns the move to the reachable hex of least cost, or None if none beats its own."""
    if not context.open_to(_pace(context)):
        return None
    ways, now = _Reachable(context, SearchStyle.RUNNING), cost(context.me.hex)
    speed = context.planner.speed

    def is_open(at: Hex) -> bool:
        strides = ways.path_to(at)
        # It goes no faster than it can slow down from before it gets there.
        too_fast = speed and yards_along(strides) - speed.move >= max(1, at.distance(facing))
        return bool(strides) and not too_fast

    costs = {at: cost(at) for at in ways.poses}
    better = sorted((at for at in costs if costs[at] < now), key=costs.__getitem__)
    best = next((costs[at] for at in better if is_open(at)), now)
    # Feats are looked for only when the way round is long.
    long = context.me.hex.distance(facing) + _WORTH_A_FEAT
    walk = distances_for(context.game.state).walk
    roundabout = best > long and walk(context.me.hex, facing) > long
    if (
        roundabout
        and (strides := _by_a_feat(context, cost, best))
        and (move := _run_to(context, strides, facing))
    ):
        return move
    # If the best are all just too far, the nearest will do.
    nearest = (at for at in costs if costs[at] < now and is_open(at))
    tries = chain(islice(filter(is_open, better), _MOST_TRIES), islice(nearest, 2))
    return next(filter(None, (_run_to(context, ways.path_to(at), facing) for at in tries)), None)


def _open_door(context: Context, goal: Hex) -> TurnPlan | None:
    me, distances = context.me, distances_for(context.game.state)
    if is_beast(me) or not context.maneuver(READY.id):
        return None
    ways = (to for to, costs in distances.move_costs.around(me.hex) if costs)
    onward = min(ways, key=lambda to: distances.walk(to, goal), default=None)
    door = closed_door(distances.field, me.hex, direction_to(me.hex, onward)) if onward else None
    if door is None or door != door_beside(context.game.state, me):
        return None
    if not distances.field.walls[door].fastening:
        command, words = maneuver_command(READY.id, "door"), "open the door"
    elif chances(forcing(context.game, me, door))[0] >= _WORTH_FORCING and can_spare_effort(me):
        command, words = maneuver_command(READY.id, "force-door"), "force the door"
    else:
        return TurnPlan(commands=(StrikeDoor(),), words="break down the door", reason="it holds")
    return TurnPlan(commands=(command,), words=words, reason="it is in the way")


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


def _from_striking(
    context: Context, foe: Figure, reach: int, walk_from: Callable[[Hex], float], at: Hex
) -> float:
    """Returns roughly how many hexes a hex is from a good place to strike a foe."""
    walk = walk_from(at)
    if walk == math.inf:
        return NO_WAY + at.distance(foe.hex)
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
        flies = can_fly(context)
        walks = distances_for(context.game.state).walks_to(foe.hex, flying=flies)
        cost = partial(_from_striking, context, foe, reach, walks)
        flight = best_flight(context, cost, foe.hex, reach) if flies else None
        if move := flight or best_move(context, cost, foe.hex):
            end = move.waypoints[-1]
            near = end.distance(foe.hex) <= reach + 1
            flanks = near and arc_of(foe.hex, foe.facing, end) is not Arc.FRONT
            verbs = (
                ("fly round", "swoop on", "fly at")
                if flight
                else ("flank", "close with", "advance on")
            )
            words = f"{verbs[0 if flanks else 1 if near else 2]} {foe.name}"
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
        return 100 + min(distances.walk(at, foe.hex), NO_WAY + at.distance(foe.hex))

    blind = not distances.sees(context.me.hex, foe.hex)
    if blind and (door := _open_door(context, foe.hex)):
        return door
    move = best_move(context, cost, foe.hex)
    words = f"move for a shot at {foe.name}"
    reason = "no good shot from here"
    return TurnPlan(commands=(move,), words=words, reason=reason, foe=foe.id) if move else None
