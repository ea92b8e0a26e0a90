"""When a figure's suggested turn is to flee or to surrender."""

from functools import partial
from itertools import islice

from passado.combat.base.maneuver import MOVE
from passado.combat.body.holds import why_held_in_place
from passado.combat.body.steeds import is_steed
from passado.combat.planning.flight_planner import WalkOrFly
from passado.combat.planning.pathfinding import Search, SearchStyle
from passado.combat.sequence.fleeing import Flee, Surrender, is_exit
from passado.conditions.afflictions import AFFLICTIONS
from passado.conditions.berserk import BERSERK
from passado.conditions.crippled import lame
from passado.geometry import Hex
from passado.model.figure import Figure, Morale
from passado.model.route import Gait
from passado.model.state import State
from passado.tactics import routes
from passado.tactics.approach import with_maneuver_named
from passado.tactics.context import Context, TurnPlan
from passado.tactics.distances import distances_for
from passado.tactics.flying import best_flight, can_fly
from passado.tactics.riding import mount_to_escape
from passado.tactics.temperament import is_beast

_EXITS_WEIGHED = 40
_FARTHEST = 400


def why_leave(state: State, figure: Figure) -> str | None:
    """Returns why a figure wants to be out of the fight, or None if it fights on."""
    morale = figure.tag.morale
    if figure.has(AFFLICTIONS["panic"]):
        return "it is panicking"
    if figure.has(BERSERK):
        return None
    if morale is Morale.ESCAPES:
        return "its aim is to escape"
    if morale is Morale.STEADFAST:
        return None
    side = [
        each
        for each in state.figures.values()
        if each.side == figure.side and not is_steed(state, each)
    ]
    if morale is Morale.BREAKS_WITH_SIDE and 2 * sum(each.out for each in side) >= len(side):
        return "half of its side is gone"
    hurt = (
        figure.hp < figure.sheet.hp if morale is Morale.TIMID else 3 * figure.hp < figure.sheet.hp
    )
    return "it is hurt" if hurt else None


def _best_exit(context: Context) -> Hex | None:
    """Returns one of the nearest exits, preferring those far from its foes, or None."""
    state = context.game.state
    search = Search(
        distances_for(state).move_costs, (context.me.hex, 0), SearchStyle.FREE, _FARTHEST
    )
    exits = islice(
        (at for at, _ in search.poses() if is_exit(state.battlefield, at)), _EXITS_WEIGHED
    )

    def risk(at: Hex) -> float:
        return search.cost_to(at) - min((at.distance(f.hex) for f in context.foes), default=0) / 2

    return min(list(exits), key=risk, default=None)


def leave_the_fight(context: Context, reason: str) -> TurnPlan | None:
    """Returns a plan to run for the edge of the map, or to surrender if it cannot run.

    It returns None for a figure that must fight or get up first.
    """
    me, state = context.me, context.game.state
    edge = _best_exit(context)
    trapped = edge is None or lame(state.carrier(me)) or why_held_in_place(state, me) is not None
    if trapped or (context.threats and not me.posture.upright):
        yields = not is_beast(me) and me.tag.morale not in (Morale.ESCAPES, Morale.STEADFAST)
        surrender = TurnPlan(commands=(Surrender(figure=me.id),), words="surrender", reason=reason)
        return surrender if yields and context.foes else None
    if edge is None or not me.posture.upright or not context.open_to(MOVE):
        return None
    beyond = next(at for at in edge.neighbors() if at not in state.battlefield)
    if not WalkOrFly(context.planner).plan([edge], Gait.CHEAPEST, None, None)[1].refusal:
        return TurnPlan(commands=(Flee(toward=beyond),), words="flee off the map", reason=reason)
    if plan := mount_to_escape(context, edge, reason):
        return plan
    way = partial(distances_for(state).walk, goal=edge, flying=True)
    if flight := (best_flight(context, way, beyond, 0) if can_fly(context) else None):
        return TurnPlan(commands=(flight,), words="fly away", reason=reason)
    plan = routes.go_to(context, edge, "run for it", reason)
    return plan and with_maneuver_named(context, plan)
