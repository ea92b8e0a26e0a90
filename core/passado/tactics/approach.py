"""Coming to grips: running in, stealing round, or letting the foe come."""

from dataclasses import replace

from passado.combat.base.maneuver import MOVE
from passado.combat.maneuvers.move import Move
from passado.combat.planning.choose_maneuver import incapacity
from passado.tactics import routes
from passado.tactics.context import Mind, Plan, taking
from passado.tactics.danger import Danger
from passado.tactics.facing import at_a_flank
from passado.tactics.melee import melee

_RUNNING_BLOW_LANDS = 0.15
"""With less of a chance, it is not worth the defenses that it costs."""
_AMBUSH_LANDS = 0.5
_OUTNUMBERED = 1.5
_COMING_WITHIN = 2
"""Turns of a foe's Move."""


def stealing_round(mind: Mind, blow: Plan) -> Plan | None:
    """One who is hidden need not strike from the front. Once it is round, it waits no longer."""
    unsure = mind.me.tag.hidden and blow.lands < _AMBUSH_LANDS
    plan = close_in(mind) if unsure and not at_a_flank(mind) else None
    there = plan and mind.after(*plan.commands)
    if not (plan and there and at_a_flank(there)):
        return None
    return replace(plan, reason="unseen, it can do better")


def letting_them_come(mind: Mind, danger: Danger) -> Plan | None:
    """The few hold their ground. The many never do, so somebody always closes."""
    me, foe = mind.me, mind.foes[0]
    many = sum(other.side == foe.side for other in mind.foes)
    if mind.temper.charges or me.tag.hidden or many < _OUTNUMBERED * (1 + len(mind.friends)):
        return None
    comes = foe.posture.upright and not (foe in mind.shooters or incapacity(foe))
    near = mind.yards_to(foe) <= _COMING_WITHIN * mind.edition.move(mind.game, foe)
    # A friend who is well ahead will need help.
    ahead = any(friend.hex.distance(foe.hex) <= mind.yards_to(foe) / 2 for friend in mind.friends)
    plan = danger.guard() if comes and near and not ahead else None
    return plan and replace(plan, reason="outnumbered, it lets them come")


def close_in(mind: Mind) -> Plan | None:
    """Advances, with a blow at the end of the run if one is worth making."""
    plan = None if mind.turn.path else routes.advance(mind)
    there = plan and mind.after(*plan.commands)
    if not (plan and there):
        return None
    # Nobody wastes an ambush on a running blow.
    blow = None if there.turn.acted or mind.me.tag.hidden else melee(there, Danger(there))
    guard = Danger(there).guard()
    if blow and blow.lands >= _RUNNING_BLOW_LANDS and blow.worth > (guard.worth if guard else 0):
        words = "run round" if plan.flanks else "run in"
        return blow.after(words, *plan.commands)
    return settled(mind, plan, there)


def settled(mind: Mind, plan: Plan, there: Mind | None = None) -> Plan:
    """Names the maneuver of a move that leaves it open, so that the GM is not asked."""
    if not isinstance(plan.commands[-1], Move):
        return plan
    there = there or mind.after(*plan.commands)
    if there is None or there.turn.maneuver or there.turn.only:
        return plan
    if guard := Danger(there).guard():
        commands = (*plan.commands, *guard.commands)
        return replace(plan, commands=commands, words=f"{plan.words} and {guard.words}")
    return replace(plan, commands=(*plan.commands, taking(MOVE.id)))
