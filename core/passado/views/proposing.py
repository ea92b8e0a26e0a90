"""Choosing the attack that the attack card opens with."""

from collections.abc import Iterator

from passado.combat.attack import Attack, AttackPlan, AttackPlanner
from passado.combat.body.held_items import wielded
from passado.combat.body.holds import holds_on, touching
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.sheet import Part

_WITH_A_HOLD = ("wrest", "strangle", "pin", "takedown")


def first_attack(game: Game, foe_id: str) -> Attack:
    """Returns the plain attack on a foe, unless the two share a hex and another attack suits
    better.
    """
    plain, actor = Attack(foe=foe_id), game.state.actor
    foe = game.state.figures.get(foe_id)
    if actor is None or foe is None or not touching(actor, foe):
        return plain
    blow = _workable_plan(game, plain)
    armed = blow is not None and not blow.strides and not blow.strike.weapon.natural

    def others() -> Iterator[Attack]:
        if holds_on(foe, actor.id) and not armed:
            yield from (plain.but(technique=each) for each in _WITH_A_HOLD)
        if holds_on(actor, foe.id) and not armed:
            yield plain.but(technique="break-free")
        if blow is None:
            short = [weapon for weapon, mode in wielded(actor) if 0 in mode.reach]
            yield from (plain.but(weapon=w.id) for w in short if w.natural is not Part.FOOT)
            yield from (plain.but(technique=each) for each in ("grapple", "slam"))
            yield from (plain.but(weapon=w.id) for w in short if w.natural is Part.FOOT)

    return next((attack for attack in others() if _workable_plan(game, attack)), plain)


def _workable_plan(game: Game, attack: Attack) -> AttackPlan | None:
    """Returns the plan for an attack, or None if it is refused or gives up defenses unasked."""
    try:
        attack_plan = AttackPlanner(game, attack).best()
    except Refused:
        return None
    return attack_plan if attack_plan.chosen and not attack_plan.refusal else None
