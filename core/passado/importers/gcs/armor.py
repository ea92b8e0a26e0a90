"""Layers of armor that add up to the DR that GCS stored for each location."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from passado.armory.bodies import is_human, part_like
from passado.importers.gcs.document import Document, GcsLocation, Row, enabled
from passado.importers.gcs.entries import entry_of
from passado.importers.imported import body_plan, one_line
from passado.model.damage_kinds import ENERGY, PHYSICAL, USUAL_KINDS, kinds_named
from passado.model.sheet import DAMAGE_TYPES, Armor, BodyPart, Part, Side
from passado.records import record
from passado.traits.damage_resistance import natural_armor

T = TypeVar("T")

SKULL_DR = 2
_PAIRED = (Part.ARM, Part.HAND, Part.LEG, Part.FOOT)
_SIDES: dict[Side, re.Pattern[str]] = {
    "left": re.compile(r"(?i)(?<![a-z])(?:left|link)"),
    "right": re.compile(r"(?i)(?<![a-z])(?:right|recht)"),
}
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
"""The base DR under the key "all", and the extra DR against each damage type."""


@record
class _Layer:
    name: str
    protection: Protection
    flexible: bool = False
    front_only: bool = False
    natural: bool = False


def read_armor(
    document: Document, warnings: list[str], *, bone: int = SKULL_DR
) -> tuple[Armor, ...]:
    """Returns the layers of armor. `bone` is the DR that the rules themselves give the skull."""
    locations = list(_flattened(document.locations))
    rows = [row for row in (*document.gear, *document.abilities) if any(row.bonuses("dr_bonus"))]
    special = _special_rows(document)
    rows = [row for row in rows if all(row is not other for other, _ in special)]
    natural_rows = {id(row) for row in document.abilities}
    human = is_human(location.id for location in document.locations)
    pieces: dict[str, Armor] = {}

    def layers_at(part: Part, location: GcsLocation | None) -> list[_Layer]:
        layers = [
            replace(layer, natural=id(row) in natural_rows)
            for row in rows
            if (layer := _layer(row, location.id if location else part.value, warnings))
        ]
        total = _stored_total(part, location, special, bone, warnings) if location else None
        if total is None or _sum(layer.protection for layer in layers) == total:
            return layers
        flexible = bool(layers) and all(layer.flexible for layer in layers)
        whole = _Layer("Armor", total, flexible, natural=all(each.natural for each in layers))
        return [whole] if any(total.values()) else []

    for part in Part:
        matches = _locations_for(part, locations)
        found = [(side_in(f"{each.name} {each.id}"), layers_at(part, each)) for each in matches]
        sides = by_side(
            part, found or [(None, layers_at(part, None))], _dr_of, warnings, warn=human
        )
        for side, layers in sides.items():
            _add(pieces, part, side, layers)
    return (*pieces.values(), *(armor for _, armor in special))


def _special_rows(document: Document) -> list[tuple[Row, Armor]]:
    """Returns the traits whose DR is not what GCS's totals make it, each with its true layer."""
    found = []
    for row in enabled(document.traits):
        entry = entry_of(row)
        if row.is_container or row.switched_off or not entry.level:
            continue
        for armor in natural_armor({entry.trait: entry.level}):
            placed = (p for p in Part if any(n > 0 for _, n in _amounts(row, p.value)))
            covers = tuple(placed) if "partial" in entry.trait.casefold() else ()
            name = armor.name.replace("Damage Resistance", row.name, 1)
            if armor.on_top:
                found.append((row, armor.but(name=name, covers=covers or armor.covers)))
    return found


def _plain_dr(location: GcsLocation, special: list[tuple[Row, Armor]]) -> list[tuple[str, float]]:
    """Returns the DR that GCS stored for a location, without that of the special rows."""
    total = dict(location.dr or {})
    for row, _ in special:
        for against, amount in _amounts(row, location.id):
            total[against.lower()] = total.get(against.lower(), 0) - amount
    return [(against, max(0, n) if against == "all" else n) for against, n in total.items()]


def _dr_of(layers: list[_Layer]) -> int:
    return sum(layer.protection["all"] for layer in layers)


def side_in(name: str) -> Side | None:
    return next((side for side, words in _SIDES.items() if words.search(name)), None)


def by_side(
    part: Part,
    found: Sequence[tuple[Side | None, T]],
    dr_of: Callable[[T], int],
    warnings: list[str],
    *,
    warn: bool = True,
) -> dict[Side | None, T]:
    """Returns a part's protection for each side, or under None if the sides are alike.

    If locations differ and no side tells them apart, the lowest is used, with a note if `warn`.
    """
    sided = part in _PAIRED and {side for side, _ in found} >= _SIDES.keys()
    groups: dict[Side | None, list[T]] = defaultdict(list)
    for side, protection in found:
        if side or not sided:
            groups[side if sided else None].append(protection)
    if warn and any(each != group[0] for group in groups.values() for each in group):
        warnings.append(f"The {part} has more than one DR; the lowest is used.")
    lowest = {side: min(group, key=dr_of) for side, group in groups.items()}
    return {None: lowest["left"]} if sided and lowest["left"] == lowest["right"] else lowest


