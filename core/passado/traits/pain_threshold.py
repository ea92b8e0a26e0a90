"""High and Low Pain Threshold: no shock or twice as much, and a modifier against knockdown."""

from passado.combat.base.hooks import PAIN
from passado.combat.base.roll_types import Purpose
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import RollBonus, Trait, TraitDef


def _feels_none(trait: Trait, game: Game, figure: Figure, times: int) -> int:
    return 0


def _feels_double(trait: Trait, game: Game, figure: Figure, times: int) -> int:
    return 2 * times


TRAITS = (
    TraitDef(
        id="high-pain-threshold",
        name="High Pain Threshold",
        rolls=(RollBonus(bonus=3, purpose=Purpose.KNOCKDOWN, editions=(4,)),),
        hooks=(PAIN.own(_feels_none),),
    ),
    TraitDef(
        id="low-pain-threshold",
        name="Low Pain Threshold",
        rolls=(RollBonus(bonus=-4, purpose=Purpose.KNOCKDOWN, editions=(4,)),),
        hooks=(PAIN.own(_feels_double),),
    ),
)
