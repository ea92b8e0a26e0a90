"""The shapes that a body can have, and the room that it takes."""

import re
from collections.abc import Iterable, Mapping

from passado.editions.fourth import derived
from passado.model.sheet import MOST_EXTRA_ATTACKS, MOST_HEXES, BodyPart, Part, Sheet
from passado.wording import Routine

HUMAN = "Human"

_PARTS = {
    Part.EYE: "eye",
    Part.SKULL: "skull|brain",
    Part.FACE: "face|head|jaw|beak|snout",
    Part.NECK: "neck",
    Part.VITALS: "vitals|heart",
    Part.GROIN: "groin|pelvis",
    Part.HAND: "hand|fin|pincer",
    Part.FOOT: "foot|feet|paw|hoof",
    Part.LEG: "(?:fore|hind|mid)?leg",
    Part.ARM: "arm|wing|tail|tentacle|limb",
}
_HEAD = "Eye -9; Skull -7 3-4; Face -5 5"
_TABLES = {
    "Quadruped": f"{_HEAD}; Neck -5 6; Foreleg -2 7-8; Torso 0 9-11; Groin -3 12;"
    " Hindleg -2 13-14; Foot -4 15-16; Tail -3 17-18; Vitals -3",
    "Winged quadruped": f"{_HEAD}; Neck -5 6; Foreleg -2 7-8; Torso 0 9-11; Wing -2 12;"
    " Hindleg -2 13-14; Foot -4 15-16; Tail -3 17-18; Vitals -3",
    "Avian": f"{_HEAD}; Neck -5 6; Wing -2 7-8; Torso 0 9-11; Groin -3 12; Leg -2 13-14;"
    " Foot -4 15-16; Tail -3 17-18; Vitals -3",
    "Vermiform": f"{_HEAD}; Neck -2 6-8; Torso 0 9-18; Vitals -3",
    "Ichthyoid": "Eye -8; Skull -7 3-4; Face -5 5; Fin -4 6,13-16; Torso 0 7-12; Tail -3 17-18;"
    " Vitals -3",
    "Hexapod": "Eye -9; Skull -7 3-4; Neck -5 5; Face -5 6; Foreleg -2 7-8; Torso 0 9-10;"
    " Midleg -2 11,17-18; Groin -3 12; Hindleg -2 13-14; Foot -4 15-16; Vitals -3",
    "Arachnoid": "Eye -9; Skull -7 3-4; Neck -5 5; Face -5 6; Foreleg -2 7-8; Torso 0 9-11;"
    " Groin -3 12; Midleg -2 13-16; Hindleg -2 17-18; Vitals -3",
}
SHAPES = (HUMAN, *_TABLES)

_QUADRUPED_TRAITS = ("Horizontal", "No Fine Manipulators", r"Extra Legs(?: \((?:4|Four)\b.*)?")
"""Patterns for the traits that make up Quadruped, which a file may list in its place."""
_WINGS = r"Winged Flight.*|Flight \(.*\bWing.*"
_HORIZONTAL_TRAITS = ("Horizontal", "Semi-Upright", "No Legs", *_TABLES)
_ST_OF_A_HORSE = 20
"""A horse is a hex longer than other beasts of its size."""
_HEXES_HORIZONTAL = {1: 2, 2: 4, 3: 7, 4: 10, 5: 14, 6: 19}
_HEXES_UPRIGHT = {3: 7, 4: 7, 5: 19, 6: 19}
"""The hexes filled at each SM. These are our estimates, since no character file stores them."""


def part_like(*names: str) -> Part:
    """Returns the human part that the first recognized name is like, or else the torso."""
    for name in names:
        for part, words in _PARTS.items():
            if re.search(rf"(?<![a-z])(?:{words})s?(?![a-z])", name, re.IGNORECASE):
                return part
    return Part.TORSO


