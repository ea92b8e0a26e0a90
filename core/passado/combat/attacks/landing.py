"""A hit with all that it does: its own damage, then its effects, then any hold that it takes."""

from dataclasses import replace

from passado.combat.attacks.attack_modifiers import attack_damage
from passado.combat.attacks.damage import from_front
from passado.combat.attacks.fastening import fasten
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import HIT_EFFECTS
from passado.combat.body.hit_locations import trunk
from passado.combat.effects.contact import Contact
from passado.combat.effects.delivery import deliver
from passado.combat.planning.reach import comes_from
from passado.engine.game import Game, Procedure
from passado.model.sheet import AttackEffect, Mode


def contact_of(game: Game, strike: Strike) -> Contact:
    """Returns how a strike reaches its defender, before any of its damage."""
    return Contact(
        attacker=strike.attacker,
        victim=strike.defender,
        source=strike.weapon.noun,
        location=strike.location or trunk(game, game[strike.defender]),
        origin=comes_from(game.state, strike),
        from_front=from_front(game, strike),
        halved=strike.halved,
        malediction=bool(strike.mode.malediction),
        margin=strike.margin,
    )


def has_plain_damage(mode: Mode) -> bool:
    """Returns whether the edition deals an attack's own damage, or tells the GM that it cannot."""
    return mode.dose is None and (mode.damage is not None or not mode.effects)


def effects_of(game: Game, strike: Strike) -> tuple[AttackEffect, ...]:
    """Returns a strike's effects. Damage of its own that is not plain is the first of them."""
    mode = strike.mode
    effects = *mode.effects, *HIT_EFFECTS.all(game, strike)
    if mode.dose is None:
        return effects
    return AttackEffect(damage=attack_damage(game, strike), dose=mode.dose), *effects


def land_hit(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike, edition = outcome.strike, EDITION.of(game)
    if strike.mode.spell and strike.mode.melee and not strike.mode.playable:
        # A touch does nothing but deliver its spell.
        return
    if not (effects_of(game, strike) or strike.mode.grapples):
        yield from edition.apply_hit(game, outcome)
        return
    # The victim may be knocked away, so its arc is taken first.
    contact = contact_of(game, strike)
    if has_plain_damage(strike.mode):
        wound = yield from edition.apply_hit(game, outcome)
        contact = replace(contact, penetrating=wound.penetrating)
    fasten(game, strike, contact)
    yield from deliver(game, contact, effects_of(game, strike))
