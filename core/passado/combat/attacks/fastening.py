"""A bite or a claw that takes hold of what it hits."""

from passado.combat.base.attack_types import ARMS, Strike
from passado.combat.body.body_types import has_hands
from passado.combat.body.hit_locations import trunk
from passado.combat.body.holds import (
    enter,
    holds_by,
    release,
    take_hold,
    touching,
    why_held_in_place,
)
from passado.combat.effects.contact import Contact
from passado.combat.effects.draining import is_at_mercy
from passado.combat.space.occupancy import can_cross, place
from passado.conditions.grappled import Hold, free_hands
from passado.engine.game import Game
from passado.model.figure import Out
from passado.model.sheet import Part

OUT_OF_GRASP = (Part.VITALS, Part.EYE)


def follow(game: Game, strike: Strike) -> bool:
    """Follows a foe into the next hex, if need be, and returns whether they share a hex."""
    attacker, foe = game[strike.attacker], game[strike.defender]
    if touching(attacker, foe):
        return True
    beside = attacker.hex.distance(foe.hex) == 1 and can_cross(game.state, attacker.hex, foe.hex)
    if not beside or why_held_in_place(game.state, attacker):
        return False
    place(game, attacker.id, foe.hex)
    enter(game, attacker.id, attacker.hex)
    game.note(f"{attacker.name} follows {foe.name} into the next hex.", attacker.id)
    return True


def _holds_on(game: Game, strike: Strike, contact: Contact) -> bool:
    """Returns whether a hit takes hold. A vampire's bite does once it can feed."""
    foe, mode = game[strike.defender], strike.mode
    if foe.has(Out.DEAD) or game[strike.attacker].out:
        return False
    feeds = contact.penetrating > 0 and any(effect.drain for effect in mode.effects)
    return mode.grapples or (feeds and is_at_mercy(foe, strike.attacker))


def fasten(game: Game, strike: Strike, contact: Contact) -> None:
    """Takes hold of the part that was hit, and lets go of whatever else the same weapon held."""
    if not _holds_on(game, strike, contact) or strike.mode not in strike.weapon.modes:
        return
    attacker, foe, weapon = game[strike.attacker], game[strike.defender], strike.weapon
    if not follow(game, strike):
        game.note(f"{foe.name} is out of {attacker.name}’s grasp.", attacker.id)
        return
    part = trunk(game, foe) if contact.location.part in OUT_OF_GRASP else contact.location
    same = next((h for h in holds_by(attacker) if (h.victim, h.name) == (foe.id, part.name)), None)
    for other in holds_by(attacker):
        if other.weapon == weapon.id and other != same:
            release(game, other)
    free = free_hands(game[attacker.id]) if weapon.natural in ARMS else []
    hold = same or Hold(
        holder=attacker.id,
        victim=foe.id,
        name=part.name,
        part=part.part,
        limb=part.hand(foe.sheet) if part.grips else None,
        hands=("off",) if free == ["off"] else ("main",),
        handless=has_hands(attacker.sheet) and not free,
    )
    penetrating, mode = max(hold.penetrating, contact.penetrating), weapon.modes.index(strike.mode)
    take_hold(game, hold.but(weapon=weapon.id, mode=mode, penetrating=penetrating))
    if hold.weapon != weapon.id:
        text = f"{attacker.name} has {foe.name} by the {part.name}, with its {weapon.noun}."
        game.note(text, foe.id, kind="condition")
