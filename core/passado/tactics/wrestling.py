"""Going on with a hold, and getting out of one."""

from passado.combat.attack import Attack, AttackPlanner
from passado.combat.body.holds import holds_by, holds_on, pinned_by
from passado.combat.close.grapple import LetGo
from passado.combat.status.contests import chances
from passado.conditions.grappled import GRAPPLED
from passado.errors import Refused
from passado.model.figure import Figure
from passado.tactics.context import Mind, Plan
from passado.tactics.danger import Danger
from passado.tactics.melee import melee
from passado.wording import percent

_WORTH_STAYING = 0.1
_WORTH_TRYING = 0.1
_CONTESTS = {"strangle": "strangle {}", "pin": "pin {}", "takedown": "take {} down"}


def struggle(mind: Mind, danger: Danger) -> Plan | None:
    """Whoever is held tries to break free, unless it has a blow that is well worth making."""
    holds = holds_on(mind.me)
    if not holds:
        return None
    blow = None if pinned_by(mind.me) else melee(mind, danger)
    if blow and blow.worth > _WORTH_STAYING:
        return blow
    holder = mind.game[pinned_by(mind.me) or holds[0].holder]
    command = Attack(foe=holder.id, technique="break-free")
    if mind.after(command) is None:
        return blow
    words = f"break free of {holder.name}"
    return Plan(commands=(command,), words=words, reason="it is held", foe=holder.id)


def _contest(mind: Mind, foe: Figure, technique: str) -> Plan | None:
    command = Attack(foe=foe.id, technique=technique, approach=False)
    try:
        opening = AttackPlanner(mind.game, command).best()
    except Refused:
        return None
    strike = opening.strike
    if opening.refusal or not (opening.chosen and strike.technique and strike.technique.contest):
        return None
    wins, _, loses = chances(strike.technique.contest(mind.game, strike))
    # Whoever loses a takedown is the one who falls.
    if wins < (loses / 2 if technique == "takedown" else _WORTH_TRYING):
        return None
    words = f"{_CONTESTS[technique].format(foe.name)}, {percent(float(wins))} to win"
    return Plan(commands=(command,), words=words, reason="it has a hold", foe=foe.id)


def press_hold(mind: Mind, danger: Danger) -> Plan | None:
    """With a contest if one is worth trying, and otherwise a blow that keeps the hold."""
    hold = next((h for h in holds_by(mind.me) if not (h.prize or mind.game[h.victim].out)), None)
    if hold is None or pinned_by(mind.me):
        return None
    foe = mind.game[hold.victim]
    plan = next(filter(None, (_contest(mind, foe, each) for each in _CONTESTS)), None)
    if plan or mind.me.has(GRAPPLED):
        return plan
    loosen = LetGo(foe=foe.id, part=hold.name, one_hand=True)
    if len(hold.hands) == 2 and (freed := mind.after(loosen)):
        plan = melee(freed, danger)
        return plan and plan.after("free a hand", loosen)
    return melee(mind, danger)
