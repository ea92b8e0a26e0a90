"""From basic damage to injury: armor, wounding multipliers and the limits of limbs."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from passado.combat.base.attack_types import ARMS, LEGS, Hit
from passado.combat.body.body_types import (
    PIERCING,
    WOUNDING,
    diffuse_limit,
    has_vitals,
    multiplied,
    planned_dr,
    tolerance,
)
from passado.editions.fourth.body import SKULL_DR
from passado.model.figure import Figure
from passado.model.sheet import BodyPart, Part, Sheet, Side
from passado.wording import signed

CORRODED = "corroded"

_HALF_AGAIN = Fraction(3, 2)
_LIVING = dict(zip(PIERCING, map(Fraction, ("1/2", "1", "3/2", "2", "2")), strict=True))
_MULTIPLIERS = {"living": {"cut": _HALF_AGAIN, **_LIVING}, **WOUNDING}
_BY_PART = {
    Part.FACE: {"cor": _HALF_AGAIN},
    Part.NECK: {"cr": _HALF_AGAIN, "cor": _HALF_AGAIN, "cut": Fraction(2)},
    Part.VITALS: dict.fromkeys(PIERCING, Fraction(3)),
}
_CRIPPLED_ABOVE = {Part.ARM: 2, Part.LEG: 2, Part.HAND: 3, Part.FOOT: 3, Part.EYE: 10}
"""A part is crippled by injury above HP divided by this."""


@dataclass(frozen=True)
class Toll:
    dr: int
    penetrating: int
    injury: int
    crippled: bool
    destroyed: bool
    rows: tuple[tuple[str, str], ...]
    working: str


class Resistance(NamedTuple):
    """What a body makes of one kind of hit, whatever its basic damage."""

    kind: str
    rigid: int
    flexible: int
    dr: int
    """As it counts against this hit."""
    times: Fraction
    limit: int | None
    cripples_at: int | None

    def harm(self, basic: int) -> int:
        """The injury, before any limit."""
        if basic > self.dr:
            return max(1, (basic - self.dr) * self.times.numerator // self.times.denominator)
        if self.flexible and self.kind in ("cr", "cut", *PIERCING):
            return max(0, basic - self.rigid) // (5 if self.kind == "cr" else 10)
        return 0

    def injury(self, basic: int) -> int:
        return self.harm(basic) if self.limit is None else min(self.harm(basic), self.limit)


def spares_brain(part: Part, kind: str) -> bool:
    """Whether a hit to the skull or an eye is of a type that gets none of their special effects."""
    return part in (Part.SKULL, Part.EYE) and kind in ("tox", "fat")


def multiplier(sheet: Sheet, part: Part, kind: str, *, tight_beam: bool = False) -> Fraction:
    plain = _MULTIPLIERS[sheet.body].get(kind, Fraction(1))
    if part in (*ARMS, *LEGS):
        return min(plain, Fraction(1)) if kind in PIERCING else plain
    if not has_vitals(sheet):
        return plain
    if part in (Part.SKULL, Part.EYE) and not spares_brain(part, kind):
        return Fraction(4)
    if part is Part.VITALS and tight_beam:
        return Fraction(2)
    return _BY_PART.get(part, {}).get(kind, plain)


def protection(
    figure: Figure,
    part: Part,
    kind: str,
    *,
    from_front: bool = True,
    own: BodyPart | None = None,
    side: Side | None = None,
) -> tuple[int, int]:
    """The rigid and the flexible DR on a part."""
    bone = SKULL_DR if part is Part.SKULL and has_vitals(figure.sheet) else 0
    rigid, flexible = bone, 0
    for armor in figure.sheet.armor_on(part, side):
        if from_front or not armor.front_only:
            dr = armor.dr_against.get(kind, armor.dr)
            rigid, flexible = (rigid, flexible + dr) if armor.flexible else (rigid + dr, flexible)
    if figure.sheet.plan and (dr_of_part := planned_dr(figure.sheet, part, kind, own)) is not None:
        rigid, flexible = dr_of_part, 0
    if spares_brain(part, kind):
        rigid = max(0, rigid - bone)
    eaten = sum(e.data["dr"] for e in figure.all(CORRODED) if e.data["part"] == part)
    return max(0, rigid - eaten), max(0, flexible - max(0, eaten - rigid))


def _effective(dr: int, hit: Hit) -> int:
    """What some DR, cover included, counts as. A chink or a critical hit lessens only armor."""
    if (divisor := hit.damage.divisor) != 1:
        dr = math.floor(dr / Fraction(str(divisor))) if dr or divisor > 1 else 1
    own = (dr - hit.cover) // (2 if hit.chinks else 1)
    left = {"whole": own, "half": own // 2, "half up": (own + 1) // 2, "none": 0}[hit.armor]
    return hit.cover + left


def _all_over(figure: Figure, hit: Hit) -> int:
    """Halfway between the torso's DR and the weakest, leaving out the eyes."""

    def worn(part: Part, own: BodyPart | None) -> int:
        return sum(protection(figure, part, hit.damage.type, from_front=hit.from_front, own=own))

    parts: list[tuple[Part, BodyPart | None]] = [(own.part, own) for own in figure.sheet.plan]
    body = worn(hit.location.part, hit.location.own)
    others = (worn(*each) for each in parts or [(p, None) for p in Part] if each[0] is not Part.EYE)
    return math.ceil((body + min(others, default=body)) / 2)