def totals(written: str) -> tuple[int, ...]:
    """Returns the totals of 3d in text such as "5", "7-8" or "6, 13-16"."""
    spans = re.findall(r"(\d{1,2})(?:\s*[-–]\s*(\d{1,2}))?", written)
    return tuple(n for n in range(3, 19) if any(int(a) <= n <= int(b or a) for a, b in spans))


def plan_of(shape: str) -> tuple[BodyPart, ...]:
    rows = (row.split() for row in _TABLES[shape].split(";")) if shape != HUMAN else ()
    return tuple(
        BodyPart(
            name=name, part=part_like(name), penalty=int(penalty), rolls=totals("".join(rolls))
        )
        for name, penalty, *rolls in rows
    )


def shape_of(plan: tuple[BodyPart, ...]) -> str | None:
    """Returns the name of the standard shape that has these hit locations, or None."""
    return next((shape for shape in SHAPES if plan_of(shape) == plan), None)


def is_human(names: Iterable[str]) -> bool:
    """Returns whether a table of hit locations has a human's limbs and no others."""
    words = {word.rstrip("s") for name in names for word in re.findall("[a-z]+", name.casefold())}
    human = {"left", "right", "chest", "abdomen", "pelvi", "feet", *(p.rstrip("s") for p in Part)}
    return not words or {"arm", "leg"} <= words <= human


def implied_plan(traits: Mapping[str, int]) -> tuple[BodyPart, ...]:
    """Returns the hit locations that a trait such as Quadruped implies, or () for a human."""
    return plan_of(_implied_shape(traits))


def _implied_shape(traits: Mapping[str, int]) -> str:
    def has(pattern: str) -> bool:
        return any(re.fullmatch(pattern, name, re.IGNORECASE) for name in traits)

    shape = next((shape for shape in _TABLES if derived.named(traits, shape)), HUMAN)
    if shape == HUMAN and all(map(has, _QUADRUPED_TRAITS)):
        shape = "Quadruped"
    return "Winged quadruped" if shape == "Quadruped" and has(_WINGS) else shape


def with_implied_plan(sheet: Sheet, warnings: list[str]) -> Sheet:
    """Returns a sheet that has a human's hit locations with those of its traits, if they differ.

    A file has the human table unless its author thought to change it.
    """
    if sheet.plan or (shape := _implied_shape(sheet.traits)) == HUMAN:
        return sheet
    warnings.append(Routine(f"From its traits, its hit locations are taken to be: {shape}."))
    return sheet.but(plan=plan_of(shape))


def extra_attacks(traits: Mapping[str, int]) -> int:
    levels = sum(level for name, level in traits.items() if re.match(r"(?i)extra attack", name))
    return min(max(levels, 0), MOST_EXTRA_ATTACKS)


def with_hexes_and_attacks(sheet: Sheet, warnings: list[str], hexes: int | None = None) -> Sheet:
    """Returns the sheet with the extra attacks and the hexes that its traits and size imply."""

    def has(*traits: str) -> bool:
        return any(derived.named(sheet.traits, trait) for trait in traits)

    plan = sheet.plan
    if hexes is None:
        armless = bool(plan) and not any(re.search(r"(?i)\barms?\b", each.name) for each in plan)
        table = _HEXES_HORIZONTAL if armless or has(*_HORIZONTAL_TRAITS) else _HEXES_UPRIGHT
        hexes = MOST_HEXES if sheet.size > max(table) else table.get(sheet.size, 1)
        if hexes == 2 and has("Hooves") and sheet.st >= _ST_OF_A_HORSE:
            hexes = 3
        if hexes > 1:
            warnings.append(Routine(f"From its size and shape, it is taken to fill {hexes} hexes."))
    elif hexes > MOST_HEXES:
        warnings.append(f"A figure fills at most {MOST_HEXES} hexes, so that is used for {hexes}.")
    return sheet.but(
        extra_attacks=extra_attacks(sheet.traits),
        hexes=min(max(hexes, 1), MOST_HEXES),
    )
