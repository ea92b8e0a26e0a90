"""Universal VTT: the picture, walls, doors and lights that map-making programs export as JSON."""

import binascii
import json
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from passado.errors import BadFile
from passado.geometry.segments import Point, clipped
from passado.importers.maps.pictures import measure
from passado.model.battlefield import LARGEST_MAP, PITCH_DARK, Battlefield
from passado.model.lasting import MOST_LIGHTS, WIDEST_LIGHT, Light
from passado.model.picture import Image, Picture, hexes_within
from passado.model.walls import MOST_WALLS, Wall, WallKind
from passado.wording import counted, number

_EDGE = 0.02
"""The margin in squares, since a wall along the picture's edge may be stored just outside it."""


def read_uvtt(text: str, feet: float, warnings: list[str]) -> Battlefield:
    """Returns the map, whose squares are `feet` across. A `BadFile` gives the cause alone."""
    document = _parse(text)
    resolution = document["resolution"]
    size = _point(resolution.get("map_size"))
    if size is None or min(size) <= 0:
        raise BadFile("it does not say how many squares the map covers")
    yards = feet / 3
    if max(size) * yards > 10 * LARGEST_MAP:
        raise BadFile(f"it is far over the limit of {LARGEST_MAP} hexes a side")
    columns, rows = hexes_within(size[0] * yards / 2, size[1] * yards / 2)
    if max(columns, rows) > LARGEST_MAP:
        raise BadFile(
            f"at {number(feet)} feet a square it is {columns:,} by {rows:,} hexes, "
            f"and the limit is {LARGEST_MAP} a side"
        )
    origin = _point(resolution.get("map_origin")) or (0, 0)
    walls = _walls(document, origin, size, yards, warnings)
    picture = _picture(document.get("image"), size, yards, warnings)
    field = Battlefield(
        columns=columns,
        rows=rows,
        walls=dict(enumerate(walls, 1)),
        lights=dict(enumerate(_lights(document, origin, size, yards, warnings), 1)),
        picture=picture,
    )
    darkness = _ambient_darkness(document.get("environment"), warnings)
    return field.but(darkness=dict.fromkeys(field.hexes(), darkness)) if darkness else field