def resistance(figure: Figure, hit: Hit) -> Resistance:
    sheet, part, kind = figure.sheet, hit.location.part, hit.damage.type
    rigid, flexible = protection(
        figure, part, kind, from_front=hit.from_front, own=hit.location.own, side=hit.location.side
    )
    if hit.large_area:
        rigid, flexible = _all_over(figure, hit), 0
    rigid += hit.cover_dr
    limit = cripples_at = None
    if sheet.body == "diffuse":
        limit = None if hit.large_area else diffuse_limit(kind)
    elif part in _CRIPPLED_ABOVE and kind != "fat" and not spares_brain(part, kind):
        cripples_at = sheet.hp // _CRIPPLED_ABOVE[part] + 1
        limit = None if part is Part.EYE else cripples_at
    times = multiplier(sheet, part, kind, tight_beam=hit.tight_beam)
    return Resistance(
        kind, rigid, flexible, _effective(rigid + flexible, hit), times, limit, cripples_at
    )


def assess(figure: Figure, hit: Hit) -> Toll:
    body = resistance(figure, hit)
    worn, dr, times = body.rigid + body.flexible, body.dr, body.times
    penetrating, harm = max(0, hit.basic - dr), body.harm(hit.basic)
    rows: list[tuple[str, str]] = []
    working = ""
    if worn or dr:
        lessened = f", counting as {dr}" if dr != worn else ""
        whence = " with cover" if hit.cover_dr else " all over" if hit.large_area else ""
        rows.append((f"DR {worn}{whence}{lessened}", signed(-dr) if dr else "0"))
        working += f" − DR {dr} = {penetrating}"
    by_part = times != multiplier(figure.sheet, Part.TORSO, body.kind)
    made_of = "" if by_part else tolerance(figure.sheet, body.kind)
    if penetrating and (times != 1 or made_of):
        why = hit.location.name if by_part else made_of or "wounding"
        rows.append((why.capitalize(), multiplied(times)))
        working += f", {multiplied(times)} {made_of}".rstrip() + f" = {harm}"
    if harm and not penetrating:
        rows.append(("Blunt trauma", str(harm)))
        working += f", blunt trauma {harm}"
    if (injury := body.injury(hit.basic)) < harm:
        diffuse = " from a diffuse body" * (figure.sheet.body == "diffuse")
        rows.append((f"The most that one blow can take{diffuse}", str(injury)))
        working += f", at most {injury}{diffuse}"
    crippling = harm // body.cripples_at if body.cripples_at else 0
    return Toll(dr, penetrating, injury, crippling >= 1, crippling >= 2, tuple(rows), working)
