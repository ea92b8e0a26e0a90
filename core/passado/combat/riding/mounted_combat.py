"""What riding does to attacks and defenses: of a rider, of a mount, and against either."""

from collections.abc import Iterator

from passado.combat.attacks.damage import from_front
from passado.combat.attacks.ranged_modifiers import target_hex
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.hooks import (
    ATTACK_DAMAGE,
    ATTACK_DECLARED,
    ATTACK_HINTS,
    ATTACK_TARGET,
    DEFENSE_BARS,
    RETREAT_BARS,
    ROLL_TARGET,
    SHOT_TARGET,
)
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.movement.high_speed import velocity_of
from passado.combat.planning.reach import true_arc
from passado.combat.riding.skill import BAREBACK, LOOSE_SADDLE, riding_level
from passado.combat.riding.spooking import BUCKING
from passado.conditions.running import MOMENTUM
from passado.dice import Dice
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.geometry import Arc, arc_of
from passado.model.effect import Effect, EffectType, NoData
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target

_FAST = 7
_SURE_SEAT = 12
_JOLTED = EffectType("jolted", NoData)
"""Marks a rider whose mount has attacked since the rider's own last chance to."""


def _relative_speed(game: Game, strike: Strike) -> int:
    foe = game[game[strike.defender].rider or strike.defender]
    momentum, behind = MOMENTUM.of(foe), true_arc(game.state, strike) is Arc.BACK
    share = 1 if from_front(game, strike) else -1 if behind else 0
    own = velocity_of(game, game[strike.attacker])
    return abs(own + share * (momentum["yards"] if momentum else 0))


def _is_fast(game: Game, strike: Strike) -> bool:
    return strike.mode.melee and not strike.technique and _relative_speed(game, strike) >= _FAST


def _lance_dice(game: Game, strike: Strike) -> int:
    """Returns the dice of a couched lance, or 0 if the attack is not one or is too slow."""
    rider = game[strike.attacker]
    mount = game.state.carrier(rider)
    if strike.mode.skill_name != "Lance" or strike.technique or mount.has(BAREBACK):
        return 0
    return mount.sheet.st * velocity_of(game, rider) // 100


def _riders_attack(effect: Effect, game: Game, strike: Strike, target: Target) -> Target:
    rider = game[strike.attacker]
    target = target.plus(-_is_fast(game, strike), "at speed")
    target = target.plus(-2 * rider.has(_JOLTED), "the mount attacked")
    return target.plus(-3 * game.state.carrier(rider).has(LOOSE_SADDLE), "loose saddle")


def _riders_shot(effect: Effect, game: Game, strike: Strike, target: Target) -> Target:
    rider = game[strike.attacker]
    riding = riding_level(rider.sheet)
    backward = arc_of(rider.hex, rider.facing, target_hex(game, strike)) is Arc.BACK
    target = target.plus(min(0, riding - strike.mode.skill), "for Riding")
    return target.plus(-4 * backward, "backward")


def _riders_damage(effect: Effect, game: Game, strike: Strike, damage: Damage) -> Damage:
    if dice := _lance_dice(game, strike):
        return damage.but(dice=Dice(dice, 3))
    return damage.but(dice=damage.dice.plus(1)) if _is_fast(game, strike) else damage


def _riders_hints(effect: Effect, game: Game, strike: Strike) -> Iterator[str]:
    rider = game[strike.attacker]
    if dice := _lance_dice(game, strike):
        st, yards = game.state.carrier(rider).sheet.st, velocity_of(game, rider)
        yield f"Couched: the mount’s ST {st} × {yards} yards ÷ 100 gives {Dice(dice, 3)}."
    elif _is_fast(game, strike):
        yield f"At a relative speed of {_relative_speed(game, strike)}: −1 to hit, +1 damage."


def _hard_to_hit(effect: Effect, game: Game, strike: Strike, target: Target) -> Target:
    rider = game[game[strike.defender].rider or strike.defender]
    return target.plus(-2 * rider.has(BUCKING), "bucking")


def _may_hit_the_other(effect: Effect, game: Game, strike: Strike) -> Iterator[str]:
    if not (strike.technique or strike.at) and (other := game[strike.defender].partner):
        yield f"A miss by 1 goes to {game[other].name}."


def _riders_defense(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    if Purpose.DEFENSE not in roll.purposes:
        return target
    return target.plus(min(0, riding_level(roll.figure.sheet) - _SURE_SEAT), "Riding under 12")


def _no_retreat(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    yield f"no retreat while {effect.label}"


def _only_dodges(effect: Effect, game: Game, defense: Defense) -> Iterator[str]:
    if defense.kind is not DefenseKind.DODGE:
        yield "a mount can only dodge"


def _jolts_rider(effect: Effect, game: Game, strike: Strike) -> None:
    rider = game[game[strike.attacker].rider or ""]
    turn = game.state.turn_of(rider.id)
    ends = rider.through_next_turn()
    still_to_act = turn is not None and not turn.acted
    game.add_effect(rider.id, _JOLTED.make({}, ends=ends.but(turn=ends.turn - still_to_act)))


_OF_BOTH = (
    ATTACK_TARGET.against(_hard_to_hit),
    ATTACK_HINTS.against(_may_hit_the_other),
    RETREAT_BARS.own(_no_retreat),
)
RIDER_HOOKS = (
    *_OF_BOTH,
    ATTACK_TARGET.own(_riders_attack),
    SHOT_TARGET.own(_riders_shot),
    ATTACK_DAMAGE.own(_riders_damage, Phase.BASE),
    ATTACK_HINTS.own(_riders_hints),
    ROLL_TARGET.own(_riders_defense),
)
MOUNT_HOOKS = (*_OF_BOTH, DEFENSE_BARS.own(_only_dodges), ATTACK_DECLARED.own(_jolts_rider))
