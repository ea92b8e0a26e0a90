"""A potion's bonus to ST, DX, Speed or DR."""

from typing import TypedDict

from passado.combat.base.attack_types import Defense
from passado.combat.base.hooks import (
    DAMAGE_RESISTANCE,
    DEFENSE_TARGET,
    MOVE,
    RESTING_DEFENSE,
    ROLL_TARGET,
    WEAPON_DAMAGE,
    Wielding,
)
from passado.combat.base.injury_types import DR, Armored
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.conditions.definition import ConditionDef
from passado.conditions.modifiers import with_changed_st
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.wording import signed

_CAUSE = "potion"


class Boost(TypedDict):
    score: str
    bonus: int


def boost(game: Game, figure_id: str, score: str, bonus: int, seconds: int) -> int:
    """Raises a score for some seconds, and returns its bonus. Of two, only the better counts."""
    figure = game[figure_id]
    bonus = max([bonus, *(each["bonus"] for each in BOOSTED.all(figure) if each["score"] == score)])
    game.remove_effects(figure_id, BOOSTED.where(lambda each: each["score"] == score))
    label, ends = f"{score} {signed(bonus)}", figure.after_turns(seconds)
    boosted = BOOSTED.make(Boost(score=score, bonus=bonus), label=label, ends=ends)
    game.add_effect(figure_id, boosted, stack=True)
    return bonus


def _bonus(effect: Effect, score: str | None) -> int:
    data = BOOSTED.read(effect)
    return data["bonus"] if data["score"] == score else 0


def _roll(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    defending = Purpose.DEFENSE in roll.purposes
    return target if defending else target.plus(_bonus(effect, roll.attribute), _CAUSE)


def _with_defense(effect: Effect, kind: DefenseKind, target: Target) -> Target:
    bonus = _bonus(effect, "Speed") if kind is DefenseKind.DODGE else _bonus(effect, "DX") // 2
    return target.plus(bonus, _CAUSE)


def _defense(effect: Effect, game: Game, defense: Defense, target: Target) -> Target:
    return _with_defense(effect, defense.kind, target)


def _resting(effect: Effect, game: Game, of: tuple[Figure, DefenseKind], target: Target) -> Target:
    return _with_defense(effect, of[1], target)


def _damage(effect: Effect, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    return with_changed_st(wielding, damage, _bonus(effect, "ST"))


def _move(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return move + _bonus(effect, "Speed")


def _dr(effect: Effect, game: Game, armored: Armored, dr: DR) -> DR:
    return DR(dr.rigid + _bonus(effect, "DR"), dr.flexible)


BOOSTED = ConditionDef(
    "boosted",
    Boost,
    carried=True,
    hooks=(
        ROLL_TARGET.own(_roll),
        DEFENSE_TARGET.own(_defense),
        RESTING_DEFENSE.own(_resting),
        WEAPON_DAMAGE.own(_damage),
        MOVE.own(_move, Phase.DEPENDENT),
        DAMAGE_RESISTANCE.own(_dr),
    ),
)
