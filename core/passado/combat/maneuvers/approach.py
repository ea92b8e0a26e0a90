"""Getting into position for a melee attack with the least movement and turning."""

from collections.abc import Iterator
from itertools import chain

from passado.combat.base.hooks import Allowance
from passado.combat.base.maneuver import Pace
from passado.combat.body.held_items import reaches
from passado.combat.maneuvers.speed_control import hard_turns_ahead
from passado.combat.planning.move_allowance import why_too_far
from passado.combat.planning.move_planner import Planner
from passado.combat.planning.pathfinding import Goal, SearchStyle, turning
from passado.combat.planning.reach import exposed_hexes, line_between, line_to
from passado.conditions.close_combat import own_half
from passado.conditions.grappled import GRAPPLING
from passado.geometry import Hex, direction_to, in_melee_arc, sides_between
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.model.turn import Stride

Strides = tuple[Stride, ...]


def approach(
    planner: Planner, allowance: Allowance, foe: Figure, weapon: Weapon, mode: Mode, *, moves: bool
) -> Strides | None:
    """Returns the strides to take before an attack, or None if the maneuver cannot get in reach.

    An attack to the side or back is the last resort, or the only one when `moves` is false.
    """
    state, turn, figure = planner.game.state, planner.game.turn, planner.figure

    def fits(strides: Strides) -> bool:
        # A roll to turn is never taken unasked.
        risky = planner.speed and hard_turns_ahead(planner.game, figure, turn.path, strides)
        return not (risky or why_too_far(state, allowance, turn, turn.path + strides))

    here = line_between(state, figure.id, foe.id, weapon, mode)
    if here and here.ahead:
        about = _turn_to_face(figure, foe) if moves and not here.yards else ()
        if about and not planner.why_immobile and fits(about):
            return about
    elif moves and not planner.why_immobile and not figure.has(GRAPPLING):
        # A grappler stays put, since moving would give up its hold.
        # It goes through fire only if there is no way round.
        planners = filter(None, [planner.wary, planner])
        ways = chain.from_iterable(_positions(p, allowance, foe, weapon, mode) for p in planners)
        if (strides := next(filter(fits, ways), None)) is not None:
            return strides
    return () if here and fits(()) else None


def _turn_to_face(figure: Figure, foe: Figure) -> Strides:
    """Returns the turns that face a foe who has come into the hex from the side or the back."""
    half = own_half(foe)
    if half is None or foe.hex != figure.hex or sides_between(figure.facing, half) <= 1:
        return ()
    return turning(figure.hex, figure.facing, half)


def _positions(
    planner: Planner, allowance: Allowance, foe: Figure, weapon: Weapon, mode: Mode
) -> Iterator[Strides]:
    figure, pace = planner.figure, allowance.maneuver.pace
    longest = max(reaches(figure, weapon, mode), default=0)
    exposed = exposed_hexes(figure, foe)
    points, hexes = planner.points_left(allowance), allowance.hexes + allowance.extra_hexes
    if min(map(figure.hex.distance, exposed)) > max(points, hexes) + longest:
        return
    taken, foes = planner.move_costs.taken, planner.move_costs.foes

    def is_near(at: Hex) -> bool:
        if at in taken:
            return at in foes and at in foe.hexes
        return min(map(at.distance, exposed)) <= longest

    goal = Goal(foe.hex, longest + max(map(foe.hex.distance, exposed)))
    styles = {Pace.STEP: [], Pace.CHARGE: [SearchStyle.CHARGING]}.get(pace, [SearchStyle.ANY])
    for style in (*styles, SearchStyle.STEPPING):
        limit = hexes if style is SearchStyle.STEPPING else points + hexes
        search = planner.search(style, goal=goal, limit=limit)
        for at, facing in search.poses(limit):
            if not is_near(at):
                continue
            there = figure.but(hex=at, facing=facing, sprawl=None)
            if line := line_to(planner.game.state, there, foe, weapon, mode):
                strides = search.path_to((at, facing))
                mark = line.hex if line.yards else _straight_on(figure, strides)
                for turn in turning(at, facing, direction_to(at, mark)):
                    # Turning is free with a step, so a step ends square on.
                    if pace is not Pace.STEP and in_melee_arc(at, facing, mark):
                        break
                    strides, facing = (*strides, turn), turn.facing
                yield strides


def _straight_on(figure: Figure, strides: Strides) -> Hex:
    """Returns the next hex straight on from the last one that some strides enter."""
    way = list(dict.fromkeys([figure.hex, *(stride.hex for stride in strides)]))
    return way[-1].neighbor(direction_to(*way[-2:]) if way[1:] else figure.facing)
