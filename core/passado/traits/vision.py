"""Peripheral Vision and 360° Vision: defending against attacks from the side and from behind."""

from passado.combat.base.hooks import FIELD_OF_VISION, Vision
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef


def _sees_the_sides(trait: Trait, game: Game, figure: Figure, vision: Vision) -> Vision:
    return max(vision, Vision.PERIPHERAL)


def _sees_all_round(trait: Trait, game: Game, figure: Figure, vision: Vision) -> Vision:
    return Vision.ALL_ROUND


TRAITS = (
    TraitDef(
        id="peripheral-vision",
        name="Peripheral Vision",
        hooks=(FIELD_OF_VISION.own(_sees_the_sides),),
    ),
    TraitDef(
        id="360-vision",
        name="360° Vision",
        also=("360 Vision", "360-Degree Vision", "360 Degree Vision"),
        hooks=(FIELD_OF_VISION.own(_sees_all_round),),
    ),
)
