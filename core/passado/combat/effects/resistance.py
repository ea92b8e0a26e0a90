"""The roll to resist an attack's effect."""

from passado.combat.effects.agents import hazards_of, passes_dr, sense_protection
from passado.combat.effects.contact import Contact
from passado.combat.status.resisting import resist, resistance_target
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Checked
from passado.model.sheet import AttackEffect
from passado.model.target import Target

_PAST_HALF_RANGE = 3


def name_of(contact: Contact, effect: AttackEffect) -> str:
    """Returns what the log calls an effect, such as "the poison"."""
    if effect.delivery == "direct":
        return f"the {contact.source}"
    if effect.damage and effect.damage.type == "tox":
        return "the poison"
    if effect.damage and "fire" in effect.damage.kinds and effect.delivery == "side effect":
        return "the flames"
    return "the linked effect" if effect.delivery == "linked" else f"the {effect.delivery}"


def _modifiers(game: Game, contact: Contact, effect: AttackEffect) -> dict[str, int]:
    """Returns what the hit itself adds to the roll, by label."""
    found = {"Protected Sense": sense_protection(game[contact.victim], effect)}
    found["the attacker’s margin"] = -contact.margin
    if effect.delivery == "side effect":
        found[f"for {contact.penetrating} penetrating"] = -(contact.penetrating // 2)
    elif (affliction := effect.affliction) and effect.delivery != "follow-up":
        if affliction.divisor and not passes_dr(contact, effect):
            found["DR"] = contact.dr(game, affliction.divisor)
        found["past 1/2D"] = _PAST_HALF_RANGE if contact.halved else 0
    return found


def target_to_resist(game: Game, contact: Contact, effect: AttackEffect) -> Target | None:
    """Returns what the victim would roll against, or None if the effect allows no roll."""
    dose, figure = effect.dose, game[contact.victim]
    if dose.resisted_by is None:
        return None
    target = resistance_target(game, figure, dose.resisted_by, hazards_of(contact, effect))
    target = target.plus(dose.modifier, name_of(contact, effect).removeprefix("the "))
    for label, amount in _modifiers(game, contact, effect).items():
        target = target.plus(amount, label)
    return target


def roll_to_resist(game: Game, contact: Contact, effect: AttackEffect) -> Procedure[Checked | None]:
    """Makes the victim's roll, and returns it; or None if there is no roll to make."""
    if effect.dose.resisted_by is None:
        return None
    timed = effect.affliction is not None and effect.affliction.lasts_by_margin
    by_margin = timed and effect.delivery != "side effect"
    return (
        yield from resist(
            game,
            contact.victim,
            effect.dose.resisted_by,
            effect.dose.modifier,
            hazards_of(contact, effect),
            what=name_of(contact, effect),
            reads=lambda margin: min(0, margin) if by_margin else None,
            others=_modifiers(game, contact, effect),
            partly=effect.damage is not None and effect.dose.on_success != "none",
        )
    )
