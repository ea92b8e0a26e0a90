"""Mind Shield: +1 a level to resist mind control."""

from passado.combat.base.hooks import ROLL_TARGET
from passado.combat.base.roll_types import Hazard, SuccessRoll
from passado.engine.game import Game
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef


def _shields(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    return target.plus(trait.level, trait.name) if Hazard.MIND_CONTROL in roll.hazards else target


TRAITS = (
    TraitDef(
        id="mind-shield", name="Mind Shield", leveled=True, hooks=(ROLL_TARGET.own(_shields),)
    ),
)
