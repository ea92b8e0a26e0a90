"""Which way to face, so that nobody dangerous is at one's back."""

from passado.combat.maneuvers.move import Move
from passado.combat.planning.choose_maneuver import incapacity
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Figure
from passado.tactics.context import Context, TurnPlan

EXPOSED = {Arc.FRONT: 0, Arc.LEFT: 0.3, Arc.RIGHT: 0.3, Arc.BACK: 1}
"""The share of a defense that is lost against each arc."""


def _exposure(context: Context, at: Hex, facing: int) -> float:
    return sum(
        EXPOSED[arc_of(at, facing, foe.hex)] * (0.1 if incapacity(foe) else 1)
        for foe in context.threats or context.foes[:1]
        if foe.hex != at
    )


def best_facing(context: Context, at: Hex, foe: Figure | None = None) -> int:
    """Returns the least exposed facing in a hex, with `foe` in front if one is given."""
    mark = (foe or context.foes[0]).hex
    ahead = context.me.facing if mark == at else direction_to(at, mark)
    if not _exposure(context, at, ahead):
        return ahead
    facings = ((ahead + turn) % 6 for turn in (0, 1, -1, 2, -2, 3))
    allowed = [f for f in facings if foe is None or arc_of(at, f, mark) is Arc.FRONT]
    return min(allowed, key=lambda facing: _exposure(context, at, facing), default=ahead)


def turn_about(context: Context, foe: Figure | None = None) -> Move | None:
    """Returns a turn on the spot that would leave it less exposed, or None."""
    me = context.me
    now = _exposure(context, me.hex, me.facing)
    facing = best_facing(context, me.hex, foe) if now else me.facing
    return Move(facing=facing) if now and _exposure(context, me.hex, facing) < now else None


def menaced_from_behind(context: Context) -> bool:
    me = context.me
    behind = (foe for foe in context.threats if arc_of(me.hex, me.facing, foe.hex) is Arc.BACK)
    return not all(map(incapacity, behind))


def at_a_flank(context: Context) -> bool:
    """Returns whether it is within a step of striking some foe from the side or the back."""
    near = (foe for foe in context.foes if context.yards_to(foe) <= context.reach + 1)
    return any(arc_of(foe.hex, foe.facing, context.me.hex) is not Arc.FRONT for foe in near)


def faced(context: Context, plan: TurnPlan) -> TurnPlan:
    """Returns a plan with a turn added first, if it neither moves nor attacks and turning helps."""
    if plan.foe or any(isinstance(command, Move) for command in plan.commands):
        return plan
    turn = turn_about(context)
    return plan.after("turn", turn) if turn and context.after(turn, *plan.commands) else plan
