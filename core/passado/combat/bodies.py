"""How bodies that are not human flesh take damage, which is alike in every edition."""

from fractions import Fraction

from passado.model.sheet import BodyPart, Part, Sheet

PIERCING = ("pi-", "pi", "pi+", "pi++", "imp")
"""The types that go in deep, and so can be aimed at the eyes and vitals."""

WOUNDING = {
    body: {"cut": Fraction(cut), **dict(zip(PIERCING, map(Fraction, row.split()), strict=True))}
    for body, row, cut in (
        ("unliving", "1/5 1/3 1/2 1 1", "3/2"),
        ("homogenous", "1/10 1/5 1/3 1/2 1/2", "3/2"),
        ("diffuse", "1 1 1 1 1", "1"),
    )
}
"""The multipliers that differ from a living body's."""


def has_vitals(sheet: Sheet) -> bool:
    return sheet.body in ("living", "unliving")


def diffuse_limit(kind: str) -> int:
    """The most that one hit takes from a diffuse body."""
    return 1 if kind in PIERCING else 2


def planned_dr(sheet: Sheet, part: Part, kind: str, own: BodyPart | None) -> int | None:
    """The DR that a body plan gives one of its parts, or else its first that is like `part`."""
    own = own or next((each for each in sheet.plan if each.part is part), None)
    return None if own is None or own.dr is None else own.dr_against.get(kind, own.dr)
