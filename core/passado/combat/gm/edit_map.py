"""Making and changing the map. All of it can be done at any time."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Literal, Self

from pydantic import Field

from passado.combat.gm.auto_facing import turn_from_unseen
from passado.combat.gm.follow_picture import follow_picture
from passado.combat.gm.setup import overriding
from passado.combat.space.occupancy import SOLID, TALL, body_fits, can_stand_in, obstacle, place
from passado.engine.command import Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Hex
from passado.geometry.segments import Point, nearest_point, part_way
from passado.model.battlefield import (
    LARGEST_MAP,
    LONGEST_LABEL,
    Battlefield,
    Darkness,
    Elevation,
    Label,
    Terrain,
)
from passado.model.events import DroppedChanged, MapReplaced, MapResized, Painted, WallsChanged
from passado.model.lasting import WIDEST_LIGHT, Light
from passado.model.picture import Picture
from passado.model.walls import MOST_WALLS, Fastening, Place, Wall, WallIndex, WallKind
from passado.wording import counted, number

Layer = Literal["terrain", "elevation", "darkness"]

_FLUSH = 0.15
"""The distance in yards within which a new wall along an old one replaces it."""
_SHORTEST = 0.01


class _MapCommand(Command):
    anytime = True

    def log(self, game: Game, working: str) -> None:
        overriding(game, "The GM changes the map.", working=working)


class _Brushed(_MapCommand):
    hexes: tuple[Hex, ...]

    def lay(self, game: Game, layer: Layer, value: int, words: str) -> None:
        field = game.state.battlefield
        now = getattr(field, layer)
        if hexes := [at for at in self.hexes if at in field and now.get(at, 0) != value]:
            game.emit(Painted().but(**{layer: dict.fromkeys(hexes, value)}))
            self.log(game, f"{words}, {counted(len(hexes), 'hex', 'hexes')}")
            _move_out_of_obstacles(game)


class SetElevation(_Brushed):
    kind = "elevation"
    feet: Elevation

    def run(self, game: Game) -> None:
        self.lay(game, "elevation", self.feet, f"elevation {number(self.feet)} ft")


class SetDarkness(_Brushed):
    kind = "darkness"
    level: Darkness

    def run(self, game: Game) -> None:
        self.lay(game, "darkness", self.level, f"darkness {number(-self.level)}")


def region(field: Battlefield, start: Hex, layer: Layer) -> list[Hex]:
    """Returns the hexes that a fill covers: touching ones of equal value, up to any wall or
    doorway.
    """
    values: Mapping[Hex, object] = getattr(field, layer)
    shut = {key: wall.but(open=False) for key, wall in field.walls.items() if wall.open}
    walls, like = WallIndex(field.walls | shut) if shut else field.wall_index, values.get(start)
    stops = () if field.at(start) in TALL else (Terrain.WALL, Terrain.ROCK)
    found, seen = [start] if start in field else [], {start}
    for at in found:
        for to, wall in zip(at.neighbors(), walls.around(at), strict=True):
            if to not in seen and not wall:
                seen.add(to)
                if to in field and values.get(to) == like and field.at(to) not in stops:
                    found.append(to)
    return found


class Build(_MapCommand):
    """Adds walls. Each replaces the stretch that it lies along, so a door makes its own doorway."""

    kind = "build"
    walls: tuple[Wall, ...] = Field(min_length=1, max_length=MOST_WALLS)

    def run(self, game: Game) -> None:
        field = game.state.battlefield
        new = [wall for wall in self.walls if math.dist(wall.a, wall.b) >= _SHORTEST]
        if not new:
            raise Refused("A wall must have some length.")
        pieces: dict[int, list[Wall]] = {}
        for wall in new:
            for key in field.wall_index.along(wall.a, wall.b, _FLUSH):
                old = pieces.get(key, [field.walls[key]])
                pieces[key] = [left for piece in old for left in _without(piece, wall)]
        cut = {key: left for key, left in pieces.items() if left != [field.walls[key]]}
        added = [piece for left in cut.values() for piece in left] + new
        if len(field.walls) - len(cut) + len(added) > MOST_WALLS:
            raise Refused(f"A map can have at most {MOST_WALLS:,} pieces of wall.")
        numbered = enumerate(added, max(field.walls, default=0) + 1)
        game.emit(WallsChanged(walls={**dict.fromkeys(cut), **dict(numbered)}))
        self.log(game, f"adds a {new[0].kind}")
        _move_out_of_obstacles(game)


def _without(old: Wall, new: Wall) -> Iterator[Wall]:
    """Yields what is left of a wall after another that lies along it is cut out."""
    first, last = sorted(
        (nearest_point(end, old.a, old.b) for end in (new.a, new.b)),
        key=lambda point: math.dist(point, old.a),
    )
    flush = all(math.dist(end, nearest_point(end, new.a, new.b)) <= _FLUSH for end in (first, last))
    if not flush or math.dist(first, last) <= 2 * _FLUSH:
        yield old
        return
    for a, b in ((old.a, first), (last, old.b)):
        if math.dist(a, b) >= _SHORTEST:
            yield old.but(a=a, b=b)


def opening_in(wall: Wall, near: Point, kind: WallKind, yards: float = 5 / 3) -> Wall:
    """Returns a door or window set into a wall, as near to a point as it will fit."""
    length = math.dist(wall.a, wall.b)
    width = min(1, yards / length)
    middle = math.dist(wall.a, nearest_point(near, wall.a, wall.b)) / length
    start = min(max(0, middle - width / 2), 1 - width)
    ends = (part_way(wall.a, wall.b, share) for share in (start, start + width))
    return Wall(a=next(ends), b=next(ends), kind=kind)


class Erase(_MapCommand):
    """Takes away walls and labels, by id."""

    kind = "erase"
    walls: tuple[int, ...] = ()
    labels: tuple[int, ...] = ()

    def run(self, game: Game) -> None:
        field = game.state.battlefield
        walls = [key for key in self.walls if key in field.walls]
        labels = [key for key in self.labels if key in field.labels]
        if not walls and not labels:
            raise Refused("There is nothing there to erase.")
        game.emit(WallsChanged(walls=dict.fromkeys(walls), labels=dict.fromkeys(labels)))
        self.log(game, f"erases {counted(len(walls), 'piece')} of wall" if walls else "a label")


class SwingDoor(_MapCommand):
    """Opens a closed door whatever fastens it, or closes an open one, free of the rules."""

    kind = "door"
    door: int

    def run(self, game: Game) -> None:
        door = game.state.battlefield.walls.get(self.door)
        if door is None or door.kind is not WallKind.DOOR:
            raise Refused("There is no such door.")
        game.emit(WallsChanged(walls={self.door: door.but(open=not door.open, fastening=None)}))
        if game.state.phase != "setup":
            game.note("A door closes." if door.open else "A door opens.")
        _move_out_of_obstacles(game)


class FastenDoor(_MapCommand):
    """Shuts a door and locks or bars it, or unfastens it."""

    kind = "fasten-door"
    door: int
    fastening: Fastening | None

    def run(self, game: Game) -> None:
        door = game.state.battlefield.walls.get(self.door)
        if door is None or door.kind is not WallKind.DOOR:
            raise Refused("There is no such door.")
        fastened = door.but(fastening=self.fastening, open=door.open and not self.fastening)
        game.emit(WallsChanged(walls={self.door: fastened}))
        self.log(game, f"a door is {self.fastening or 'unfastened'}")
        _move_out_of_obstacles(game)


class WriteLabel(_MapCommand):
    """Puts words on the map, in place of a label if its id is given."""

    kind = "label"
    at: Place
    text: str
    label: int | None = None

    def run(self, game: Game) -> None:
        text = " ".join(self.text.split())
        if not 1 <= len(text) <= LONGEST_LABEL:
            raise Refused(f"A label has from 1 to {LONGEST_LABEL} characters.")
        key = max(game.state.battlefield.labels, default=0) + 1
        label = Label(at=self.at, text=text)
        game.emit(WallsChanged(labels={key if self.label is None else self.label: label}))
        self.log(game, f"label “{text}”")


class Resize(_MapCommand):
    """Grows or shrinks the map about its middle. What is cut off comes back if it grows again."""

    kind = "resize"
    columns: int = Field(ge=1, le=LARGEST_MAP)
    rows: int = Field(ge=1, le=LARGEST_MAP)

    def run(self, game: Game) -> None:
        picture = game.state.battlefield.picture
        game.emit(MapResized(columns=self.columns, rows=self.rows, picture=picture))
        self.log(game, f"{self.columns} by {self.rows} hexes")
        _move_out_of_obstacles(game)


class UseMap(_MapCommand):
    """Replaces the whole map. Figures stay where they are, or as near as there is room."""

    kind = "map"
    battlefield: Battlefield

    def run(self, game: Game) -> None:
        game.emit(MapReplaced(battlefield=self.battlefield))
        self.log(game, "a new map")
        _move_out_of_obstacles(game, new_map=True)


class FitPicture(_MapCommand):
    """Scales, moves or turns the picture, with all that is on it, and fits the map to it."""

    kind = "fit-picture"
    pixel: float = Field(gt=0, le=1000)
    center: Place = (0, 0)
    turned: bool = False

    @classmethod
    def to_length(cls, picture: Picture, a: Point, b: Point, yards: float) -> Self:
        """Returns the command that makes the line from `a` to `b` so many yards long."""
        if math.dist(a, b) < picture.pixel:
            raise Refused("Drag a longer line.")
        return cls(pixel=picture.pixel * yards / math.dist(a, b), turned=picture.turned)

    @classmethod
    def to_hexes(cls, picture: Picture, a: Point, b: Point, steps: float) -> Self:
        """Returns the command that lays the grid on printed hexes, given the centers of two in a
        row.
        """
        degrees = math.degrees(math.atan2(b[0] - a[0], b[1] - a[1])) % 60
        pointy = 15 < degrees < 45
        scaled = cls.to_length(picture, a, b, steps).but(turned=picture.turned != pointy)
        x, y = middle = scaled.moved(picture, a)
        # The far end counts too, so that a slip of the hand at either is halved.
        far_x, far_y = scaled.moved(picture, b)
        near = Hex.at(*middle).center
        far = Hex.at(near[0] + far_x - x, near[1] + far_y - y).center
        shift = (near[0] + far[0] - x - far_x) / 2, (near[1] + far[1] - y - far_y) / 2
        return scaled.but(center=shift)

    def moved(self, old: Picture, point: Point) -> Point:
        """Returns where a point on the old picture ends up after this command."""
        x, y = ((point[axis] - old.center[axis]) * self.pixel / old.pixel for axis in (0, 1))
        if self.turned != old.turned:
            x, y = (-y, x) if self.turned else (y, -x)
        return x + self.center[0], y + self.center[1]

    def run(self, game: Game) -> None:
        field = game.state.battlefield
        if (old := field.picture) is None:
            raise Refused("This map has no picture.")
        picture = old.but(pixel=self.pixel, center=self.center, turned=self.turned)
        columns, rows = picture.hexes_held
        if max(columns, rows) > LARGEST_MAP:
            size = f"{columns:,} by {rows:,} hexes"
            raise Refused(f"That would make the map {size}; the limit is {LARGEST_MAP} a side.")
        try:
            walls = {
                key: Wall(a=self.moved(old, w.a), b=self.moved(old, w.b), kind=w.kind, open=w.open)
                for key, w in field.walls.items()
            }
            labels = {
                key: Label(at=self.moved(old, label.at), text=label.text)
                for key, label in field.labels.items()
            }
            lights = {
                key: Light(
                    at=self.moved(old, light.at),
                    radius=min(round(light.radius * self.pixel / old.pixel), WIDEST_LIGHT),
                    darkness=light.darkness,
                )
                for key, light in field.lights.items()
            }
        except ValueError:
            raise Refused("That would put some walls or labels far off the map.") from None
        game.emit(MapResized(columns=columns, rows=rows, picture=picture))
        game.emit(WallsChanged().but(walls=walls, labels=labels, lights=lights))
        if picture != old:
            back = FitPicture(pixel=old.pixel, center=old.center, turned=old.turned)
            follow_picture(game, partial(self.moved, old), partial(back.moved, picture))
        self.log(game, f"the picture covers {columns} by {rows} hexes")
        _move_out_of_obstacles(game)


class RemovePicture(_MapCommand):
    kind = "remove-picture"

    def run(self, game: Game) -> None:
        field = game.state.battlefield
        if field.picture is None:
            raise Refused("This map has no picture.")
        game.emit(MapResized(columns=field.columns, rows=field.rows, picture=None))
        self.log(game, "no picture")


def _move_out_of_obstacles(game: Game, *, new_map: bool = False) -> None:
    """Moves any figure or dropped weapon that a change left off the map or inside something."""
    field = game.state.battlefield

    def unfit(at: Hex) -> bool:
        return at not in field or field.at(at) in SOLID

    for figure in game.state.figures.values():
        # A figure may have got onto a table or into a pit, but a new map must not put it there.
        if unfit(figure.hex) if new_map else not can_stand_in(field, figure.hex):
            free = (at for at in _by_distance(field, figure.hex) if not obstacle(game.state, at))
            if (at := next(free, None)) is None:
                raise Refused(f"There would be no room on the map for {figure.name}.")
            place(game, figure.id, at)
    for figure in game.state.figures.values():
        if not body_fits(game.state, figure):
            place(game, figure.id)
    turn_from_unseen(game)
    if any(unfit(dropped.hex) for dropped in game.state.dropped):
        moved = (
            d.but(hex=next((at for at in _by_distance(field, d.hex) if not unfit(at)), d.hex))
            for d in game.state.dropped
        )
        game.emit(DroppedChanged(dropped=tuple(moved)))


def _by_distance(field: Battlefield, at: Hex) -> Iterable[Hex]:
    yield from (near for near in sorted(at.within(3), key=at.distance) if near in field)
    yield from sorted(field.hexes(), key=at.distance)
