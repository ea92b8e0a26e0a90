"""The order in which a figure thinks of things."""

from dataclasses import replace

from passado.combat.ammunition import ready_missiles
from passado.combat.bodies import handed
from passado.combat.choosing import choices_for, incapacity
from passado.combat.hands import lame
from passado.combat.hooks import ACTIONS
from passado.combat.maneuver import DO_NOTHING, MOVE
from passado.combat.movement import Move
from passado.combat.posture import CHANGE_POSTURE, Shift
from passado.model.figure import Drops, Posture
from passado.model.sheet import Weapon
from passado.options import concentrated_defense, rapid_recovery
from passado.tactics import arms, missiles, routes
from passado.tactics.danger import Danger
from passado.tactics.facing import at_a_flank, faced, menaced_from_behind, turn_about
from passado.tactics.melee import dashing, melee
from passado.tactics.mind import Mind, Plan, taking
from passado.tactics.temper import can_spare_effort, is_beast
from passado.tactics.wrestling import press_hold, struggle

_GUARD_UP_WITHIN = 6
_RUNNING_BLOW_LANDS = 0.15
"""With less of a chance, it is not worth the defenses that it costs."""
_AMBUSH_LANDS = 0.5
_OUTNUMBERED = 1.5
_COMING_WITHIN = 2
"""Turns of a foe's Move."""


def decide(mind: Mind) -> Plan | None:
    """None when there is nothing left but to end the turn."""
    turn = mind.turn
    moving = turn.maneuver == MOVE.id and not turn.path
    if incapacity(mind.me) or (turn.maneuver and not turn.blows and not moving):
        return None
    if not mind.foes:
        plan = None if turn.path or turn.acted else _get_up(mind) or routes.search(mind)
        return _settled(mind, plan) if plan else _stand(mind, "it knows of no foe")
    if turn.acted:
        danger = Danger(mind)
        return melee(mind, danger) or missiles.shoot(mind, danger)
    plan = _fight(mind)
    return plan and _guarded(mind, faced(mind, plan))


def _fight(mind: Mind) -> Plan | None:
    danger = Danger(mind)
    if plan := press_hold(mind, danger) or struggle(mind, danger):
        return plan
    missile = arms.missile_to_use(mind)
    if plan := (_at_range(mind, missile, danger) if missile else None):
        return plan
    # A shot that it has ready is not thrown away for a blade while nobody is near.
    keeps = missile and not mind.threats and ready_missiles(mind.game, mind.me)
    if plan := _get_up(mind) if keeps else _recovering(mind) or _pick_up_or_rise(mind):
        return plan
    blow = melee(mind, danger)
    if blow and mind.turn.maneuver:
        return blow
    choices = [blow, dashing(mind, danger), danger.holding_out()]
    best = max(filter(None, choices), key=lambda plan: plan.worth, default=None)
    if best and best.lands < _AMBUSH_LANDS and (sneak := _stealing_round(mind)):
        return sneak
    if best and best.worth > 0:
        return best
    return (
        missiles.shoot(mind, danger)
        or arms.ready_shield(mind)
        or _letting_them_come(mind, danger)
        or _close(mind)
        or (blow if blow and blow.strike and blow.strike.maneuver.keeps_defenses else None)
        or _stand(mind, "nothing to strike")
    )


def _at_range(mind: Mind, weapon: Weapon, danger: Danger) -> Plan | None:
    if not mind.me.posture.upright and mind.threats:
        return None
    if mind.me.grip(weapon.id) and (cover := missiles.to_cover(mind)):
        return _settled(mind, cover)
    if (step := missiles.stepping_back(mind)) and (back := mind.after(step)):
        plan = arms.prepare(back, weapon, melee=False) or missiles.shoot(back, danger)
        if plan:
            return plan.after("step back", step)
    if plan := arms.prepare(mind, weapon, melee=False) or missiles.shoot(mind, danger):
        return _settled(mind, plan)
    if mind.threats or mind.turn.path or not ready_missiles(mind.game, mind.me):
        return None
    plan = _get_up(mind) or routes.find_a_shot(mind)
    return plan and _settled(mind, plan)


def _pick_up_or_rise(mind: Mind) -> Plan | None:
    """Whoever has fallen picks up a weapon while it is still within reach."""
    if mind.me.posture.sprawled or mind.me.posture is Posture.SITTING:
        return _get_up(mind) or arms.arm_for_melee(mind)
    plan = arms.arm_for_melee(mind)
    return _settled(mind, plan) if plan else _get_up(mind)


