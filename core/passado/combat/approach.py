"""Getting into position for a blow: the least movement and turning that brings it to bear."""

from collections.abc import Iterator

from passado.combat.allowance import overrun
from passado.combat.hooks import Allowance
from passado.combat.maneuver import Pace
from passado.combat.paths import Style, turning
from passado.combat.planning import Planner
from passado.combat.reach import Line, exposed_hexes, line_to
from passado.geometry import direction_to, in_melee_arc
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.model.turn import Stride

Strides = tuple[Stride, ...]


def approach(
    planner: Planner, allowance: Allowance, foe: Figure, weapon: Weapon, mode: Mode, *, moves: bool
) -> Strides | None:
    """The strides to take before a blow, or None if the maneuver cannot bring it within reach.

    A blow to the side or back is the last resort, or the only one when `moves` is false.
    """
    state, turn, figure = planner.game.state, planner.game.turn, planner.figure

    def closed(strides: Strides, line: Line) -> Strides | None:
        path = turn.path + strides
        if line.closes and not (path and path[-1].kind == "lunge"):
            at, facing = (path[-1].hex, path[-1].facing) if strides else (figure.hex, figure.facing)
            strides += (Stride(kind="lunge", hex=at, facing=facing, cost=1),)
        if strides and planner.rooted:
            return None
        return None if overrun(state, allowance, turn, turn.path + strides) else strides

    here = line_to(state, figure, foe, weapon, mode)
    if here and here.ahead:
        return closed((), here)
    if moves and not planner.rooted:
        for strides, line in _positions(planner, allowance, foe, weapon, mode):
            if (found := closed(strides, line)) is not None:
                return found
    return closed((), here) if here else None


def _positions(
    planner: Planner, allowance: Allowance, foe: Figure, weapon: Weapon, mode: Mode
) -> Iterator[tuple[Strides, Line]]:
    figure, pace = planner.figure, allowance.maneuver.pace
    longest = max(1, *mode.reach)
    exposed = exposed_hexes(figure, foe)
    points, hexes = planner.points_left(allowance), allowance.hexes + allowance.extra_hexes
    if min(map(figure.hex.distance, exposed)) > max(points, hexes) + longest:
        return
    near = {at for there in exposed for at in there.within(longest)} - planner.going.taken.keys()
    styles = {Pace.STEP: [], Pace.CHARGE: [Style.CHARGING]}.get(pace, [Style.ANY])
    for style in (*styles, Style.STEPPING):
        search = planner.search(style)
        for at, facing in search.poses(hexes if style is Style.STEPPING else points + hexes):
            if at not in near:
                continue
            there = figure.but(hex=at, facing=facing)
            if line := line_to(planner.game.state, there, foe, weapon, mode):
                strides = search.path_to((at, facing))
                for turn in turning(at, facing, direction_to(at, line.hex)):
                    # Turning is free with a step, so a step ends square on.
                    if pace is not Pace.STEP and in_melee_arc(at, facing, line.hex):
                        break
                    strides, facing = (*strides, turn), turn.facing
                yield strides, line
