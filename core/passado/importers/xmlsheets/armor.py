"""Armor from a total for each location, written as `2`, `2+4*` or `37/7[note]*`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from passado.armory.bodies import is_human, part_like, totals
from passado.importers.gcs.armor import SKULL_DR, by_side, fallback_locations, side_in
from passado.importers.imported import body_plan, one_line
from passado.importers.terms import summed
from passado.model.sheet import DAMAGE_TYPES, Armor, BodyPart, Part, Side
from passado.traits.damage_resistance import natural_armor

_SIDE = re.compile(r"\b(?:left|right)\b|\(.*|[^a-z]")
_PLURALS = {"feet": "foot"}


def read_armor(
    locations: Iterable[tuple[str, str]],
    warnings: list[str],
    *,
    natural: bool,
    ballistic: bool = False,
) -> tuple[Armor, ...]:
    """Returns the armor that gives each location its total DR.

    A split DR is lower against crushing, or if `ballistic`, against all but piercing and cutting.
    """
    places: dict[str, list[tuple[Side | None, Armor]]] = defaultdict(list)
    for name, written in locations:
        place = _SIDE.sub("", name.casefold()).removesuffix("s")
        place = _PLURALS.get(place, place)
        layer = _layer(written, place, warnings, ballistic=ballistic)
        places[place].append((side_in(name), layer))
    pieces: dict[str, Armor] = {}
    for part in Part:
        place = next((each for each in fallback_locations(part) if each in places), "")
        if not place or (part is Part.EYE and place != part):
            continue
        for side, layer in by_side(part, places[place], lambda each: each.dr, warnings).items():
            if place in (Part.SKULL, "brain"):
                against = {kind: max(0, dr - SKULL_DR) for kind, dr in layer.dr_against.items()}
                layer = layer.but(dr=max(0, layer.dr - SKULL_DR), dr_against=against)
            if layer.dr or any(layer.dr_against.values()):
                layer = layer.but(natural=natural, side=side)
                piece = pieces.get(repr(layer), layer)
                pieces[repr(layer)] = piece.but(covers=(*piece.covers, part))
    return tuple(pieces.values())


def read_plan(rows: Sequence[tuple[str, float | None, str]]) -> tuple[BodyPart, ...]:
    """Returns hit locations from rows of name, penalty and totals of 3d, or () for a human."""
    if is_human(name for name, _, _ in rows):
        return ()
    return body_plan(
        BodyPart(
            name=one_line(name, 40),
            part=part_like(name),
            penalty=int(penalty or 0),
            rolls=totals(on),
        )
        for name, penalty, on in rows
        if name
    )


def _layer(written: str, place: str, warnings: list[str], *, ballistic: bool) -> Armor:
    plain = re.sub(r"\[[^\]]*\]|\s", "", written)
    if not re.fullmatch(r"[\d+*/-]*", plain):
        warnings.append(f"DR “{written}” was read for its numbers alone.")
    terms = [term.split("/") for term in plain.split("+")]
    high, low = (max(0, sum(summed(term[end]) for term in terms)) for end in (0, -1))
    layer = Armor(name="Armor", covers=(), dr=high, flexible="*" in plain)
    if high == low:
        return layer
    if place == Part.FOOT:
        # The higher DR of a boot is its sole's or its toe's.
        warnings.append(f"DR {plain} on the feet was read as {low}.")
        return layer.but(dr=low)
    if ballistic:
        warnings.append(f"DR {plain} was read as {high} against piercing and cutting only.")
        stopped = (kind for kind in DAMAGE_TYPES if kind.startswith(("pi", "cut")))
        return layer.but(dr=low, dr_against=dict.fromkeys(stopped, high))
    warnings.append(f"DR {plain} was read as {low} against crushing.")
    return layer.but(dr_against={"cr": low})


def with_special_dr(totals: tuple[Armor, ...], traits: Mapping[str, int]) -> tuple[Armor, ...]:
    """Returns the armor with a layer for each trait whose DR a total cannot show.

    The files do not say whether their totals count such a trait. It is taken out of them if the
    least of them is high enough to hold it.
    """
    layers = natural_armor(traits)
    plain = sum(each.dr for each in layers if not each.on_top and Part.TORSO in each.covers)
    special = [each for each in layers if each.on_top]
    for layer in special:
        level = max([layer.dr, *layer.dr_against.values()])
        parts = set(layer.covers) - {Part.EYE}
        if all(sum(a.dr for a in totals if part in a.covers) >= plain + level for part in parts):
            totals = tuple(each for piece in totals for each in _less(piece, layer.covers, level))
    return (*totals, *special)


def _less(piece: Armor, parts: Sequence[Part], dr: int) -> list[Armor]:
    """Returns what is left of a piece of armor when some DR is taken from some parts."""
    inside = piece.but(
        covers=tuple(part for part in piece.covers if part in parts),
        dr=max(0, piece.dr - dr),
        dr_against={kind: max(0, n - dr) for kind, n in piece.dr_against.items()},
    )
    outside = piece.but(covers=tuple(part for part in piece.covers if part not in parts))
    return [each for each in (inside, outside) if each.covers and (each.dr or each.dr_against)]
