"""Ambidexterity: no penalty for the off hand."""

from collections.abc import Iterator

from passado.combat.base.hooks import EITHER_HAND
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef


def _has_no_off_hand(trait: Trait, game: Game, figure: Figure) -> Iterator[str]:
    yield trait.name


TRAITS = (
    TraitDef(
        id="ambidexterity",
        name="Ambidexterity",
        also=("Ambidextrous",),
        hooks=(EITHER_HAND.own(_has_no_off_hand),),
    ),
)
