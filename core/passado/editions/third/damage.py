"""From basic damage to injury: armor, multipliers, and the most that one part can take."""

import math
from dataclasses import replace
from fractions import Fraction

from passado.combat.attacks.injury import Resistance
from passado.combat.base.attack_types import ARMS, LEGS, Hit, Location
from passado.combat.base.hooks import DAMAGE_RESISTANCE, WOUNDING
from passado.combat.base.injury_types import DR, Armored, Wounding
from passado.combat.body.body_types import anatomy, planned_dr
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Armor, BodyPart, Part, Side

BULLETS = ("pi-", "pi", "pi+", "pi++")
"""The types that count as bullets, since third edition has no piercing damage."""
DEEP = ("imp", *BULLETS)
LIMBS = (*ARMS, *LEGS)
WOUNDED = EffectType("wounded", dict[str, int], informs_tactics=False)
"""The HP lost so far to each limb, by location id."""
SKULL_DR = 2

_HALF_AGAIN = Fraction(3, 2)
_MULTIPLIERS = {"cut": _HALF_AGAIN, "imp": Fraction(2), "pi+": _HALF_AGAIN, "pi++": _HALF_AGAIN}
_LIMB_SHARE = {Part.ARM: 2, Part.LEG: 2, Part.HAND: 3, Part.FOOT: 3}
"""A limb takes no more than HP divided by this, and is crippled by one blow that does more."""
_BLOW_THROUGH = {Part.TORSO: 1, Part.FACE: 3, Part.VITALS: 3}
"""The most that one deep wound takes, in multiples of full HP."""
_BLINDS_ABOVE = 2


def _layers(figure: Figure, part: Part, from_front: bool, side: Side | None) -> list[Armor]:
    return [a for a in figure.sheet.armor_on(part, side) if from_front or not a.front_only]


def protection(
    game: Game,
    figure: Figure,
    part: Part,
    kind: str = "",
    *,
    from_front: bool = True,
    own: BodyPart | None = None,
    side: Side | None = None,
) -> DR:
    """Returns the DR on a part of a figure, against a type of damage."""
    dr = planned_dr(figure.sheet, part, kind, own) if figure.sheet.plan else None
    if dr is None:
        dr = sum(a.dr_against.get(kind, a.dr) for a in _layers(figure, part, from_front, side))
        dr += SKULL_DR if part is Part.SKULL and anatomy(game, figure).vitals else 0
    return DAMAGE_RESISTANCE.apply(game, Armored(figure, part, kind), DR(dr))


def armor_pd(
    figure: Figure, part: Part, kind: str = "", *, from_front: bool = True, side: Side | None = None
) -> int:
    """Returns the PD of the armor on a part. Only the outer layer counts, taken to be the best."""
    layers = _layers(figure, part, from_front, side)
    return max((a.pd_against.get(kind, a.pd) for a in layers), default=0)


def reaches_brain(part: Part, kind: str, *, tight_beam: bool = False) -> bool:
    return part is Part.SKULL or (part is Part.EYE and (kind in DEEP or tight_beam))


def _multiplier(hit: Hit, *, vitals: bool) -> Wounding:
    """Returns a living body's multiplier for a hit, or that of one without vitals."""
    part, kind = hit.location.part, hit.damage.type
    if kind == "fat":
        return Wounding(times=Fraction(1))
    if vitals and reaches_brain(part, kind, tight_beam=hit.tight_beam):
        return Wounding(times=Fraction(4), by_location=True)
    if vitals and part is Part.VITALS and (kind in DEEP or hit.tight_beam):
        return Wounding(times=Fraction(3 if kind in DEEP else 2), by_location=True)
    plain = _MULTIPLIERS.get(kind, Fraction(1))
    return Wounding(times=min(plain, Fraction(1)) if kind in DEEP and part in LIMBS else plain)


def lost_to(figure: Figure, location: Location) -> int:
    """Returns the HP lost to a limb, capped by all that is missing, so that healing counts."""
    lost = (WOUNDED.of(figure) or {}).get(location.id, 0)
    return min(lost, figure.sheet.hp - figure.hp)


def resistance(game: Game, hit: Hit) -> Resistance:
    """Returns what the victim's armor and body make of a hit."""
    figure, location, kind = game[hit.victim], hit.location, hit.damage.type
    part, body, full = location.part, anatomy(game, figure), figure.sheet.hp
    armor = protection(
        game, figure, part, kind, from_front=hit.from_front, own=location.own, side=location.side
    )
    worn = 0 if hit.damage.ignores_dr else sum(armor) + hit.cover_dr
    limit = cripples_at = None
    if body.limbs and part in LIMBS and kind != "fat":
        most = full // _LIMB_SHARE[part]
        limit, cripples_at = max(0, most - lost_to(figure, location)), most + 1
    elif body.limbs and kind in DEEP and part in _BLOW_THROUGH:
        limit = full * _BLOW_THROUGH[part]
    wounding = replace(_multiplier(hit, vitals=body.vitals), limit=limit)
    return Resistance(
        damage_type=kind,
        armor=DR(worn),
        dr=hit.cover
        if hit.armor == "none"
        else math.floor(worn / Fraction(str(hit.damage.divisor))),
        wounding=WOUNDING.apply(game, hit, wounding),
        cripples_at=cripples_at,
        wounds=hit.damage.wounds,
        blunt_trauma=hit.damage.blunt_trauma,
    )


def blinds(game: Game, hit: Hit, penetrating: int) -> bool:
    """Returns whether a hit puts out an eye, which goes by damage and not by injury."""
    eye = hit.location.part is Part.EYE and anatomy(game, game[hit.victim]).limbs
    return eye and penetrating > _BLINDS_ABOVE
