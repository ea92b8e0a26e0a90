"""From basic damage to injury: armor, multipliers, and the most that one part can take."""

import math
from dataclasses import dataclass
from fractions import Fraction

from passado.combat.base.attack_types import ARMS, LEGS, Hit, Location
from passado.combat.body.body_types import (
    WOUNDING,
    diffuse_limit,
    has_vitals,
    multiplied,
    planned_dr,
    tolerance,
)
from passado.model.figure import Figure
from passado.model.sheet import Armor, BodyPart, Part, Sheet, Side
from passado.wording import signed

BULLETS = ("pi-", "pi", "pi+", "pi++")
"""Third edition has no piercing damage, and treats all of it as a bullet's."""
DEEP = ("imp", *BULLETS)
LIMBS = (*ARMS, *LEGS)
WOUNDED = "wounded"
"""The effect that holds the HP lost so far to each limb, by location id."""
SKULL_DR = 2

_HALF_AGAIN = Fraction(3, 2)
_MULTIPLIERS = {"cut": _HALF_AGAIN, "imp": Fraction(2), "pi+": _HALF_AGAIN, "pi++": _HALF_AGAIN}
_LIMB_SHARE = {Part.ARM: 2, Part.LEG: 2, Part.HAND: 3, Part.FOOT: 3}
"""A limb takes no more than HP divided by this, and is crippled by one blow that does more."""
_BLOW_THROUGH = {Part.TORSO: 1, Part.FACE: 3, Part.VITALS: 3}
"""The most that one deep wound takes, in multiples of full HP."""
_BLINDS_ABOVE = 2


@dataclass(frozen=True)
class Toll:
    dr: int
    injury: int
    crippled: bool
    rows: tuple[tuple[str, str], ...]
    working: str


def _layers(figure: Figure, part: Part, from_front: bool, side: Side | None) -> list[Armor]:
    return [a for a in figure.sheet.armor_on(part, side) if from_front or not a.front_only]


def resistance(
    figure: Figure,
    part: Part,
    kind: str = "",
    *,
    from_front: bool = True,
    own: BodyPart | None = None,
    side: Side | None = None,
) -> int:
    if figure.sheet.plan and (dr := planned_dr(figure.sheet, part, kind, own)) is not None:
        return dr
    worn = sum(a.dr_against.get(kind, a.dr) for a in _layers(figure, part, from_front, side))
    return worn + (SKULL_DR if part is Part.SKULL and has_vitals(figure.sheet) else 0)


def deflection(
    figure: Figure, part: Part, kind: str = "", *, from_front: bool = True, side: Side | None = None
) -> int:
    """Armor's PD. Only the outer layer counts, and that is taken to be the best."""
    layers = _layers(figure, part, from_front, side)
    return max((a.pd_against.get(kind, a.pd) for a in layers), default=0)


def reaches_brain(part: Part, kind: str, *, tight_beam: bool = False) -> bool:
    return part is Part.SKULL or (part is Part.EYE and (kind in DEEP or tight_beam))


def multiplier(sheet: Sheet, part: Part, kind: str, *, tight_beam: bool = False) -> Fraction:
    if kind == "fat":
        return Fraction(1)
    if has_vitals(sheet) and reaches_brain(part, kind, tight_beam=tight_beam):
        return Fraction(4)
    if has_vitals(sheet) and kind in DEEP and part is Part.VITALS:
        return Fraction(3)
    if has_vitals(sheet) and tight_beam and part is Part.VITALS:
        return Fraction(2)
    plain = WOUNDING.get(sheet.body, _MULTIPLIERS).get(kind, Fraction(1))
    return min(plain, Fraction(1)) if kind in DEEP and part in LIMBS else plain


def lost_to(figure: Figure, location: Location) -> int:
    """No more than it is missing in all, so that healing makes room again."""
    wounded = figure.effect(WOUNDED)
    lost: int = wounded.data.get(location.id, 0) if wounded else 0
    return min(lost, figure.sheet.hp - figure.hp)


def assess(figure: Figure, hit: Hit) -> Toll:
    location, part, kind = hit.location, hit.location.part, hit.damage.type
    worn = resistance(
        figure, part, kind, from_front=hit.from_front, own=location.own, side=location.side
    )
    worn += hit.cover_dr
    divided = math.floor(worn / Fraction(str(hit.damage.divisor)))
    dr = hit.cover if hit.armor == "none" else divided
    penetrating = max(0, hit.basic - dr)
    rows: list[tuple[str, str]] = []
    working = ""
    if worn:
        label = f"DR {worn}" + " with cover" * bool(hit.cover_dr)
        rows.append((label + f", counting as {dr}" * (dr != worn), signed(-dr) if dr else "0"))
        working += f" − DR {dr} = {penetrating}"

    times = multiplier(figure.sheet, part, kind, tight_beam=hit.tight_beam)
    injury = max(1, math.floor(penetrating * times)) if penetrating else 0
    made_of = tolerance(figure.sheet, kind)
    if penetrating and (times != 1 or made_of):
        by_part = times != multiplier(figure.sheet, Part.TORSO, kind)
        made_of = "" if by_part else made_of
        why = location.name if by_part else made_of or "wounding"
        rows.append((why.capitalize(), multiplied(times)))
        working += f", {multiplied(times)} {made_of}".rstrip() + f" = {injury}"

    full, limit = figure.sheet.hp, injury
    crippled = part is Part.EYE and penetrating > _BLINDS_ABOVE
    if figure.sheet.body == "diffuse":
        crippled, limit = False, injury if hit.large_area else diffuse_limit(kind)
    elif part in LIMBS and kind != "fat":
        most = full // _LIMB_SHARE[part]
        crippled, limit = injury > most, max(0, most - lost_to(figure, location))
    elif kind in DEEP and part in _BLOW_THROUGH:
        limit = full * _BLOW_THROUGH[part]
    if injury > limit:
        injury = limit
        what = "a diffuse body" if figure.sheet.body == "diffuse" else f"the {location.name}"
        rows.append((f"All that {what} can take", str(limit)))
        working += f", at most {limit} for {what}"
    return Toll(dr, injury, crippled, tuple(rows), working)
