"""Concentrating: a defense or an injury ends it unless a roll against Will−3 is made."""

from typing import Any, TypedDict

from passado.combat.base.attack_types import RolledDefense
from passado.combat.base.hooks import DEFENSE_MADE, INJURED
from passado.combat.base.injury_types import Injury
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.conditions.definition import ConditionDef
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.target import Target


class TurnsSpent(TypedDict):
    """The data of a maneuver that builds up while it is repeated."""

    turns: int
    foe: str
    """The id of the foe, or empty if it is directed at nobody."""


def roll_to_keep(
    game: Game, figure_id: str, condition: ConditionDef[Any], penalty: int
) -> Procedure[None]:
    """Has a figure that has a condition roll against Will, and ends the condition on a failure."""
    if not game[figure_id].has(condition):
        return

    def will(figure: Figure) -> Target:
        return roll_target(game, figure, "Will", Purpose.REACTION).plus(penalty, "distracted")

    roll = yield from roll_for(game, figure_id, "will", f"to keep {condition.label}", will)
    verb = "keeps" if roll.success else "stops"
    game.note(f"{game[figure_id].name} {verb} {condition.label}.", figure_id, roll)
    if not roll.success:
        condition.end(game, figure_id)


def distract(game: Game, figure_id: str) -> Procedure[None]:
    """Has a figure that is concentrating roll to keep it up."""
    return roll_to_keep(game, figure_id, CONCENTRATING, -3)


def _defended(effect: Effect, game: Game, defended: RolledDefense) -> Procedure[None]:
    return distract(game, defended.defense.defender)


def _injured(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    return distract(game, injury.victim)


CONCENTRATING = ConditionDef(
    "concentrating",
    TurnsSpent,
    label="concentrating",
    momentary=True,
    hooks=(DEFENSE_MADE.own(_defended, Phase.BASE), INJURED.own(_injured, Phase.BASE)),
)
