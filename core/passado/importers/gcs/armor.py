"""Layers of armor that add up to the DR that GCS stored for each location."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from passado.armory.bodies import is_human, part_like
from passado.armory.notation import damage_type
from passado.importers.gcs.document import Document, Location, Row
from passado.importers.imported import body_plan, one_line
from passado.model.sheet import DAMAGE_TYPES, Armor, BodyPart, Part

SKULL_DR = 2
_STAND_INS = {
    Part.TORSO: ("chest", "body"),
    Part.SKULL: ("brain", "head"),
    Part.FACE: ("head",),
    Part.EYE: ("eyes",),
    Part.GROIN: ("abdomen",),
    Part.ARM: ("foreleg", "wing", "tentacle", "fin"),
    Part.HAND: ("arm", "foot"),
    Part.LEG: ("hindleg", "tail"),
    Part.FOOT: ("leg",),
}
_FLEXIBLE = re.compile(r"(?<!not )\bflexib|tough skin", re.IGNORECASE)
_FRONT_ONLY = re.compile(r"front only|only.{0,30}\bfront", re.IGNORECASE)

Protection = Counter[str]
"""DR under "all", and under a damage type what is added against it."""


@dataclass(frozen=True, slots=True)
class _Layer:
    name: str
    protection: Protection
    flexible: bool = False
    front_only: bool = False
    natural: bool = False


def read_armor(document: Document, warnings: list[str]) -> tuple[Armor, ...]:
    locations = list(_flattened(document.locations))
    rows = [row for row in (*document.gear, *document.abilities) if any(row.bonuses("dr_bonus"))]
    inborn = {id(row) for row in document.abilities}
    pieces: dict[str, Armor] = {}
    for part in Part:
        matches = _locations_for(part, locations)
        place = matches[0].id if matches else part.value
        layers = [
            replace(layer, natural=id(row) in inborn)
            for row in rows
            if (layer := _layer(row, place, warnings))
        ]
        total = _stored_total(part, matches, warnings)
        if total is not None and _sum(layer.protection for layer in layers) != total:
            flexible = bool(layers) and all(layer.flexible for layer in layers)
            whole = _Layer("Armor", total, flexible, natural=all(each.natural for each in layers))
            layers = [whole] if any(total.values()) else []
        _add(pieces, part, layers)
    return tuple(pieces.values())


def read_plan(document: Document, warnings: list[str]) -> tuple[BodyPart, ...]:
    """Empty for a human shape. The slots of the table are the totals of 3d, in order."""
    if is_human(location.id for location in document.locations):
        return ()
    parts, total = [], 3
    for location in document.locations:
        slots = min(max(int(location.slots), 0), 16)
        # The layers of armor already give a human part its DR, and say what is flexible.
        layered = location.id in tuple(Part) or location.dr is None
        stored = None if layered else _protection((location.dr or {}).items(), warnings)
        dr = None if stored is None else max(0, stored.pop("all", 0))
        parts.append(
            BodyPart(
                name=one_line(location.name or location.id, 40) or "Body",
                part=part_like(location.id, location.name),
                penalty=int(location.hit_penalty),
                rolls=tuple(range(total, min(total + slots, 19))),
                dr=dr,
                dr_against={k: max(0, (dr or 0) + n) for k, n in (stored or {}).items() if n},
            )
        )
        total += slots
    if total not in (3, 19):
        warnings.append("The table of hit locations is not made for 3d, so check random hits.")
    if any(location.within for location in document.locations):
        warnings.append("Hit locations inside other locations were left out.")
    return body_plan(parts)


def _flattened(locations: Iterable[Location]) -> Iterator[Location]:
    for location in locations:
        yield location
        yield from _flattened(location.within)


def stand_ins(part: Part) -> tuple[str, ...]:
    """The locations that can give a part its DR, the best first."""
    return part.value, *_STAND_INS.get(part, ()), "torso", *_STAND_INS[Part.TORSO]


def _locations_for(part: Part, locations: list[Location]) -> list[Location]:
    for place in stand_ins(part):
        if matches := [location for location in locations if location.id == place]:
            return matches
    return sorted(locations, key=lambda location: -location.slots)[:1]


def _stored_total(part: Part, matches: list[Location], warnings: list[str]) -> Protection | None:
    totals = [_protection(each.dr.items(), warnings) for each in matches if each.dr is not None]
    if not totals:
        return None
    total = min(totals, key=lambda each: each["all"])
    if any(each != total for each in totals):
        warnings.append(f"The {part} DR differs from side to side; the lowest is used.")
    if part is Part.SKULL and matches[0].id in (part, *_STAND_INS[part]):
        total["all"] = max(0, total["all"] - SKULL_DR)
    return total


def _layer(row: Row, place: str, warnings: list[str]) -> _Layer | None:
    amounts = [
        (str(feature.specialization or "all"), amount)
        for feature, amount in row.bonuses("dr_bonus")
        if {place, "all"} & {feature.location, *feature.locations}
    ]
    protection = _protection(amounts, warnings)
    if not any(protection.values()):
        return None
    remarks = row.remarks
    return _Layer(
        row.name, protection, bool(_FLEXIBLE.search(remarks)), bool(_FRONT_ONLY.search(remarks))
    )


def _protection(amounts: Iterable[tuple[str, float]], warnings: list[str]) -> Protection:
    protection = Protection()
    for against, amount in amounts:
        for word in re.split(r"[,/]| and ", against.lower()):
            kinds = _damage_types(word.strip())
            if amount and not kinds:
                warnings.append(f"DR against “{word.strip()[:40]}” was left out.")
            protection.update(dict.fromkeys(kinds, int(amount)))
    return protection


def _damage_types(word: str) -> list[str]:
    kind = {"all": "all", "fire": "burn", "acid": "cor"}.get(word) or damage_type(word)
    if kind == "pi":
        return [each for each in DAMAGE_TYPES if each.startswith("pi")]
    return [kind] if kind else []


def _sum(protections: Iterable[Protection]) -> Protection:
    total = Protection()
    for protection in protections:
        # Unlike `+`, this keeps the negative amounts.
        total.update(protection)
    return total


def _add(pieces: dict[str, Armor], part: Part, layers: list[_Layer]) -> None:
    """Extends to this part each piece that is the same elsewhere on the body."""
    copies: dict[str, int] = defaultdict(int)
    for layer in layers:
        dr = layer.protection["all"]
        piece = Armor(
            name=layer.name,
            covers=(),
            dr=dr,
            dr_against={
                kind: max(min(0, dr), dr + extra)
                for kind, extra in layer.protection.items()
                if kind != "all" and extra
            },
            flexible=layer.flexible,
            front_only=layer.front_only,
            natural=layer.natural,
        )
        copies[repr(piece)] += 1
        key = f"{piece!r} {copies[repr(piece)]}"
        pieces[key] = piece.but(covers=(*pieces.get(key, piece).covers, part))
