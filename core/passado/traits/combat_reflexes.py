"""Combat Reflexes: better defenses, and quickness to get over surprise.

Enhanced Time Sense includes it, and acts first.
"""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.hooks import ACTS_FIRST, ALERTNESS
from passado.combat.base.roll_types import Purpose
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import RollBonus, Trait, TraitDef


def _gives_its_name(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    yield trait.name


COMBAT_REFLEXES = TraitDef(
    id="combat-reflexes",
    name="Combat Reflexes",
    in_scores={"dodge": 1, "parry": 1, "block": 1},
    rolls=(
        RollBonus(bonus=6, attribute="IQ", purpose=Purpose.STUN_RECOVERY),
        RollBonus(bonus=1, purpose=Purpose.FAST_DRAW),
        RollBonus(bonus=2, purpose=Purpose.FRIGHT),
    ),
    hooks=(ALERTNESS.own(_gives_its_name),),
)

TRAITS = (
    COMBAT_REFLEXES,
    replace(
        COMBAT_REFLEXES,
        id="enhanced-time-sense",
        name="Enhanced Time Sense",
        replaces=(COMBAT_REFLEXES.id,),
        hooks=(*COMBAT_REFLEXES.hooks, ACTS_FIRST.own(_gives_its_name)),
    ),
)
