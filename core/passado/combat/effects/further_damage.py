"""Damage that follows up, is linked, is resisted, or comes in cycles."""

from dataclasses import replace

from passado.combat.base.attack_types import Hit
from passado.combat.body.hit_locations import trunk
from passado.combat.effects.agents import is_internal, passes_dr
from passado.combat.effects.contact import Contact
from passado.combat.effects.resistance import name_of
from passado.conditions.poisoned import Poison, add_dose
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.model.sheet import DAMAGE_TYPES, AttackEffect
from passado.wording import capitalized, counted, duration


def roll_further_damage(
    game: Game, contact: Contact, effect: AttackEffect, *, resisted: bool
) -> Procedure[Hit | None]:
    """Rolls an effect's damage, and returns it as a hit; or None if resisting has left none."""
    damage, left = effect.damage, effect.dose.on_success
    if damage is None or (resisted and left == "none"):
        return None
    damage = damage.but(dice=left) if resisted and isinstance(left, Dice) else damage
    basic, roll = damage.dice.lowest, None
    if damage.dice.count:
        title = f"{game[contact.attacker].name} rolls damage for {name_of(contact, effect)}"
        question = Roll(key="damage", figure=contact.attacker, title=title, dice=damage.dice)
        roll = yield from game.roll(question)
        basic = roll.total
    least, why = 0 if damage.type == "cr" else 1, ""
    if resisted and left == "half":
        basic, why = basic // 2, " ÷ 2 for resisting"
    if contact.halved and effect.delivery != "follow-up":
        basic, why = basic // 2, f"{why} ÷ 2 for range"
    inside = passes_dr(contact, effect)
    cause = f"some of {name_of(contact, effect)}" if resisted else name_of(contact, effect)
    return replace(
        contact.hit(damage, max(least, basic)),
        location=trunk(game, game[contact.victim])
        if inside and is_internal(effect)
        else contact.location,
        roll=roll,
        why=why,
        armor="none" if inside else "whole",
        knocks_back=effect.delivery != "follow-up",
        cause="" if effect.delivery == "direct" else cause,
    )


def begin_cycles(game: Game, contact: Contact, effect: AttackEffect) -> None:
    """Leaves in the victim whatever is still to come: every cycle after an onset, or the rest."""
    damage, dose, figure = effect.damage, effect.dose, game[contact.victim]
    left = dose.cycles if dose.onset else dose.cycles - 1
    if damage is None or not left:
        return
    wait, what = dose.onset or dose.interval, name_of(contact, effect)
    later = Poison(
        dice=str(damage.dice),
        resistance=dose.modifier if dose.resisted_by else None,
        interval=dose.interval,
        cycles=left,
        due=game.state.round + wait,
        attribute=dose.resisted_by or "HT",
    )
    if isinstance(dose.on_success, Dice):
        later["lessened"] = str(dose.on_success)
    if dose.symptom:
        later["symptom"] = dose.symptom.model_dump_json()
    if damage.type != "tox":
        later |= {"type": damage.type, "inside": passes_dr(contact, effect) or damage.ignores_dr}
    add_dose(game, figure.id, later)
    working = f"{damage.dice} {DAMAGE_TYPES[damage.type]} in {duration(wait)}"
    text = f"{capitalized(what)} stays with {figure.name}."
    working += f", {counted(left, 'cycle')}"
    game.note(text, figure.id, working=working, kind="condition", secret_working=True)
