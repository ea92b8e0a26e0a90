"""Altered Time Rate: one more maneuver in each turn for each level."""

from passado.combat.base.hooks import MANEUVERS_A_TURN
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef


def _adds_maneuvers(trait: Trait, game: Game, figure: Figure, count: int) -> int:
    return count if trait.modifier("non.combat") else count + trait.level


TRAITS = (
    TraitDef(
        id="altered-time-rate",
        name="Altered Time Rate",
        leveled=True,
        understands="non.combat",
        hooks=(MANEUVERS_A_TURN.own(_adds_maneuvers),),
    ),
)
