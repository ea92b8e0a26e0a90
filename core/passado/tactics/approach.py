"""Approaching a foe: running in, sneaking round, or letting the foe come."""

from dataclasses import replace

from passado.combat.base.maneuver import MOVE
from passado.combat.body.held_items import missiles
from passado.combat.maneuvers.move import Move
from passado.combat.maneuvers.wait import WAIT
from passado.combat.planning.choose_maneuver import incapacity
from passado.geometry import Arc, arc_of
from passado.magic.spellbook import spells_of
from passado.tactics import routes
from passado.tactics.context import Context, TurnPlan, maneuver_command, reach_of
from passado.tactics.danger import RiskEstimate
from passado.tactics.distances import distances_for
from passado.tactics.facing import at_a_flank
from passado.tactics.flying import can_fly
from passado.tactics.melee import melee
from passado.tactics.missiles import stepping_back
from passado.tactics.temperament import is_beast

_RUNNING_BLOW_LANDS = 0.15
"""The least chance to land at which an attack on the run is worth the defenses it costs."""
_AMBUSH_LANDS = 0.5
_OUTNUMBERED = 1.5
_OUT_OF_RANGE = 9
"""The yards beyond which one who keeps its distance, and has no shot, goes nearer."""
_COMING_WITHIN = 2
"""How near a foe must be to count as coming, in turns of its Move."""


def sneak_to_flank(context: Context, blow: TurnPlan) -> TurnPlan | None:
    """Returns a plan for a hidden figure to get to a flank before it attacks, or None."""
    unsure = context.me.tag.hidden and blow.lands < _AMBUSH_LANDS
    plan = close_in(context) if unsure and not at_a_flank(context) else None
    there = plan and context.after(*plan.commands)
    if not (plan and there and at_a_flank(there)):
        return None
    return replace(plan, reason="unseen, it can do better")


def hold_ground(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan to hold ground when outnumbered, or None. The larger side always closes in."""
    me, foe = context.me, context.foes[0]
    many = sum(other.side == foe.side for other in context.foes)
    if context.weights.charges or me.tag.hidden or many < _OUTNUMBERED * (1 + len(context.friends)):
        return None
    # A flyer does better to pick its own foe, and its own side of that foe.
    if can_fly(context):
        return None
    comes = foe.posture.upright and not (foe in context.shooters or incapacity(foe))
    near = context.yards_to(foe) <= _COMING_WITHIN * context.edition.move(context.game, foe)
    # A friend who is well ahead will need help.
    ahead = any(
        friend.hex.distance(foe.hex) <= context.yards_to(foe) / 2 for friend in context.friends
    )
    plan = danger.guard() if comes and near and not ahead else None
    return plan and replace(plan, reason="outnumbered, it lets them come")


def wait_for_charge(context: Context) -> TurnPlan | None:
    """Returns a plan to Wait for a foe of shorter reach who can get to it next turn, or None."""
    me, foe = context.me, context.foes[0]
    # One that waited in vain goes forward, so that two cautious sides still meet.
    fresh = me.maneuver != WAIT.id and not (context.turn.path or context.turn.only)
    if not fresh or context.weights.charges or is_beast(me) or me.mount or me.tag.hidden:
        return None
    theirs = reach_of(context.game, foe)
    comes = foe.posture.upright and not (foe in context.shooters or incapacity(foe))
    near = context.yards_to(foe) <= context.edition.move(context.game, foe) + theirs
    ahead = arc_of(me.hex, me.facing, foe.hex) is Arc.FRONT
    helping = any(foe.hex.distance(friend.hex) <= theirs + 1 for friend in context.friends)
    better = context.reach > max(1, theirs) and comes and near and ahead and not helping
    if not (better and context.maneuver(WAIT.id)):
        return None
    words, reason = f"wait for {foe.name}", "its longer reach strikes first"
    return TurnPlan(commands=(maneuver_command(WAIT.id),), words=words, reason=reason, foe=foe.id)


def keep_distance(context: Context) -> TurnPlan | None:
    """Returns a plan to back off from a foe who is near, or to get a far one in range; or None."""
    me, foe = context.me, context.foes[0]
    plan = None
    if step := stepping_back(context):
        if context.after(step):
            plan = TurnPlan(commands=(step,), words="step back", reason="it keeps its distance")
    elif not context.turn.path and (missiles(me) or spells_of(me.sheet)):
        unseen = not distances_for(context.game.state).sees(me.hex, foe.hex)
        if unseen or context.yards_to(foe) > _OUT_OF_RANGE:
            plan = routes.find_a_shot(context)
    return plan and with_maneuver_named(context, plan)


def close_in(context: Context) -> TurnPlan | None:
    """Returns a plan to advance, with an attack at the end if one is worth making, or None."""
    plan = None if context.turn.path else routes.advance(context)
    there = plan and context.after(*plan.commands)
    if not (plan and there):
        return None
    # Nobody wastes an ambush on a running blow.
    danger = RiskEstimate(there)
    blow = None if there.turn.acted or context.me.tag.hidden else melee(there, danger)
    if blow and blow.lands >= _RUNNING_BLOW_LANDS and blow.worth > danger.worth_of_guard():
        return blow.after("run round" if plan.flanks else "run in", *plan.commands)
    return with_maneuver_named(context, plan, there)


def with_maneuver_named(context: Context, plan: TurnPlan, there: Context | None = None) -> TurnPlan:
    """Returns a plan with a maneuver named after its move, so that the GM is not asked for one."""
    if not isinstance(plan.commands[-1], Move):
        return plan
    there = there or context.after(*plan.commands)
    if there is None or there.turn.maneuver or there.turn.only:
        return plan
    if guard := RiskEstimate(there).guard():
        commands = (*plan.commands, *guard.commands)
        return replace(plan, commands=commands, words=f"{plan.words} and {guard.words}")
    return replace(plan, commands=(*plan.commands, maneuver_command(MOVE.id)))
