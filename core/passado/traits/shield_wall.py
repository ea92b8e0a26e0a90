"""Shield-Wall Training: a large shield does not hinder its bearer's attacks."""

from passado.combat.base.attack_types import LARGE_SHIELD
from passado.combat.base.hooks import ROLL_TARGET
from passado.traits.definition import TraitDef

TRAITS = (
    TraitDef(
        id="shield-wall-training",
        name="Shield-Wall Training",
        editions=(4,),
        hooks=(ROLL_TARGET.own(lambda trait, game, roll, target: target.without(LARGE_SHIELD)),),
    ),
)
