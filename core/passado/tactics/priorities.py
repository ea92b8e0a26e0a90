"""The order in which a figure considers its options."""

from dataclasses import replace

from passado.combat.base.hooks import ACTIONS, READY_TASKS
from passado.combat.base.maneuver import DO_NOTHING, MOVE
from passado.combat.body.ammunition import ready_missiles
from passado.combat.body.body_types import has_hands
from passado.combat.maneuvers.posture import CHANGE_POSTURE, Shift
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.choose_maneuver import choices_for, incapacity, why_not_allowed
from passado.conditions.crippled import lame
from passado.model.figure import Drops, Posture
from passado.model.sheet import Weapon
from passado.options import concentrated_defense, rapid_recovery
from passado.tactics import equipment, missiles, routes, spells
from passado.tactics.approach import (
    close_in,
    hold_ground,
    keep_distance,
    sneak_to_flank,
    wait_for_charge,
    with_maneuver_named,
)
from passado.tactics.context import Context, TurnPlan, maneuver_command
from passado.tactics.danger import RiskEstimate
from passado.tactics.facing import faced, menaced_from_behind, turn_about
from passado.tactics.grenades import mind_grenades
from passado.tactics.hazards import leave_harm
from passado.tactics.melee import dashing, finishing_blow, melee
from passado.tactics.morale import leave_the_fight, why_leave
from passado.tactics.potions import drink_potion
from passado.tactics.riding import mount_to_charge
from passado.tactics.temperament import can_spare_effort, is_beast
from passado.tactics.wrestling import press_hold, seize, struggle

_GUARD_UP_WITHIN = 6


def decide(context: Context) -> TurnPlan | None:
    """Returns the plan for the acting figure, or None if nothing is left but to end the turn."""
    turn = context.turn
    moving = turn.maneuver == MOVE.id and not turn.path
    if incapacity(context.me) or (turn.maneuver and not turn.blows and not moving):
        return None
    if plan := mind_grenades(context):
        return with_maneuver_named(context, plan)
    if plan := leave_harm(context):
        return plan
    if plan := _urgent_ready(context):
        return plan
    reason = None if turn.acted else why_leave(context.game.state, context.me)
    if reason and (plan := leave_the_fight(context, reason)):
        return plan
    if not turn.acted and (plan := spells.use_magic(context)):
        return plan
    if plan := drink_potion(context):
        return plan
    if not context.foes:
        plan = None if turn.path or turn.acted else _get_up(context) or routes.search(context)
        return with_maneuver_named(context, plan) if plan else _stand(context, "it knows of no foe")
    if turn.acted:
        danger = RiskEstimate(context)
        return melee(context, danger) or missiles.shoot(context, danger)
    if not context.weights.shuns_melee and (plan := mount_to_charge(context)):
        return plan
    plan = _fight(context)
    return plan and _guarded(context, faced(context, plan))


def _urgent_ready(context: Context) -> TurnPlan | None:
    for task in () if context.turn.maneuver else READY_TASKS.all(context.game, context.me):
        if task.urgent and not why_not_allowed(context.game, READY):
            command = maneuver_command(READY.id, task.option.id)
            words = task.option.label[0].lower() + task.option.label[1:]
            return TurnPlan(commands=(command,), words=words, reason="it cannot wait")
    return None


def _fight(context: Context) -> TurnPlan | None:
    danger = RiskEstimate(context)
    if plan := press_hold(context, danger) or struggle(context, danger):
        return plan
    if plan := finishing_blow(context, danger):
        return plan
    missile = equipment.missile_to_use(context)
    if plan := (_at_range(context, missile, danger) if missile else None):
        return plan
    # A shot that it has ready is not thrown away for a blade while nobody is near.
    keeps = missile and not context.threats and ready_missiles(context.game, context.me)
    if plan := _get_up(context) if keeps else (_recovering(context) or _pick_up_or_rise(context)):
        return plan
    blow = melee(context, danger)
    if blow and context.turn.maneuver:
        return blow
    if context.weights.shuns_melee:
        return _keep_off(context, danger, blow)
    choices = [blow, dashing(context, danger), danger.holding_out(), seize(context)]
    # With no blow to compare it with, a ranged power may be worth aiming first.
    choices.append(blow and missiles.use_power(context, danger))
    best = max(filter(None, choices), key=lambda plan: plan.worth, default=None)
    if sneak := best and sneak_to_flank(context, best):
        return sneak
    if best and best.worth > 0:
        return best
    return (
        missiles.shoot(context, danger)
        or equipment.ready_shield(context)
        or wait_for_charge(context)
        or hold_ground(context, danger)
        or close_in(context)
        or (blow if blow and blow.strike and blow.strike.maneuver.keeps_defenses else None)
        or _stand(context, "nothing to strike")
    )


def _keep_off(context: Context, danger: RiskEstimate, blow: TurnPlan | None) -> TurnPlan | None:
    """Returns a plan for one who keeps its distance, which strikes only a foe at hand."""
    choices = [blow, danger.holding_out(), blow and missiles.use_power(context, danger)]
    best = max(filter(None, choices), key=lambda plan: plan.worth, default=None)
    if best and best.worth > 0:
        return best
    plan = missiles.shoot(context, danger) or equipment.ready_shield(context)
    if plan := plan or wait_for_charge(context) or keep_distance(context):
        return plan
    if blow and blow.strike and blow.strike.maneuver.keeps_defenses:
        return blow
    return _stand(context, "it keeps its distance")