def _parse(text: str) -> dict[str, Any]:
    try:
        # Not strict, so that a picture wrapped over several lines reads too.
        document = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if not text.rstrip().endswith("}") or error.pos >= len(text.rstrip()):
            raise BadFile("it has been cut short") from None
        raise BadFile(f"it is not valid JSON at line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise BadFile("it is not a Universal VTT map") from None
    if not isinstance(document, dict) or not isinstance(document.get("resolution"), dict):
        raise BadFile("it is not a Universal VTT map: it has no “resolution”")
    return document


def _point(value: object) -> Point | None:
    try:
        x, y = (float(value[axis]) for axis in "xy")  # type: ignore[index]
    except (TypeError, KeyError, ValueError, OverflowError):
        return None
    return (x, y) if math.isfinite(x) and math.isfinite(y) and abs(x) + abs(y) < 1e9 else None


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _pieces(document: dict[str, Any]) -> Iterator[tuple[object, object, WallKind, bool]]:
    for line in _listed(document.get("line_of_sight")):
        for a, b in pairwise(line) if isinstance(line, list) else [(None, None)]:
            yield a, b, WallKind.WALL, False
    # The outline of a pillar or a wardrobe is a ring, whether or not it says so.
    for ring in map(_listed, _listed(document.get("objects_line_of_sight"))):
        for a, b in pairwise(ring + ring[:1] if len(ring) > 2 else ring):
            yield a, b, WallKind.WALL, False
    for portal in _listed(document.get("portals")):
        portal = portal if isinstance(portal, dict) else {}
        a, b = [*_listed(portal.get("bounds")), None, None][:2]
        yield a, b, WallKind.DOOR, portal.get("closed") in (False, "false")


def _walls(
    document: dict[str, Any], origin: Point, size: Point, yards: float, warnings: list[str]
) -> list[Wall]:
    left, top = origin
    box = left - _EDGE, top - _EDGE, left + size[0] + _EDGE, top + size[1] + _EDGE
    middle = left + size[0] / 2, top + size[1] / 2

    def placed(point: Point) -> Point:
        return round((point[0] - middle[0]) * yards, 4), round((point[1] - middle[1]) * yards, 4)

    walls: list[Wall] = []
    unread = outside = 0
    for start, end, kind, is_open in _pieces(document):
        a, b = _point(start), _point(end)
        if a is None or b is None:
            unread += 1
        elif (kept := clipped(a, b, box)) is None:
            outside += 1
        elif placed(kept[0]) != placed(kept[1]):
            walls.append(Wall(a=placed(kept[0]), b=placed(kept[1]), kind=kind, open=is_open))
            if len(walls) > MOST_WALLS:
                raise BadFile(f"it is over the limit of {MOST_WALLS:,} pieces of wall")
    if unread:
        warnings.append(f"Left out {counted(unread, 'piece')} of wall that could not be read.")
    if outside:
        warnings.append(f"Left out {counted(outside, 'piece')} of wall beyond the picture.")
    if not walls:
        warnings.append("The file has no walls. Draw them with the Walls tool.")
    if ajar := sum(wall.open for wall in walls):
        warnings.append(f"{counted(ajar, 'door')} came in open. Some programs mark windows so.")
    return walls


def _lights(
    document: dict[str, Any], origin: Point, size: Point, yards: float, warnings: list[str]
) -> list[Light]:
    lights: list[Light] = []
    unread = outside = 0
    for entry in _listed(document.get("lights")):
        entry = entry if isinstance(entry, dict) else {}
        at = _point(entry.get("position"))
        numbers = _point({"x": entry.get("range"), "y": entry.get("intensity", 1)})
        if at is None or numbers is None or min(numbers) < 0:
            unread += 1
            continue
        reach, intensity = numbers
        x, y = (at[axis] - origin[axis] - size[axis] / 2 for axis in (0, 1))
        radius = min(round(reach * yards), WIDEST_LIGHT)
        if max(abs(x) - size[0] / 2, abs(y) - size[1] / 2) * yards > radius:
            outside += 1
        elif intensity:
            lights.append(Light(at=(round(x * yards, 4), round(y * yards, 4)), radius=radius))
    if len(lights) > MOST_LIGHTS:
        raise BadFile(f"it is over the limit of {MOST_LIGHTS:,} lights")
    if unread:
        warnings.append(f"Left out {counted(unread, 'light')} that could not be read.")
    if outside:
        warnings.append(f"Left out {counted(outside, 'light')} beyond the picture.")
    return lights


def _ambient_darkness(environment: object, warnings: list[str]) -> int:
    """Returns the darkness for the ambient light, a color as AARRGGBB: 0 if white, 10 if black."""
    color = environment.get("ambient_light") if isinstance(environment, dict) else None
    if not color:
        return 0
    if not (found := re.fullmatch(r"(?i)#?(?:[\da-f]{2})?([\da-f]{6})", str(color).strip())):
        warnings.append("Its ambient light could not be read, so the map is lit.")
        return 0
    darkness = round(PITCH_DARK * (1 - max(bytes.fromhex(found[1])) / 255))
    if darkness:
        warnings.append(f"Its ambient light makes darkness of {number(-darkness)}.")
    return darkness


def _picture(encoded: object, size: Point, yards: float, warnings: list[str]) -> Picture | None:
    if not encoded:
        warnings.append("The file has no picture.")
        return None
    try:
        data = binascii.a2b_base64(str(encoded).rpartition("base64,")[2] + "==")
    except ValueError:
        raise BadFile("its picture is damaged") from None
    width, height = measure(data, "its picture")
    if abs(width / size[0] / (height / size[1]) - 1) > 0.02:
        warnings.append("The picture is not the shape that the file says, so walls may be off it.")
    square = width / size[0]
    return Picture(
        image=Image.of(data), width=width, height=height, pixel=yards / square, square=square
    )
