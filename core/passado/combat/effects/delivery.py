"""Applies an attack's effects to a figure that it has reached."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from passado.combat.base.attack_types import Hit
from passado.combat.base.edition import EDITION
from passado.combat.effects.afflicting import inflict
from passado.combat.effects.agents import delayed_by_dr, hazards_of, is_susceptible, why_kept_out
from passado.combat.effects.contact import Contact
from passado.combat.effects.draining import feed
from passado.combat.effects.further_damage import begin_cycles, roll_further_damage
from passado.combat.effects.resistance import name_of, roll_to_resist
from passado.combat.status.resisting import is_unaffected
from passado.conditions.bound import bind
from passado.conditions.symptoms import add_injury
from passado.engine.game import Game, Procedure
from passado.model.figure import Out
from passado.model.sheet import AttackEffect
from passado.wording import capitalized


class RolledEffect(NamedTuple):
    """How an effect has come out, before anything is done to its victim."""

    takes_hold: bool
    """Whether it got in and was not resisted."""
    hit: Hit | None = None
    margin: int = 0


def roll_effect(game: Game, contact: Contact, effect: AttackEffect) -> Procedure[RolledEffect]:
    """Makes an effect's rolls: to resist it, and for its damage."""
    if effect.dose.victims and not (yield from is_susceptible(game, contact, effect.dose.victims)):
        return RolledEffect(False)
    if why := why_kept_out(game, contact, effect):
        what, name = capitalized(name_of(contact, effect)), game[contact.victim].name
        game.note(f"{what} does not affect {name}.", contact.victim, working=why, kind="condition")
        return RolledEffect(False)
    if is_unaffected(game, contact.victim, hazards_of(contact, effect)):
        return RolledEffect(False)
    if effect.dose.onset:
        return RolledEffect(True)
    roll = yield from roll_to_resist(game, contact, effect)
    resisted = roll is not None and roll.success
    hit = yield from roll_further_damage(game, contact, effect, resisted=resisted)
    return RolledEffect(not resisted, hit, roll.margin if roll else 0)


def deliver(game: Game, contact: Contact, effects: Iterable[AttackEffect]) -> Procedure[None]:
    """Applies effects in order. One that is the attack's own damage carries those after it."""
    for listed in effects:
        if game[contact.victim].has(Out.DEAD) or contact.victim not in game.state.figures:
            return
        effect = delayed_by_dr(game, contact, listed)
        rolled = yield from roll_effect(game, contact, effect)
        if rolled.hit:
            wound = yield from EDITION.of(game).wound(game, rolled.hit)
            if effect.dose.symptom:
                add_injury(game, contact.victim, effect.dose.symptom, wound.injury)
            if effect.delivery == "direct":
                contact = replace(contact, penetrating=wound.penetrating)
        if rolled.takes_hold and not game[contact.victim].has(Out.DEAD):
            begin_cycles(game, contact, effect)
            inflict(game, contact, effect, rolled.margin)
            if effect.binding:
                bind(game, contact.victim, effect.binding, contact.source)
            if effect.drain:
                yield from feed(game, contact, effect.drain)