def read_plan(document: Document, warnings: list[str]) -> tuple[BodyPart, ...]:
    """Returns the hit locations, or () for a human. Their slots are the totals of 3d, in order."""
    if is_human(location.id for location in document.locations):
        return ()
    everywhere, special = list(_flattened(document.locations)), _special_rows(document)

    def body_part(location: GcsLocation, rolls: range) -> BodyPart:
        # The layers of armor already give a human part its DR, and say what is flexible.
        alike = all(
            each.dr == location.dr for each in everywhere if _place(each) == _place(location)
        )
        layered = (location.id in tuple(Part) and alike) or location.dr is None
        stored = None if layered else _protection(_plain_dr(location, special), warnings)
        dr = None if stored is None else max(0, stored.pop("all", 0))
        return BodyPart(
            name=one_line(location.name or location.id, 40) or "Body",
            part=part_like(location.id, location.name),
            penalty=int(location.hit_penalty),
            rolls=tuple(rolls),
            dr=dr,
            dr_against={k: max(0, (dr or 0) + n) for k, n in (stored or {}).items() if n},
        )

    parts, total = [], 3
    for location in document.locations:
        slots = min(max(int(location.slots), 0), 16)
        parts.append(body_part(location, range(total, min(total + slots, 19))))
        parts += [body_part(inner, range(0)) for inner in _flattened(location.within)]
        total += slots
    if total not in (3, 19):
        warnings.append("The table of hit locations is not made for 3d, so check random hits.")
    if any(location.within for location in document.locations):
        warnings.append("A hit location inside another can be aimed at, but is not hit at random.")
    return body_plan(parts)


def _place(location: GcsLocation) -> str:
    """Returns a location's id without its side, so that `left_arm` is "arm"."""
    return re.sub(r"left|right|[\W_]", "", location.id.casefold()).removesuffix("s") or location.id


def _flattened(locations: Iterable[GcsLocation]) -> Iterator[GcsLocation]:
    for location in locations:
        yield location
        yield from _flattened(location.within)


def fallback_locations(part: Part) -> tuple[str, ...]:
    """Returns the locations that can give a part its DR, the best first."""
    return part.value, *_STAND_INS.get(part, ()), "torso", *_STAND_INS[Part.TORSO]


def _locations_for(part: Part, locations: list[GcsLocation]) -> list[GcsLocation]:
    for place in fallback_locations(part):
        if matches := [
            location for location in locations if _place(location) == place.removesuffix("s")
        ]:
            return matches
    return sorted(locations, key=lambda location: -location.slots)[:1]


def _stored_total(
    part: Part,
    location: GcsLocation,
    special: list[tuple[Row, Armor]],
    bone: int,
    warnings: list[str],
) -> Protection | None:
    if location.dr is None:
        return None
    total = _protection(_plain_dr(location, special), warnings)
    if part is Part.SKULL and location.id in (part, *_STAND_INS[part]):
        total["all"] = max(0, total["all"] - bone)
    return total


def _amounts(row: Row, place: str) -> list[tuple[str, float]]:
    """Returns each DR that a row gives a place, with what it is against."""
    bonuses = list(row.bonuses("dr_bonus"))
    # A bonus that names no place is for "this armor": wherever the row's others are.
    covered = {each for feature, _ in bonuses for each in feature.places}
    return [
        (str(feature.specialization or "all"), amount)
        for feature, amount in bonuses
        if {place.casefold(), "all"} & (feature.places or covered)
    ]


def _layer(row: Row, place: str, warnings: list[str]) -> _Layer | None:
    protection = _protection(_amounts(row, place), warnings)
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
            protection.update(dict.fromkeys(kinds, int(amount)) if amount else {})
    return protection


def _damage_types(word: str) -> list[str]:
    if word == "all":
        return [word]
    known = (*DAMAGE_TYPES, *USUAL_KINDS, ENERGY, PHYSICAL)
    return [kind for kind in kinds_named(word) if kind in known]


def _sum(protections: Iterable[Protection]) -> Protection:
    total = Protection()
    for protection in protections:
        # Unlike `+`, this keeps the negative amounts.
        total.update(protection)
    return total


def _add(pieces: dict[str, Armor], part: Part, side: Side | None, layers: list[_Layer]) -> None:
    """Adds a part's layers to `pieces`, extending any equal piece that covers other parts."""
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
            side=side,
            natural=layer.natural,
        )
        copies[repr(piece)] += 1
        key = f"{piece!r} {copies[repr(piece)]}"
        pieces[key] = piece.but(covers=(*pieces.get(key, piece).covers, part))