def _at_range(context: Context, weapon: Weapon, danger: RiskEstimate) -> TurnPlan | None:
    if not context.me.posture.upright and context.threats:
        return None
    if context.me.grip(weapon.id) and (cover := missiles.to_cover(context)):
        return with_maneuver_named(context, cover)
    hurry = missiles.quick_load(context, weapon)
    loaded = hurry and context.after(hurry.command)
    if hurry and loaded and (plan := _at_range(loaded, weapon, danger)):
        return plan.after(hurry.label.lower(), hurry.command)
    if (step := missiles.stepping_back(context)) and (back := context.after(step)):
        plan = equipment.prepare(back, weapon, melee=False) or missiles.shoot(back, danger)
        if plan:
            return plan.after("step back", step)
    if plan := equipment.prepare(context, weapon, melee=False) or missiles.shoot(context, danger):
        return with_maneuver_named(context, plan)
    if context.threats or context.turn.path or not ready_missiles(context.game, context.me):
        return None
    plan = _get_up(context) or routes.find_a_shot(context)
    return plan and with_maneuver_named(context, plan)


def _pick_up_or_rise(context: Context) -> TurnPlan | None:
    """Returns a plan to pick up a weapon or get up. A kneeling figure takes the weapon first."""
    if context.me.posture.sprawled or context.me.posture is Posture.SITTING:
        return _get_up(context) or equipment.arm_for_melee(context)
    plan = equipment.arm_for_melee(context)
    return with_maneuver_named(context, plan) if plan else _get_up(context)


def _get_up(context: Context) -> TurnPlan | None:
    me = context.me
    if me.posture is Posture.STANDING or lame(me):
        return None
    # Rising would take the step that it needs to turn round.
    if me.posture is Posture.KNEELING and menaced_from_behind(context) and turn_about(context):
        return None
    rise = Shift(posture=Posture.STANDING)
    if risen := context.after(rise):
        plan = _fight(risen) if risen.foes else None
        if plan:
            plan = plan.after("stand up", rise)
            return plan if plan.strike else replace(plan, reason="to fight on its feet")
        return TurnPlan(commands=(rise,), words="stand up", reason="to fight on its feet")
    maneuver = context.maneuver(CHANGE_POSTURE.id)
    allowed = (
        [o.id for o in choices_for(context.game, maneuver) if not o.reason] if maneuver else []
    )
    halfway = "get to one knee" if has_hands(me.sheet) else "get halfway up"
    for posture, words in ((Posture.STANDING, "stand up"), (Posture.KNEELING, halfway)):
        if posture in allowed:
            command = maneuver_command(CHANGE_POSTURE.id, posture)
            return TurnPlan(commands=(command,), words=words, reason="to fight on its feet")
    return None


def _recovering(context: Context) -> TurnPlan | None:
    """Returns a plan to use Rapid Recovery in place of a Ready and then attack, or None."""
    me = context.me
    if not (context.threats and can_spare_effort(me) and any(g.unready == 1 for g in me.grips)):
        return None
    for action in ACTIONS.all(context.game, me):
        if action.id == rapid_recovery.ID and not action.reason:
            recovered = context.after(action.command)
            if plan := recovered and melee(recovered, RiskEstimate(recovered)):
                return plan.after("haul the weapon back", action.command)
    return None


def _stand(context: Context, reason: str) -> TurnPlan | None:
    turn = context.turn
    plan = RiskEstimate(context).guard() if context.foes else None
    if plan or turn.maneuver:
        return plan
    if turn.path:
        # Naming the maneuver spares the GM the question at the end of the turn.
        moved = not turn.only and context.open_to(MOVE)
        return (
            TurnPlan(commands=(maneuver_command(MOVE.id),), words="stop there", reason=reason)
            if moved
            else None
        )
    if not context.open_to(DO_NOTHING):
        return None
    return TurnPlan(commands=(maneuver_command(DO_NOTHING.id),), words="keep watch", reason=reason)


def _guarded(context: Context, plan: TurnPlan) -> TurnPlan:
    """Returns a plan that first sets a guard, if one is wanted.

    Mooks and beasts never do, nor does anyone who is about to give up its defenses.
    """
    me, rule = context.me, concentrated_defense
    if plan.strike and not plan.strike.maneuver.defenses:
        return plan
    wants = context.weights.guard and me.tag.drops is Drops.BY_THE_RULES and not me.has(rule.GUARD)
    near = context.yards_to(context.foes[0]) <= _GUARD_UP_WITHIN
    if is_beast(me) or not (wants and near and rule.ID in context.game.state.rules.options):
        return plan
    bonus = min(context.weights.guard, rule.limit(context.game, me, rule.AREAS["torso"])[0])
    guard = rule.SetGuard(figure=me.id, area="torso", bonus=bonus)
    return plan.after("guard the torso", guard) if bonus else plan
