"""Trained by a Master: half the penalty for a Rapid Strike or a further parry, in all melee."""

from collections.abc import Iterator

from passado.combat.base.hooks import MASTERY, Wielding
from passado.engine.game import Game
from passado.traits.definition import Trait, TraitDef


def _masters(trait: Trait, game: Game, wielding: Wielding) -> Iterator[str]:
    yield trait.name


TRAITS = (
    TraitDef(id="trained-by-a-master", name="Trained by a Master", hooks=(MASTERY.own(_masters),)),
)
