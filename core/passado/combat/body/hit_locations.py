"""A figure's hit locations: the edition's own, or those of its body plan."""

from collections import Counter
from typing import Literal

from passado.combat.base.attack_types import Location
from passado.combat.base.edition import EDITION
from passado.combat.body.body_types import anatomy
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Part

_SIDES: dict[str, Literal["left", "right"]] = {"left": "left", "right": "right"}


def locations(game: Game, figure: Figure) -> tuple[Location, ...]:
    if not figure.sheet.plan:
        return EDITION.of(game).locations
    found, seen = [], Counter[str]()
    for own in figure.sheet.plan:
        name = " ".join(own.name.lower().split()) or str(own.part)
        seen[name] += 1
        name += f" {seen[name]}" if seen[name] > 1 else ""
        found.append(Location(name, own.part, own.penalty, _SIDES.get(name.split()[0]), own))
    return tuple(sorted(found, key=lambda location: location.part is not Part.TORSO))


def trunk(game: Game, figure: Figure) -> Location:
    """Returns a figure's default hit location: its torso, or else its easiest part to hit."""
    if not figure.sheet.plan:
        return EDITION.of(game).torso
    return max(locations(game, figure), key=lambda each: (each.part is Part.TORSO, each.penalty))


def matching_location(game: Game, figure: Figure, location: Location) -> Location:
    """Returns the figure's own part that is most like one of some other body.

    A blow to a part that it lacks falls on the torso, or on the face in place of an eye.
    """
    lacks = anatomy(game, figure).lacks
    if location.part in lacks:
        on_face = location.part is Part.EYE and Part.FACE not in lacks
        return find(game, figure, Part.FACE) if on_face else trunk(game, figure)
    plan = figure.sheet.plan
    if location.own in plan if plan else location.own is None:
        return location
    alike = [each for each in locations(game, figure) if each.part is location.part]
    if not alike or location.part is Part.TORSO:
        return trunk(game, figure)
    return max(alike, key=lambda each: (each.grips, each.side == location.side))


def find(game: Game, figure: Figure, location_id: str) -> Location:
    """Returns a figure's hit location by id or name, or by those of the human part most like it."""
    edition = EDITION.of(game)
    if not figure.sheet.plan:
        return edition.location(location_id)
    for location in locations(game, figure):
        if location_id in (location.id, location.name):
            return location
    try:
        return matching_location(game, figure, edition.location(location_id))
    except Refused:
        raise Refused(f"{figure.name} has no hit location {location_id!r}.") from None


def random_table(game: Game, figure: Figure | None) -> dict[int, tuple[Location, ...]]:
    """Returns the locations that each total of 3d hits. A die picks between several."""
    edition = EDITION.of(game)
    if figure is None or not figure.sheet.plan:
        rows = edition.random_locations.items()
        table = {total: tuple(map(edition.location, ids)) for total, ids in rows}
    else:
        parts, otherwise = locations(game, figure), (trunk(game, figure),)
        table = {
            total: tuple(each for each in parts if each.own and total in each.own.rolls)
            or otherwise
            for total in range(3, 19)
        }
    if figure is None or not anatomy(game, figure).lacks:
        return table
    return {
        total: tuple(dict.fromkeys(matching_location(game, figure, each) for each in row))
        for total, row in table.items()
    }
