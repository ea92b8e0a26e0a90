"""Conditions that are only a name and some modifiers, such as those that the GM makes up."""

from typing import TypedDict

from passado.combat.base.hooks import MOVE, ROLL_TARGET
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.conditions.definition import ConditionDef
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.target import Target


class Modifiers(TypedDict, total=False):
    attack: int
    defense: int
    move: int
    rolls: int
    """The modifier to other rolls of DX or IQ, and to any that the GM calls for."""


def modify_roll(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    """Adds a condition's `Modifiers` to a roll. It is a `ROLL_TARGET` handler."""
    modifiers = NAMED.read(effect)
    if Purpose.ATTACK in roll.purposes:
        return target.plus(modifiers.get("attack", 0), effect.label)
    if Purpose.DEFENSE in roll.purposes:
        return target.plus(modifiers.get("defense", 0), effect.label)
    if roll.uses_dx_or_iq or Purpose.CALLED in roll.purposes:
        return target.plus(modifiers.get("rolls", 0), effect.label)
    return target


def move_modifiers(figure: Figure) -> list[tuple[str, int]]:
    """Returns the name and the amount of each named condition that changes a figure's Move."""
    return [(e.label, by) for e in figure.all(NAMED) if (by := NAMED.read(e).get("move"))]


def has_named(figure: Figure, name: str) -> bool:
    """Returns whether a figure has a named condition. Its name is all that identifies it."""
    return any(effect.label == name for effect in figure.all(NAMED))


def _modify_move(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return move + NAMED.read(effect).get("move", 0)


NAMED = ConditionDef(
    "penalty",
    Modifiers,
    hooks=(ROLL_TARGET.own(modify_roll), MOVE.own(_modify_move, Phase.DEPENDENT)),
)
"""A condition that is only modifiers. Each effect's label is its name."""
