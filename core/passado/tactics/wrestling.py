"""Going on with a hold, and getting out of one."""

from dataclasses import replace

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.body.holds import holds_by, holds_on, pinned_by
from passado.combat.close.constricting import can_constrict
from passado.combat.close.grapple import LetGo
from passado.combat.close.unarmed import hands_to_use
from passado.combat.close.worrying import WORRY
from passado.combat.status.contests import chances
from passado.conditions.grappled import GRAPPLED
from passado.errors import Refused
from passado.model.figure import Figure
from passado.tactics.attack_value import best_defense, chance_to_land
from passado.tactics.context import Context, TurnPlan
from passado.tactics.danger import RiskEstimate
from passado.tactics.harm import harm
from passado.tactics.melee import melee
from passado.wording import percent

_WORTH_STAYING = 0.1
_WORTH_TRYING = 0.1
_CONTESTS = {
    "constrict": "constrict {}",
    "strangle": "strangle {}",
    "pin": "pin {}",
    "takedown": "take {} down",
}
_WORTH_OF_A_HOLD = 0.8
"""What a hold is worth to a figure that can crush or drain the foe with it."""


def struggle(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a held figure's plan: to break free, unless it has an attack well worth making."""
    holds = holds_on(context.me)
    if not holds:
        return None
    blow = None if pinned_by(context.me) else melee(context, danger)
    if blow and blow.worth > _WORTH_STAYING:
        return blow
    holder = context.game[pinned_by(context.me) or holds[0].holder]
    command = Attack(foe=holder.id, technique="break-free")
    if context.after(command) is None:
        return blow
    words = f"break free of {holder.name}"
    return TurnPlan(commands=(command,), words=words, reason="it is held", foe=holder.id)


def _contest(context: Context, foe: Figure, technique: str) -> TurnPlan | None:
    command = Attack(foe=foe.id, technique=technique, approach=False)
    try:
        attack_plan = AttackPlanner(context.game, command).best()
    except Refused:
        return None
    strike = attack_plan.strike
    if attack_plan.refusal or not (
        attack_plan.chosen and strike.technique and strike.technique.contest
    ):
        return None
    wins, _, loses = chances(strike.technique.contest(context.game, strike))
    # Whoever loses a takedown is the one who falls.
    if wins < (loses / 2 if technique == "takedown" else _WORTH_TRYING):
        return None
    words = f"{_CONTESTS[technique].format(foe.name)}, {percent(float(wins))} to win"
    return TurnPlan(commands=(command,), words=words, reason="it has a hold", foe=foe.id)


def _gains_by_holding(figure: Figure, foe: Figure) -> bool:
    modes = (mode for weapon in figure.sheet.weapons for mode in weapon.modes if not mode.grapples)
    feeds = any(e.drain and e.drain.needs_hold for mode in modes for e in mode.effects)
    return feeds or (can_constrict(figure) and foe.sheet.size <= figure.sheet.size)


def seize(context: Context) -> TurnPlan | None:
    """Returns a plan to grapple the nearest foe, for a figure that constricts or feeds, or None."""
    me, foe = context.me, context.foes[0]
    if context.yards_to(foe) > 1 or holds_by(me) or not _gains_by_holding(me, foe):
        return None
    command = Attack(foe=foe.id, technique="grapple")
    planner = AttackPlanner(context.game, command)
    attack_plan = planner.best()
    if attack_plan.refusal or not attack_plan.chosen or not hands_to_use(me):
        return None
    there, strike = planner.after(attack_plan.strides), attack_plan.strike
    lands = chance_to_land(attack_target(there, strike).value, best_defense(there, strike)[1])
    return TurnPlan(
        commands=(command,),
        words=f"grapple {foe.name}",
        reason="a hold will do more than a blow",
        foe=foe.id,
        worth=lands * _WORTH_OF_A_HOLD,
    )


def _using_its_hold(context: Context, foe: Figure, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a plan to worry a foe that its bite holds, or to bite one that it can feed on."""
    command = Attack(foe=foe.id, technique=WORRY.id, approach=False)
    if any(WORRY.arms(context.me, foe)):
        attack_plan = AttackPlanner(context.game, command).best()
        strike = replace(attack_plan.strike, technique=None)
        if attack_plan.chosen and not attack_plan.refusal and harm(context.game, strike):
            words = f"worry {foe.name}"
            return TurnPlan(commands=(command,), words=words, reason="it has a hold", foe=foe.id)
    feeds = _gains_by_holding(context.me, foe) and not can_constrict(context.me)
    return melee(context, danger) if feeds else None


def press_hold(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a holder's plan: a contest if one is worth trying, or an attack that keeps hold."""
    hold = next(
        (h for h in holds_by(context.me) if not (h.prize or context.game[h.victim].out)), None
    )
    if hold is None or pinned_by(context.me):
        return None
    foe = context.game[hold.victim]
    contests = (_contest(context, foe, each) for each in _CONTESTS)
    plan = None if can_constrict(context.me) else _using_its_hold(context, foe, danger)
    plan = plan or next(filter(None, contests), None)
    if plan or context.me.has(GRAPPLED):
        return plan
    free_a_hand = LetGo(foe=foe.id, part=hold.name, one_hand=True)
    if len(hold.hands) == 2 and (freed := context.after(free_a_hand)):
        plan = melee(freed, danger)
        return plan and plan.after("free a hand", free_a_hand)
    return melee(context, danger)
