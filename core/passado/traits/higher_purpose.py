"""Higher Purpose: +1 a level to rolls and damage while the GM has it switched on."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ACTIONS, ATTACK_DAMAGE, ROLL_TARGET
from passado.combat.base.roll_types import SuccessRoll
from passado.engine.command import Action
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.traits.switches import is_on, switch


def _label(trait: Trait) -> str:
    return f"{trait.name} ({trait.specialty[:30]})" if trait.specialty else trait.name


def _switch(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    yield switch(figure, _label(trait), f"+{trait.level} to rolls and damage in its pursuit.")


def _adds_to_rolls(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    return target.plus(trait.level, trait.name) if is_on(roll.figure, _label(trait)) else target


def _adds_damage(trait: Trait, game: Game, strike: Strike, damage: Damage) -> Damage:
    on = is_on(game[strike.attacker], _label(trait))
    return damage.but(dice=damage.dice.plus(trait.level)) if on else damage


TRAITS = (
    TraitDef(
        id="higher-purpose",
        name="Higher Purpose",
        leveled=True,
        specialized=True,
        hooks=(
            ACTIONS.own(_switch),
            ROLL_TARGET.own(_adds_to_rolls),
            ATTACK_DAMAGE.own(_adds_damage),
        ),
    ),
)
