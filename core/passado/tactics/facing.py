"""Which way to face, so that nobody dangerous is at one's back."""

from passado.combat.maneuvers.move import Move
from passado.combat.planning.choose_maneuver import incapacity
from passado.geometry import Arc, Hex, arc_of, direction_to
from passado.model.figure import Figure
from passado.tactics.context import Mind, Plan

EXPOSED = {Arc.FRONT: 0, Arc.LEFT: 0.3, Arc.RIGHT: 0.3, Arc.BACK: 1}
"""How much of a defense is lost."""


def _exposure(mind: Mind, at: Hex, facing: int) -> float:
    return sum(
        EXPOSED[arc_of(at, facing, foe.hex)] * (0.1 if incapacity(foe) else 1)
        for foe in mind.threats or mind.foes[:1]
        if foe.hex != at
    )


def best_facing(mind: Mind, at: Hex, foe: Figure | None = None) -> int:
    """With that foe in front, if one is named. Of equals, the most squarely toward it."""
    mark = (foe or mind.foes[0]).hex
    ahead = mind.me.facing if mark == at else direction_to(at, mark)
    if not _exposure(mind, at, ahead):
        return ahead
    facings = ((ahead + turn) % 6 for turn in (0, 1, -1, 2, -2, 3))
    allowed = [f for f in facings if foe is None or arc_of(at, f, mark) is Arc.FRONT]
    return min(allowed, key=lambda facing: _exposure(mind, at, facing), default=ahead)


def turn_about(mind: Mind, foe: Figure | None = None) -> Move | None:
    """On the spot, if that would leave it less exposed."""
    me = mind.me
    now = _exposure(mind, me.hex, me.facing)
    facing = best_facing(mind, me.hex, foe) if now else me.facing
    return Move(facing=facing) if now and _exposure(mind, me.hex, facing) < now else None


def menaced_from_behind(mind: Mind) -> bool:
    me = mind.me
    behind = (foe for foe in mind.threats if arc_of(me.hex, me.facing, foe.hex) is Arc.BACK)
    return not all(map(incapacity, behind))


def at_a_flank(mind: Mind) -> bool:
    """Whether it is within a step of striking some foe from the side or the back."""
    near = (foe for foe in mind.foes if mind.yards_to(foe) <= mind.reach + 1)
    return any(arc_of(foe.hex, foe.facing, mind.me.hex) is not Arc.FRONT for foe in near)


def faced(mind: Mind, plan: Plan) -> Plan:
    """A plan that takes it nowhere and aims at nobody begins with a turn, if the rules allow."""
    if plan.foe or any(isinstance(command, Move) for command in plan.commands):
        return plan
    turn = turn_about(mind)
    return plan.after("turn", turn) if turn and mind.after(turn, *plan.commands) else plan
