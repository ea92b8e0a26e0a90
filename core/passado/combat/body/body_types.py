"""What sets other bodies apart from a human's, which is alike in every edition."""

import re
from fractions import Fraction

from passado.model.sheet import BodyPart, Part, Sheet
from passado.wording import number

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

HANDLESS = ("Quadruped", "No Fine Manipulators", "No Manipulators", "Vermiform", "Ichthyoid")
_GRASPING = re.compile(r"(?i)\b(arm|hand|tentacle|pincer)s?\b")
_MANY_LEGGED = re.compile(r"(?i)extra legs|quadruped|horizontal|centaur")
_LEG_COUNTS = {"six": 6, "eight": 8}


def grasp(sheet: Sheet) -> str:
    """What it takes hold with: "hands", or such as "jaws"."""
    if not sheet.plan:
        traits = {name.casefold() for name in sheet.traits}
        return "jaws" if any(name.casefold() in traits for name in HANDLESS) else "hands"
    limbs = {found[1].lower() for own in sheet.plan if (found := _GRASPING.search(own.name))}
    if limbs:
        return "hands" if limbs & {"arm", "hand"} else f"{min(limbs)}s"
    return "jaws" if any(own.part is Part.FACE for own in sheet.plan) else "body"


def handed(sheet: Sheet) -> bool:
    return grasp(sheet) == "hands"


def legs(sheet: Sheet) -> int:
    """No file stores a count, so it is read from the names of its traits and its parts."""
    names = " ".join(own.name.lower() for own in sheet.plan if own.part is Part.LEG)
    traits = " ".join(name.lower() for name in sheet.traits if _MANY_LEGGED.match(name))
    counts = [2 * len(set(re.findall("fore|mid|hind", names))), 4 if traits else 2]
    counts += map(int, re.findall(r"\b\d{1,2}\b", f"{names} {traits}"))
    return max(*counts, *(count for word, count in _LEG_COUNTS.items() if word in traits))


def multiplied(times: Fraction) -> str:
    """Such as "× 1.5" or "× 1/3"."""
    return f"× {number(float(times)) if times.denominator <= 2 else times}"


def has_vitals(sheet: Sheet) -> bool:
    return sheet.body in ("living", "unliving")


def tolerance(sheet: Sheet, kind: str) -> str:
    """The name of its body, if that changes the multiplier for a type of damage."""
    living = sheet.body == "living" or kind not in ("cut", *PIERCING)
    return "" if living or (kind == "cut" and sheet.body != "diffuse") else sheet.body


def diffuse_limit(kind: str) -> int:
    """The most that one hit takes from a diffuse body."""
    return 1 if kind in PIERCING else 2


def planned_dr(sheet: Sheet, part: Part, kind: str, own: BodyPart | None) -> int | None:
    """The DR that a body plan gives one of its parts, or else its first that is like `part`."""
    own = own or next((each for each in sheet.plan if each.part is part), None)
    return None if own is None or own.dr is None else own.dr_against.get(kind, own.dr)
