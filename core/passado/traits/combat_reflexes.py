"""Combat Reflexes: better defenses, and quickness to get over surprise."""

from collections.abc import Iterator

from passado.combat.base.hooks import ALERTNESS
from passado.combat.base.roll_types import Purpose
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import RollBonus, Trait, TraitDef


def _never_freezes(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    yield trait.name


TRAITS = (
    TraitDef(
        id="combat-reflexes",
        name="Combat Reflexes",
        in_scores={"dodge": 1, "parry": 1, "block": 1},
        rolls=(
            RollBonus(bonus=6, attribute="IQ", purpose=Purpose.STUN_RECOVERY),
            RollBonus(bonus=1, purpose=Purpose.FAST_DRAW),
            RollBonus(bonus=2, purpose=Purpose.FRIGHT),
        ),
        hooks=(ALERTNESS.own(_never_freezes),),
    ),
)
