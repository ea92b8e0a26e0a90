"""A body's build: Skinny, Overweight and Fat against knockback, and Invertebrate under a load."""

from collections.abc import Mapping

from passado.combat.base.hooks import KNOCKBACK_ST
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef
from passado.traits.registry import has_trait

_AGAINST_KNOCKBACK = {"Skinny": -2, "Overweight": 1, "Fat": 2, "Very Fat": 3}
_INVERTEBRATE = TraitDef(id="invertebrate", name="Invertebrate")


def _steadies(trait: Trait, game: Game, figure: Figure, strength: int) -> int:
    return strength + _AGAINST_KNOCKBACK[trait.name]


def carrying_share(levels: Mapping[str, int]) -> float:
    """Returns the share of its Basic Lift that a body can use to carry things."""
    return 0.25 if has_trait(levels, _INVERTEBRATE) else 1


TRAITS = (
    _INVERTEBRATE,
    *(
        TraitDef(
            id=name.lower().replace(" ", "-"),
            name=name,
            replaces=("fat",) if name == "Very Fat" else (),
            hooks=(KNOCKBACK_ST.own(_steadies),),
        )
        for name in _AGAINST_KNOCKBACK
    ),
)
