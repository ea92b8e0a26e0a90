"""From basic damage to injury: armor, wounding multipliers and the limits of limbs."""

import math
from dataclasses import replace
from fractions import Fraction

from passado.combat.attacks.injury import Resistance
from passado.combat.base.attack_types import ARMS, LEGS, Hit
from passado.combat.base.hooks import DAMAGE_RESISTANCE, WOUNDING
from passado.combat.base.injury_types import DR, PIERCING, Anatomy, Armored, Wounding
from passado.combat.body.armor_layers import divided_dr, layers_on, planned_dr
from passado.combat.body.body_types import anatomy
from passado.editions.fourth.body import SKULL_DR
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.sheet import BodyPart, Part, Side

_HALF_AGAIN = Fraction(3, 2)
_LIVING = dict(zip(PIERCING, map(Fraction, ("1/2", "1", "3/2", "2", "2")), strict=True))
_MULTIPLIERS = {"cut": _HALF_AGAIN, **_LIVING}
_BY_PART = {
    Part.FACE: {"cor": _HALF_AGAIN},
    Part.NECK: {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": Fraction(2)},
    Part.VITALS: dict.fromkeys(PIERCING, Fraction(3)),
}
_CRIPPLED_ABOVE = {Part.ARM: 2, Part.LEG: 2, Part.HAND: 3, Part.FOOT: 3, Part.EYE: 10}
"""A part is crippled by injury above HP divided by this."""


def spares_brain(part: Part, kind: str) -> bool:
    """Returns whether a hit to the skull or an eye is of a type that gets none of their special
    effects.
    """
    return part in (Part.SKULL, Part.EYE) and kind in ("tox", "fat")


def _multiplier(hit: Hit, body: Anatomy) -> Wounding:
    """Returns the multiplier for a hit on living flesh, with the organs that a body has."""
    part, kind = hit.location.part, hit.damage.type
    if part in (Part.SKULL, Part.EYE) and not body.brain:
        part = Part.FACE
    elif part is Part.VITALS and not body.vitals:
        part = Part.TORSO
    plain, special = _MULTIPLIERS.get(kind, Fraction(1)), None
    if part in (*ARMS, *LEGS) and kind in PIERCING:
        plain = min(plain, Fraction(1))
    elif part in (Part.SKULL, Part.EYE) and not spares_brain(part, kind):
        special = Fraction(4)
    elif part is Part.VITALS and hit.tight_beam:
        special = Fraction(2)
    else:
        special = _BY_PART.get(part, {}).get(kind)
    return (
        Wounding(times=special, by_location=True)
        if special and not body.uniform
        else Wounding(times=plain)
    )


def protection(
    game: Game,
    figure: Figure,
    part: Part,
    kind: str,
    kinds: tuple[str, ...] = (),
    *,
    from_front: bool = True,
    own: BodyPart | None = None,
    side: Side | None = None,
) -> DR:
    """Returns the DR on a part of a figure, against a type of damage with some kinds."""
    bone = SKULL_DR if part is Part.SKULL and anatomy(game, figure).brain else 0
    rigid, flexible = bone, 0
    layers = layers_on(figure, part, kind, kinds, from_front=from_front, side=side)
    if figure.sheet.plan and (dr_of_part := planned_dr(figure, part, kind, kinds, own)) is not None:
        rigid, layers = dr_of_part, [layer for layer in layers if layer.armor.on_top]
    for armor, dr in layers:
        # A sheet takes the bone from a brainless skull with a negative DR, which must count once.
        if dr > 0 or bone or part is not Part.SKULL:
            rigid, flexible = (rigid, flexible + dr) if armor.flexible else (rigid + dr, flexible)
    if spares_brain(part, kind):
        rigid = max(0, rigid - bone)
    return DAMAGE_RESISTANCE.apply(game, Armored(figure, part, kind), DR(rigid, flexible))


def _effective_dr(figure: Figure, dr: int, hit: Hit) -> int:
    """Returns what some DR, cover included, counts as. A chink or a critical lessens only armor."""
    if hit.damage.ignores_dr:
        return divided_dr(figure, hit, dr)
    dr = divided_dr(figure, hit, dr) if dr or hit.damage.divisor >= 1 else 1
    own = (dr - hit.cover) // (2 if hit.chinks else 1)
    left = {"whole": own, "half": own // 2, "half up": (own + 1) // 2, "none": 0}[hit.armor]
    return hit.cover + left


def _large_area_dr(game: Game, figure: Figure, hit: Hit) -> int:
    """Returns the DR against a large-area hit: the mean of the torso's and the weakest but the
    eyes'.
    """

    def worn(part: Part, own: BodyPart | None) -> int:
        return sum(
            protection(
                game,
                figure,
                part,
                hit.damage.type,
                hit.damage.kinds,
                from_front=hit.from_front,
                own=own,
            )
        )

    parts: list[tuple[Part, BodyPart | None]] = [(own.part, own) for own in figure.sheet.plan]
    body = worn(hit.location.part, hit.location.own)
    others = (worn(*each) for each in parts or [(p, None) for p in Part] if each[0] is not Part.EYE)
    return math.ceil((body + min(others, default=body)) / 2)


def resistance(game: Game, hit: Hit) -> Resistance:
    """Returns what the victim's armor and body make of a hit."""
    figure, location, kind = game[hit.victim], hit.location, hit.damage.type
    part, body = location.part, anatomy(game, figure)
    if hit.large_area:
        armor = DR(_large_area_dr(game, figure, hit))
    else:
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
    if hit.falling:
        armor = DR(0, sum(armor))
    armor = DR(armor.rigid + hit.cover_dr, armor.flexible)
    wounding, cripples_at = _multiplier(hit, body), None
    if body.limbs and part in _CRIPPLED_ABOVE and kind != "fat" and not spares_brain(part, kind):
        cripples_at = figure.sheet.hp // _CRIPPLED_ABOVE[part] + 1
        wounding = replace(wounding, limit=None if part is Part.EYE else cripples_at)
    if kind == "fat" and not figure.sheet.fp:
        wounding = replace(wounding, limit=0, limited_by="a body with no FP")
    return Resistance(
        damage_type=kind,
        armor=armor,
        dr=_effective_dr(figure, sum(armor), hit),
        wounding=WOUNDING.apply(game, hit, wounding),
        cripples_at=cripples_at,
        wounds=hit.damage.wounds,
        blunt_trauma=hit.damage.blunt_trauma,
    )
