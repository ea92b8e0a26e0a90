"""What the attack card opens on."""

from collections.abc import Iterator

from passado.combat.attack import Attack, AttackPlan, AttackPlanner
from passado.combat.body.held_items import wielded
from passado.combat.body.holds import holds_on, touching
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.sheet import Part

_WITH_A_HOLD = ("wrest", "strangle", "pin", "takedown")


def first_attack(game: Game, foe_id: str) -> Attack:
    """The plain blow, unless the two share a hex and something else suits that better."""
    plain, actor = Attack(foe=foe_id), game.state.actor
    foe = game.state.figures.get(foe_id)
    if actor is None or foe is None or not touching(actor, foe):
        return plain
    blow = _sound(game, plain)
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

    return next((attack for attack in others() if _sound(game, attack)), plain)


def _sound(game: Game, attack: Attack) -> AttackPlan | None:
    """How it would be made, if it can be, and without giving up defenses unasked."""
    try:
        opening = AttackPlanner(game, attack).best()
    except Refused:
        return None
    return opening if opening.chosen and not opening.refusal else None
