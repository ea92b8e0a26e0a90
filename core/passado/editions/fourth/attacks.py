"""What fourth edition adds to an attack."""

import math
from collections.abc import Iterator

from passado.combat.attacks.attack_modifiers import LOCATION, aims_at, strengthened
from passado.combat.attacks.critical_misses import CriticalMiss, recover_from_kick
from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.hooks import (
    ATTACK_BARS,
    ATTACK_DAMAGE,
    ATTACK_DECLARED,
    ATTACK_FUMBLED,
    ATTACK_MADE,
    ATTACK_OPTIONS,
    ATTACK_TARGET,
    FEINT_TARGET,
    SHOT_OPTIONS,
)
from passado.combat.base.injury_types import PIERCING
from passado.combat.body.held_items import SWUNG, has_swung
from passado.combat.status.extra_effort import clear_pending_effort, strained
from passado.conditions.critical_results import TORN, torn_muscle
from passado.editions.fourth import body
from passado.editions.fourth.fumbles import fumble
from passado.editions.fourth.hits import CHINKS, can_hit_eye
from passado.editions.fourth.injury import injure
from passado.editions.fourth.maneuvers import evaluation
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.model.sheet import Damage, Mode, Part, Weapon
from passado.model.target import Target


def one_handed(figure: Figure, mode: Mode) -> bool:
    return body.strength(figure) >= math.ceil((3 if mode.unwieldy else 1.5) * mode.min_st)


def ready_turns(figure: Figure, weapon: Weapon, mode: Mode) -> int:
    """Returns how many Ready maneuvers a weapon needs after an attack."""
    grip, strength = figure.grip(weapon.id), body.strength(figure)
    if grip is None:
        return 0
    if mode.two_handed and grip.hand != "both":
        return int(strength < 2 * mode.min_st)
    return int(mode.unwieldy and strength < math.ceil(1.5 * mode.min_st))


def weakness(figure: Figure, mode: Mode) -> int:
    """Returns the penalty for lack of ST that fatigue adds to what the sheet already counts."""
    return max(0, mode.min_st - figure.sheet.st) - max(0, mode.min_st - body.strength(figure))


def _skill(game: Game, strike: Strike, target: Target) -> Target:
    attacker = game[strike.attacker]
    if strike.mode.melee:
        target = target.plus(evaluation(game, strike), "Evaluate")
    target = target.plus(weakness(attacker, strike.mode), "too tired for the weapon")
    return target.plus(torn_muscle(attacker, strike.weapon), TORN.label)


def _target_modifiers(game: Game, strike: Strike, target: Target) -> Target:
    if CHINKS in strike.options and strike.location:
        penalty = -8 if strike.location.part is Part.TORSO else -10
        target = target.without(LOCATION).plus(penalty, "chink in the armor", LOCATION)
    # A targeted weapon has its own size penalty.
    return target if strike.target_weapon else target.plus(game[strike.defender].sheet.size, "size")


def _pierces(strike: Strike) -> bool:
    damage = strike.mode.damage
    return damage is not None and (damage.type in PIERCING or strike.tight_beam)


def _chinks(game: Game, strike: Strike) -> Iterator[Option]:
    worn = game[strike.defender].sheet.armor
    if _pierces(strike) and any(aims_at(strike, *armor.covers) for armor in worn):
        yield Option(id=CHINKS, label="Chink", detail="Half DR, at −8 on the torso or else −10.")


def _bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.feint:
        return
    if aims_at(strike, Part.VITALS, Part.EYE) and not _pierces(strike):
        yield "only impaling and piercing blows, and tight beams, can be aimed there"
    if aims_at(strike, Part.EYE) and not can_hit_eye(game, strike):
        yield "the eyes cannot be hit from behind"


def _strong(game: Game, strike: Strike, damage: Damage) -> Damage:
    return strengthened(damage) if strike.maneuver.strong and strike.mode.muscle_powered else damage


def _fumbled(game: Game, strike: Strike) -> Procedure[None]:
    yield from fumble(
        CriticalMiss(game, strike.attacker, strike.defender, strike.weapon, strike.mode)
    )
    yield from overstrain(game, strike.attacker, f"attack#{game.state.rolls.get('attack', 0)}")


def overstrain(game: Game, figure_id: str, roll_id: str) -> Procedure[None]:
    """Takes 1 HP for a critical failure, if the roll was bought with FP."""
    if strained(game[figure_id], roll_id):
        game.note(f"{game[figure_id].name} pulls a muscle with the effort.", figure_id)
        yield from injure(game, figure_id, 1)


def _made(game: Game, outcome: AttackResult) -> Procedure[None]:
    strike = outcome.strike
    attacker = game[strike.attacker]
    if strike.mode.unbalanced and not has_swung(attacker, strike.weapon.id):
        swung = SWUNG.make({"weapon": strike.weapon.id}, ends=attacker.until_next_turn())
        game.add_effect(attacker.id, swung, stack=True)
    if strike.weapon.natural is Part.FOOT and outcome.result == "missed" and not outcome.critical:
        yield from recover_from_kick(game, attacker.id)


HOOKS = (
    ATTACK_TARGET(_skill, Phase.BASE),
    ATTACK_TARGET(_target_modifiers, Phase.BASE),
    FEINT_TARGET(_skill, Phase.BASE),
    ATTACK_OPTIONS(_chinks),
    SHOT_OPTIONS(_chinks),
    ATTACK_DECLARED(
        lambda game, strike: clear_pending_effort(game, strike.attacker, "attack"), Phase.BASE
    ),
    ATTACK_BARS(_bars),
    ATTACK_DAMAGE(_strong, Phase.BASE),
    ATTACK_FUMBLED(_fumbled, Phase.BASE),
    ATTACK_MADE(_made, Phase.BASE),
)
