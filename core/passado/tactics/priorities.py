"""The order in which a figure thinks of things."""

from dataclasses import replace

from passado.combat.base.hooks import ACTIONS
from passado.combat.base.maneuver import DO_NOTHING, MOVE
from passado.combat.body.ammunition import ready_missiles
from passado.combat.body.body_types import has_hands
from passado.combat.maneuvers.posture import CHANGE_POSTURE, Shift
from passado.combat.planning.choose_maneuver import choices_for, incapacity
from passado.conditions.crippled import lame
from passado.model.figure import Drops, Posture
from passado.model.sheet import Weapon
from passado.options import concentrated_defense, rapid_recovery
from passado.tactics import equipment, missiles, routes
from passado.tactics.approach import close_in, letting_them_come, settled, stealing_round
from passado.tactics.context import Mind, Plan, taking
from passado.tactics.danger import Danger
from passado.tactics.facing import faced, menaced_from_behind, turn_about
from passado.tactics.melee import dashing, melee
from passado.tactics.temperament import can_spare_effort, is_beast
from passado.tactics.wrestling import press_hold, struggle

_GUARD_UP_WITHIN = 6


def decide(mind: Mind) -> Plan | None:
    """None when there is nothing left but to end the turn."""
    turn = mind.turn
    moving = turn.maneuver == MOVE.id and not turn.path
    if incapacity(mind.me) or (turn.maneuver and not turn.blows and not moving):
        return None
    if not mind.foes:
        plan = None if turn.path or turn.acted else _get_up(mind) or routes.search(mind)
        return settled(mind, plan) if plan else _stand(mind, "it knows of no foe")
    if turn.acted:
        danger = Danger(mind)
        return melee(mind, danger) or missiles.shoot(mind, danger)
    plan = _fight(mind)
    return plan and _guarded(mind, faced(mind, plan))


def _fight(mind: Mind) -> Plan | None:
    danger = Danger(mind)
    if plan := press_hold(mind, danger) or struggle(mind, danger):
        return plan
    missile = equipment.missile_to_use(mind)
    if plan := (_at_range(mind, missile, danger) if missile else None):
        return plan
    # A shot that it has ready is not thrown away for a blade while nobody is near.
    keeps = missile and not mind.threats and ready_missiles(mind.game, mind.me)
    if plan := _get_up(mind) if keeps else (_recovering(mind) or _pick_up_or_rise(mind)):
        return plan
    blow = melee(mind, danger)
    if blow and mind.turn.maneuver:
        return blow
    choices = [blow, dashing(mind, danger), danger.holding_out()]
    best = max(filter(None, choices), key=lambda plan: plan.worth, default=None)
    if sneak := best and stealing_round(mind, best):
        return sneak
    if best and best.worth > 0:
        return best
    return (
        missiles.shoot(mind, danger)
        or equipment.ready_shield(mind)
        or letting_them_come(mind, danger)
        or close_in(mind)
        or (blow if blow and blow.strike and blow.strike.maneuver.keeps_defenses else None)
        or _stand(mind, "nothing to strike")
    )


def _at_range(mind: Mind, weapon: Weapon, danger: Danger) -> Plan | None:
    if not mind.me.posture.upright and mind.threats:
        return None
    if mind.me.grip(weapon.id) and (cover := missiles.to_cover(mind)):
        return settled(mind, cover)
    if (step := missiles.stepping_back(mind)) and (back := mind.after(step)):
        plan = equipment.prepare(back, weapon, melee=False) or missiles.shoot(back, danger)
        if plan:
            return plan.after("step back", step)
    if plan := equipment.prepare(mind, weapon, melee=False) or missiles.shoot(mind, danger):
        return settled(mind, plan)
    if mind.threats or mind.turn.path or not ready_missiles(mind.game, mind.me):
        return None
    plan = _get_up(mind) or routes.find_a_shot(mind)
    return plan and settled(mind, plan)


def _pick_up_or_rise(mind: Mind) -> Plan | None:
    """Whoever has fallen picks up a weapon while it is still within reach."""
    if mind.me.posture.sprawled or mind.me.posture is Posture.SITTING:
        return _get_up(mind) or equipment.arm_for_melee(mind)
    plan = equipment.arm_for_melee(mind)
    return settled(mind, plan) if plan else _get_up(mind)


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
    halfway = "get to one knee" if has_hands(me.sheet) else "get halfway up"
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


def _stand(mind: Mind, reason: str) -> Plan | None:
    turn = mind.turn
    plan = Danger(mind).guard() if mind.foes else None
    if plan or turn.maneuver:
        return plan
    if turn.path:
        # Naming the maneuver spares the GM the question at the end of the turn.
        moved = not turn.only and mind.open_to(MOVE)
        return (
            Plan(commands=(taking(MOVE.id),), words="stop there", reason=reason) if moved else None
        )
    if not mind.open_to(DO_NOTHING):
        return None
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