def _get_up(mind: Mind) -> Plan | None:
    me = mind.me
    if me.posture is Posture.STANDING or lame(me):
        return None
    # Rising would take the step that it needs to turn round.
    if me.posture is Posture.KNEELING and menaced_from_behind(mind) and turn_about(mind):
        return None
    rise = Shift(posture=Posture.STANDING)
    if risen := mind.after(rise):
        plan = _fight(risen) if risen.foes else None
        if plan:
            plan = plan.after("stand up", rise)
            return plan if plan.strike else replace(plan, reason="to fight on its feet")
        return Plan(commands=(rise,), words="stand up", reason="to fight on its feet")
    maneuver = mind.maneuver(CHANGE_POSTURE.id)
    allowed = [o.id for o in choices_for(mind.game, maneuver) if not o.reason] if maneuver else []
    halfway = "get to one knee" if handed(me.sheet) else "get halfway up"
    for posture, words in ((Posture.STANDING, "stand up"), (Posture.KNEELING, halfway)):
        if posture in allowed:
            command = taking(CHANGE_POSTURE.id, posture)
            return Plan(commands=(command,), words=words, reason="to fight on its feet")
    return None


def _recovering(mind: Mind) -> Plan | None:
    """Effort in place of a Ready."""
    me = mind.me
    if not (mind.threats and can_spare_effort(me) and any(g.unready == 1 for g in me.grips)):
        return None
    for action in ACTIONS.all(mind.game, me):
        if action.id == rapid_recovery.ID and not action.reason:
            recovered = mind.after(action.command)
            if plan := recovered and melee(recovered, Danger(recovered)):
                return plan.after("haul the weapon back", action.command)
    return None


def _stealing_round(mind: Mind) -> Plan | None:
    """One who is hidden need not strike from the front. Once it is round, it waits no longer."""
    plan = _close(mind) if mind.me.tag.hidden and not at_a_flank(mind) else None
    there = plan and mind.after(*plan.commands)
    if not (plan and there and at_a_flank(there)):
        return None
    return replace(plan, reason="unseen, it can do better")


def _letting_them_come(mind: Mind, danger: Danger) -> Plan | None:
    """The few hold their ground. The many never do, so somebody always closes."""
    me, foe = mind.me, mind.foes[0]
    many = sum(other.side == foe.side for other in mind.foes)
    if mind.temper.charges or me.tag.hidden or many < _OUTNUMBERED * (1 + len(mind.friends)):
        return None
    comes = foe.posture.upright and not (foe in mind.shooters or incapacity(foe))
    near = mind.yards_to(foe) <= _COMING_WITHIN * mind.edition.move(foe)
    unhindered = all(
        friend.hex.distance(foe.hex) > mind.yards_to(foe) / 2 for friend in mind.friends
    )
    plan = danger.guard() if comes and near and unhindered else None
    return plan and replace(plan, reason="outnumbered, it lets them come")


def _close(mind: Mind) -> Plan | None:
    """Advances, with a blow at the end of the run if one is worth making."""
    plan = None if mind.turn.path else routes.advance(mind)
    there = plan and mind.after(*plan.commands)
    if not (plan and there):
        return None
    # Nobody wastes an ambush on a running blow.
    blow = None if there.turn.acted or mind.me.tag.hidden else melee(there, Danger(there))
    guard = Danger(there).guard()
    if blow and blow.lands >= _RUNNING_BLOW_LANDS and blow.worth > (guard.worth if guard else 0):
        words = "run round" if plan.words.startswith("flank") else "run in"
        return blow.after(words, *plan.commands)
    return _settled(mind, plan, there)


def _settled(mind: Mind, plan: Plan, there: Mind | None = None) -> Plan:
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


def _stand(mind: Mind, reason: str) -> Plan | None:
    turn = mind.turn
    plan = Danger(mind).guard() if mind.foes else None
    if plan or turn.path or turn.maneuver or not mind.open_to(DO_NOTHING):
        return plan
    return Plan(commands=(taking(DO_NOTHING.id),), words="keep watch", reason=reason)


def _guarded(mind: Mind, plan: Plan) -> Plan:
    """A mook or a beast is spared the bookkeeping of a secret guard."""
    me, rule = mind.me, concentrated_defense
    wants = mind.temper.guard and me.tag.drops is Drops.BY_THE_RULES and not me.has(rule.GUARD)
    near = mind.yards_to(mind.foes[0]) <= _GUARD_UP_WITHIN
    if is_beast(me) or not (wants and near and rule.ID in mind.game.state.rules.options):
        return plan
    bonus = min(mind.temper.guard, rule.limit(mind.game, me, rule.AREAS["torso"])[0])
    guard = rule.SetGuard(figure=me.id, area="torso", bonus=bonus)
    return plan.after("guard the torso", guard) if bonus else plan
