"""Injury Tolerance: bodies that lack parts, that are not flesh, or that shrug off injury.

A sheet lists its forms as the trait's modifiers or as traits of their own. Whether a body is
unliving, homogenous or diffuse is `Sheet.body`, which the readers set from them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from passado.combat.base.attack_types import HEAD, Hit, Strike
from passado.combat.base.hooks import ANATOMY, ATTACK_BARS, IMMUNITY, SENSITIVITIES, WOUNDING
from passado.combat.base.injury_types import PIERCING, Anatomy, Wounding
from passado.combat.base.roll_types import Hazard
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.damage_kinds import is_any_of
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.modifier_text import is_harmless, is_plainly, kinds_after


def _piercing(row: str) -> dict[str, Fraction]:
    return dict(zip(PIERCING, map(Fraction, row.split()), strict=True))


MULTIPLIERS = {
    "unliving": _piercing("1/5 1/3 1/2 1 1"),
    "homogenous": _piercing("1/10 1/5 1/3 1/2 1/2"),
    "diffuse": _piercing("1 1 1 1 1") | {"cut": Fraction(1)},
}
"""The wounding multipliers that differ from a living body's."""

_WITHOUT: dict[str, dict[str, Any]] = {
    "no blood": {"bleeds": False},
    "no brain": {"brain": False},
    "no vitals": {"vitals": False},
    "no head": {"brain": False},
    "no eyes": {},
    "no neck": {},
}
_LACKS = {"no head": HEAD, "no eyes": (Part.EYE,), "no neck": (Part.NECK,)}
_OF_THE_BODY = r"unliving|homogene?ous|diffuse|infiltration"
_REDUCTION = r"damage (?:reduction|divisor)|(?:divisor |/ ?|÷ ?)?\d{1,4}$"
_FORMS = "|".join((*_WITHOUT, _OF_THE_BODY, _REDUCTION))
_NEED_A_SOLID_FOE = ("grapple", "slam", "flying-tackle", "shield-rush", "shove")


def _body_anatomy(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    body = trait.specialty
    anatomy = replace(anatomy, name=body, breathes=False)
    if body != "unliving":
        anatomy = replace(anatomy, brain=False, vitals=False, uniform=True)
    return replace(anatomy, limbs=False, bleeds=False) if body == "diffuse" else anatomy


def _body_wounding(trait: Trait, game: Game, hit: Hit, wounding: Wounding) -> Wounding:
    body, kind = trait.specialty, hit.damage.type
    if kind in MULTIPLIERS[body] and not wounding.by_location:
        wounding = replace(wounding, times=MULTIPLIERS[body][kind], cause=body)
    if body == "diffuse" and wounding.limit != 0:
        limit = None if hit.large_area else 1 if kind in PIERCING else 2
        wounding = replace(wounding, limit=limit, limited_by="a diffuse body")
    return wounding


def _too_diffuse(trait: Trait, game: Game, strike: Strike) -> Iterator[str]:
    solid = strike.technique and strike.technique.id in _NEED_A_SOLID_FOE
    if solid and trait.specialty == "diffuse":
        yield "a diffuse body gives nothing to hold or push"


def _bloodless(trait: Trait, game: Game, exposure: tuple[Figure, Hazard]) -> Iterator[str]:
    no_blood = trait.specialty == "diffuse" or "no blood" in _terms(trait).without
    if no_blood and exposure[1] is Hazard.BLOOD:
        yield "No Blood"


BODY_TYPE = TraitDef(
    id="body-type",
    name="Injury Tolerance",
    specialized=True,
    hooks=(
        ANATOMY.own(_body_anatomy),
        WOUNDING.own(_body_wounding),
        ATTACK_BARS.against(_too_diffuse),
        IMMUNITY.own(_bloodless),
    ),
)
"""What `Sheet.body` does. The specialty is that field's value."""


class _Terms(NamedTuple):
    without: tuple[str, ...]
    reduction: int
    only_against: tuple[str, ...]
    """The kinds of damage to which the reduction is limited, if any."""
    understood: bool


@lru_cache(maxsize=512)
def _terms(trait: Trait) -> _Terms:
    limited = kinds_after(trait.modifiers, "limited(?: defense)?", _FORMS)
    listed = [part for each in limited.others for part in re.split(r"(?i) and | & |/(?=no)", each)]
    if trait.definition.id != "injury-tolerance":
        listed.append(trait.name)
    words = "; ".join(listed).casefold()
    reducing = [each for each in listed if re.match(_REDUCTION, each, re.IGNORECASE)]
    stated = re.findall(r"\d{1,4}", " ".join(reducing))
    reduction = max(1, int(stated[0])) if stated else max(2, trait.level) if reducing else 1
    known = [each for each in listed if is_plainly(_FORMS, each)]
    understood = bool(known) and all(each in known or is_harmless(each) for each in listed)
    return _Terms(
        tuple(form for form in _WITHOUT if form in words),
        reduction,
        limited.kinds,
        understood and limited.clear and (reduction > 1 or not limited.kinds),
    )


def _anatomy(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    for form in _terms(trait).without:
        lacks = anatomy.lacks.union(_LACKS.get(form, ()))
        anatomy = replace(anatomy, lacks=lacks, **_WITHOUT[form])
    return anatomy


def _reduce(trait: Trait, game: Game, hit: Hit, wounding: Wounding) -> Wounding:
    _, reduction, only, _ = _terms(trait)
    if reduction <= wounding.reduction or (only and not is_any_of(hit.damage, only)):
        return wounding
    return replace(wounding, reduction=reduction)


def _tolerance(name: str, *also: str) -> TraitDef:
    return TraitDef(
        id=name.lower().replace(" ", "-"),
        name=name,
        also=also,
        understands=".*",
        repeats=True,
        status_of=lambda trait: Status.PLAYED if _terms(trait).understood else Status.REMINDER,
        hooks=(
            ANATOMY.own(_anatomy),
            WOUNDING.own(_reduce, Phase.DEPENDENT),
            IMMUNITY.own(_bloodless),
            SENSITIVITIES.own(lambda trait, game, figure: _terms(trait).only_against),
        ),
    )


TRAITS = (
    _tolerance("Injury Tolerance"),
    *(_tolerance(form.title()) for form in _WITHOUT),
    _tolerance("Unliving"),
    _tolerance("Homogenous", "Homogeneous"),
    _tolerance("Diffuse"),
    _tolerance("Damage Reduction", "Injury Reduction"),
    TraitDef(
        id="machine",
        name="Machine",
        includes=("No Blood", "Immunity (Metabolic Hazards)", "Not Subject to Fatigue"),
    ),
)


def lacks_brain(traits: Iterable[Trait]) -> bool:
    return any(t.definition in TRAITS and "no brain" in _terms(t).without for t in traits)
