"""Injury Tolerance: bodies that are unliving, homogenous or diffuse. The specialty says which."""

from dataclasses import replace
from fractions import Fraction

from passado.combat.base.attack_types import Hit
from passado.combat.base.hooks import ANATOMY, WOUNDING
from passado.combat.base.injury_types import PIERCING, Anatomy, Wounding
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef


def _piercing(row: str) -> dict[str, Fraction]:
    return dict(zip(PIERCING, map(Fraction, row.split()), strict=True))


MULTIPLIERS = {
    "unliving": _piercing("1/5 1/3 1/2 1 1"),
    "homogenous": _piercing("1/10 1/5 1/3 1/2 1/2"),
    "diffuse": _piercing("1 1 1 1 1") | {"cut": Fraction(1)},
}
"""The wounding multipliers that differ from a living body's."""


def _anatomy(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    body = trait.specialty
    return Anatomy(name=body, vitals=body == "unliving", limbs=body != "diffuse", breathes=False)


def _wounding(trait: Trait, game: Game, hit: Hit, wounding: Wounding) -> Wounding:
    body, kind = trait.specialty, hit.damage.type
    if kind in MULTIPLIERS[body] and not wounding.by_location:
        wounding = replace(wounding, times=MULTIPLIERS[body][kind], cause=body)
    if body == "diffuse":
        limit = None if hit.large_area else 1 if kind in PIERCING else 2
        wounding = replace(wounding, limit=limit, limited_by="a diffuse body")
    return wounding


INJURY_TOLERANCE = TraitDef(
    id="injury-tolerance",
    name="Injury Tolerance",
    specialized=True,
    hooks=(ANATOMY.own(_anatomy), WOUNDING.own(_wounding)),
)
