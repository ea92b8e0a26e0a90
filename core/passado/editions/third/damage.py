"""From basic damage to injury: armor, multipliers, and the most that one part can take."""

from dataclasses import replace
from fractions import Fraction

from passado.combat.attacks.injury import Resistance
from passado.combat.base.attack_types import ARMS, LEGS, Hit, Location
from passado.combat.base.hooks import DAMAGE_RESISTANCE, WOUNDING
from passado.combat.base.injury_types import DR, Anatomy, Armored, Wounding
from passado.combat.body.armor_layers import divided_dr, layers_on, planned_dr
from passado.combat.body.body_types import anatomy
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import BodyPart, Part, Side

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


def protection(
    game: Game,
    figure: Figure,
    part: Part,
    kind: str = "",
    kinds: tuple[str, ...] = (),
    *,
    from_front: bool = True,
    own: BodyPart | None = None,
    side: Side | None = None,
) -> DR:
    """Returns the DR on a part of a figure, against a type of damage with some kinds."""
    layers = layers_on(figure, part, kind, kinds, from_front=from_front, side=side)
    dr = planned_dr(figure, part, kind, kinds, own) if figure.sheet.plan else None
    if dr is not None:
        dr += sum(layer.dr for layer in layers if layer.armor.on_top)
    elif part is Part.SKULL and not anatomy(game, figure).brain:
        # A sheet may already have taken the bone away, with a negative DR.
        dr = sum(max(0, layer.dr) for layer in layers)
    else:
        dr = sum(layer.dr for layer in layers) + (SKULL_DR if part is Part.SKULL else 0)
    return DAMAGE_RESISTANCE.apply(game, Armored(figure, part, kind), DR(dr))


def armor_pd(
    figure: Figure, part: Part, kind: str = "", *, from_front: bool = True, side: Side | None = None
) -> int:
    """Returns the PD of the armor on a part. Only the outer layer counts, taken to be the best."""
    layers = layers_on(figure, part, kind, from_front=from_front, side=side)
    return max((a.pd_against.get(kind, a.pd) for a, _ in layers), default=0)


def reaches_brain(part: Part, kind: str, *, tight_beam: bool = False) -> bool:
    return part is Part.SKULL or (part is Part.EYE and (kind in DEEP or tight_beam))


def _multiplier(hit: Hit, body: Anatomy) -> Wounding:
    """Returns the multiplier for a hit on living flesh, with the organs that a body has."""
    part, kind = hit.location.part, hit.damage.type
    if kind == "fat":
        return Wounding(times=Fraction(1))
    if body.brain and reaches_brain(part, kind, tight_beam=hit.tight_beam):
        return Wounding(times=Fraction(4), by_location=True)
    if body.vitals and part is Part.VITALS and (kind in DEEP or hit.tight_beam):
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
        game,
        figure,
        part,
        kind,
        hit.damage.kinds,
        from_front=hit.from_front,
        own=location.own,
        side=location.side,
    )
    worn = sum(armor) + hit.cover_dr
    limit = cripples_at = None
    if body.limbs and part in LIMBS and kind != "fat":
        most = full // _LIMB_SHARE[part]
        limit, cripples_at = max(0, most - lost_to(figure, location)), most + 1
    elif body.limbs and kind in DEEP and part in _BLOW_THROUGH:
        limit = (
            full * _BLOW_THROUGH[Part.TORSO if part is Part.VITALS and not body.vitals else part]
        )
    wounding = replace(_multiplier(hit, body), limit=limit)
    if kind == "fat" and not figure.sheet.fp:
        wounding = replace(wounding, limit=0, limited_by="a body with no FP")
    return Resistance(
        damage_type=kind,
        armor=DR(worn),
        dr=hit.cover if hit.armor == "none" else divided_dr(figure, hit, worn),
        wounding=WOUNDING.apply(game, hit, wounding),
        cripples_at=cripples_at,
        wounds=hit.damage.wounds,
        blunt_trauma=hit.damage.blunt_trauma,
    )


def blinds(game: Game, hit: Hit, penetrating: int) -> bool:
    """Returns whether a hit puts out an eye, which goes by damage and not by injury."""
    eye = hit.location.part is Part.EYE and anatomy(game, game[hit.victim]).limbs
    return eye and penetrating > _BLINDS_ABOVE
