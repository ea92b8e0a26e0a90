"""Fit and Unfit, and bodies that do not tire at all."""

from collections.abc import Mapping
from fractions import Fraction

from passado.combat.base.hooks import EXERTION, REST_SECONDS
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import RollBonus, Trait, TraitDef
from passado.traits.registry import has_trait


def _fitness(name: str, bonus: int, tiring: Fraction, *replaces: str) -> TraitDef:
    def scale(trait: Trait, game: Game, figure: Figure, times: Fraction) -> Fraction:
        return times * tiring

    def rests(trait: Trait, game: Game, figure: Figure, seconds: int) -> int:
        return seconds // 2 if bonus > 0 else 2 * seconds if bonus < -1 else seconds

    return TraitDef(
        id=name.lower().replace(" ", "-"),
        name=name,
        replaces=replaces,
        rolls=(RollBonus(attribute="HT", bonus=bonus),),
        hooks=(EXERTION.own(scale), REST_SECONDS.own(rests)),
    )


_TIRELESS = TraitDef(
    id="no-fatigue",
    name="Not Subject to Fatigue",
    also=("No Fatigue", "No Fatigue Points", "No FP", "Doesn't Fatigue", "Does Not Fatigue"),
)

TRAITS = (
    _fitness("Fit", 1, Fraction(1)),
    _fitness("Very Fit", 2, Fraction(1, 2), "fit"),
    _fitness("Unfit", -1, Fraction(2)),
    _fitness("Very Unfit", -2, Fraction(2), "unfit"),
    _TIRELESS,
)


def fatigue_points(levels: Mapping[str, int], usual: int) -> int:
    """Returns the FP of a sheet with some traits: 0 stands for a body that has none."""
    return 0 if has_trait(levels, _TIRELESS) else usual
