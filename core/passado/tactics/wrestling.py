"""Going on with a hold, and getting out of one."""

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.body.holds import holds_by, holds_on, pinned_by
from passado.combat.close.grapple import LetGo
from passado.combat.status.contests import chances
from passado.conditions.grappled import GRAPPLED
from passado.errors import Refused
from passado.model.figure import Figure
from passado.tactics.context import Context, TurnPlan
from passado.tactics.danger import RiskEstimate
from passado.tactics.melee import melee
from passado.wording import percent

_WORTH_STAYING = 0.1
_WORTH_TRYING = 0.1
_CONTESTS = {"strangle": "strangle {}", "pin": "pin {}", "takedown": "take {} down"}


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


def press_hold(context: Context, danger: RiskEstimate) -> TurnPlan | None:
    """Returns a holder's plan: a contest if one is worth trying, or an attack that keeps hold."""
    hold = next(
        (h for h in holds_by(context.me) if not (h.prize or context.game[h.victim].out)), None
    )
    if hold is None or pinned_by(context.me):
        return None
    foe = context.game[hold.victim]
    plan = next(filter(None, (_contest(context, foe, each) for each in _CONTESTS)), None)
    if plan or context.me.has(GRAPPLED):
        return plan
    free_a_hand = LetGo(foe=foe.id, part=hold.name, one_hand=True)
    if len(hold.hands) == 2 and (freed := context.after(free_a_hand)):
        plan = melee(freed, danger)
        return plan and plan.after("free a hand", free_a_hand)
    return melee(context, danger)
