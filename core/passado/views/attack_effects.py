"""An attack's effects and reminders, for its card and its result."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.landing import contact_of, effects_of
from passado.combat.base.attack_types import Strike
from passado.combat.effects.agents import hazards_of, why_kept_out
from passado.combat.effects.resistance import name_of, target_to_resist
from passado.combat.status.resisting import immunity
from passado.engine.game import Game
from passado.engine.questions import chance_of
from passado.model.sheet import Mode
from passado.wording import capitalized, percent


def reminder_lines(mode: Mode) -> Iterator[str]:
    """Yields the sheet's note on an attack, and whatever of it is left to the GM."""
    words = mode.reminder or mode.damage_text
    if mode.note and mode.note.strip(" .").replace(". ", "; ") not in words:
        yield f"The sheet says: {mode.note}"
    if words:
        yield f"Left to you: {words}"


def resistance_hints(game: Game, strike: Strike) -> Iterator[str]:
    """Yields how the defender stands against each effect, supposing that the hit gets in."""
    if strike.at or (strike.technique and not strike.sure):
        return
    foe = game[strike.defender]
    for effect in effects_of(game, strike):
        contact = replace(contact_of(game, strike), penetrating=1)
        what = name_of(contact, effect)
        why = immunity(game, foe, hazards_of(contact, effect)) or why_kept_out(
            game, contact, effect
        )
        if why:
            yield f"{capitalized(what)} cannot affect {foe.name}: {why}."
        elif effect.delivery != "side effect" and (
            target := target_to_resist(game, contact, effect)
        ):
            odds = "in a Quick Contest" if contact.malediction else percent(chance_of(target.value))
            yield f"{foe.name} resists {what} at {target.value}, {odds}."
