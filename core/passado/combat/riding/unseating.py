"""Being thrown: by knockback, by stun, or because the mount or the rider goes down."""

from passado.combat.base.success_rolls import roll_for
from passado.combat.movement.falling import fall_to, take_fall
from passado.combat.movement.flying import FLYING, take_off, why_grounded
from passado.combat.riding.skill import BAREBACK, seat_target
from passado.combat.space.saddle import part
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game, Procedure
from passado.model.effect import Effect, EffectType, NoData
from passado.model.figure import SURRENDERED_ID
from passado.wording import counted

FROM_THE_SADDLE = 2
"""The yards of a fall from a mount."""
THROWN_HARD = 3

_HELD_ON = EffectType("held-on", NoData)
"""Marks a rider who has made the roll to stay on for the present stun."""


def throw(game: Game, rider_id: str, yards: int = FROM_THE_SADDLE) -> Procedure[None]:
    """Has a rider fall from its mount. The caller logs why."""
    mount_id = game[rider_id].mount
    part(game, rider_id)
    if mount_id and game[mount_id].altitude:
        take_off(game, mount_id)
        if why_grounded(game, game[rider_id]):
            FLYING.end(game, rider_id)
            yield from fall_to(game, rider_id, game[rider_id].hex)
    else:
        FLYING.end(game, rider_id)
        yield from take_fall(game, rider_id, yards)


def _stays_on(game: Game, rider_id: str, penalty: int, why: str) -> Procedure[bool]:
    roll = yield from roll_for(
        game, rider_id, "seat", "to stay on", lambda it: seat_target(game, it).plus(penalty, why)
    )
    result = "stays in the saddle" if roll.success else "falls from the saddle"
    game.note(f"{game[rider_id].name} {result}.", rider_id, roll, kind="condition")
    if not roll.success:
        yield from throw(game, rider_id)
    return roll.success


def resist_knockback(
    effect: Effect, game: Game, knocked: tuple[str, int]
) -> Procedure[bool | None]:
    """Has a rider keep its seat against some yards of knockback, and returns True if it does."""
    rider_id, yards = knocked
    if game.state.carrier(game[rider_id]).has(BAREBACK) or game[rider_id].out:
        game.note(f"{game[rider_id].name} is knocked off the mount.", rider_id, kind="condition")
        yield from throw(game, rider_id)
        return None
    why = f"{counted(yards, 'yard')} of knockback"
    return (yield from _stays_on(game, rider_id, -4 * yards, why)) or None


def _mount_falls(game: Game, rider_id: str) -> Procedure[None]:
    rider, roll = game[rider_id], None
    if not rider.out:
        roll = yield from roll_for(
            game,
            rider_id,
            "seat",
            "to fall clear",
            lambda it: seat_target(game, it).plus(-2, "mount falls"),
        )
    clear = roll is not None and roll.success
    text = f"{rider.name} {'falls clear' if clear else 'is thrown'} as the mount goes down."
    game.note(text, rider_id, roll, kind="condition")
    yield from throw(game, rider_id, FROM_THE_SADDLE if clear else THROWN_HARD)


def keep_seat(game: Game, rider_id: str) -> Procedure[None]:
    """Applies whatever has happened to a rider or its mount that may part them."""
    rider = game[rider_id]
    mount = game.state.carrier(rider)
    if rider.has(SURRENDERED_ID) or mount.has(SURRENDERED_ID):
        part(game, rider_id)
    elif mount.altitude and (why := why_grounded(game, mount)):
        game.note(f"{mount.name} drops out of the air.", mount.id, working=why)
        FLYING.end(game, rider_id)
        yield from fall_to(game, rider_id, rider.hex)
    elif not mount.posture.upright:
        yield from _mount_falls(game, rider_id)
    elif not rider.posture.upright:
        game.note(f"{rider.name} falls from the saddle.", rider_id, kind="condition")
        yield from throw(game, rider_id)
    elif not rider.has(STUNNED):
        game.remove_effects(rider_id, _HELD_ON)
    elif not rider.has(_HELD_ON) and (yield from _stays_on(game, rider_id, -4, "stunned")):
        game.add_effect(rider_id, _HELD_ON.make({}))
