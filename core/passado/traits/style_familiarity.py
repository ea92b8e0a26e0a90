"""Style Familiarity: the tricks of one’s own style are easier to see through."""

from passado.combat.base.attack_types import DECEPTION, Defense
from passado.combat.base.hooks import DEFENSE_TARGET
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef
from passado.traits.registry import known_traits


def _knows_the_trick(trait: Trait, game: Game, defense: Defense, target: Target) -> Target:
    """Takes 1 off the penalty for a feint or a Deceptive Attack by one of the same style."""
    theirs = known_traits(game[defense.strike.attacker].sheet.traits)
    shared = any(
        t.definition is trait.definition and t.specialty == trait.specialty for t in theirs
    )
    fooled = target.amount(DECEPTION) < 0
    return target.plus(1, trait.name) if shared and fooled else target


TRAITS = (
    TraitDef(
        id="style-familiarity",
        name="Style Familiarity",
        specialized=True,
        hooks=(DEFENSE_TARGET.own(_knows_the_trick, Phase.DEPENDENT),),
    ),
)
