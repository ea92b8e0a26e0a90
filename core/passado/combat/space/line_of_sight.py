"""Lines of fire: what can be seen of whom, from the ground, the walls and both postures.

A shooter aims from the middle of the hex or leans to either side, whichever shows the most. Each
obstacle hides the target up to some height, and that height decides which parts are exposed.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from passado.geometry import Hex
from passado.geometry.segments import Point, columns_along, crossing, footing, part_way
from passado.model.battlefield import Battlefield, Terrain
from passado.model.figure import Cover, Figure, Posture
from passado.model.memo import for_recent
from passado.model.sheet import Part
from passado.model.state import State
from passado.model.walls import Wall, WallKind
from passado.records import record


class Screen(NamedTuple):
    """Something to hide behind."""

    name: str
    feet: float
    dr: int
    hp: int
    radius: float = 0.501
    """Its radius in yards. Those that fill their hexes overlap, so that no line slips between."""


_PROPS = {
    Terrain.WALL: Screen("wall", math.inf, 78, 94),
    Terrain.ROCK: Screen("solid rock", math.inf, 156, 135),
    Terrain.PILLAR: Screen("pillar", math.inf, 78, 94, 0.36),
    Terrain.TREE: Screen("tree", math.inf, 12, 60, 0.24),
    Terrain.BOULDER: Screen("boulder", 4, 156, 135, 0.45),
    Terrain.BARREL: Screen("barrel", 3, 2, 20, 0.4),
    Terrain.CRATE: Screen("crate", 3, 2, 20, 0.4),
    Terrain.TABLE: Screen("table", 2.5, 1, 14),
}
_WALLS = {
    WallKind.WALL: _PROPS[Terrain.WALL],
    WallKind.LOW: Screen("low wall", 3, 78, 94),
    WallKind.WINDOW: Screen("window sill", 3, 78, 94),
    WallKind.DOOR: Screen("closed door", math.inf, 2, 29),
}
_GROUND = Screen("higher ground", 0, 156, 135)

_Body = Mapping[Part, tuple[float, float]]
"""The bottom and top of each part, in feet."""

_STANDING: _Body = {
    Part.FOOT: (0, 0.4),
    Part.LEG: (0.4, 2.7),
    Part.GROIN: (2.5, 2.9),
    Part.TORSO: (3, 5),
    Part.VITALS: (3.9, 4.7),
    Part.ARM: (3.5, 5),
    Part.HAND: (3.8, 4.8),
    Part.NECK: (5, 5.2),
    Part.FACE: (5.2, 5.7),
    Part.EYE: (5.5, 5.6),
    Part.SKULL: (5.6, 6),
}


def _lowered(feet: float) -> _Body:
    """Returns a body lowered by some feet: the legs fold, and the rest comes down with them."""
    hip = 2.7
    fold = (hip - feet) / hip
    return {
        part: (low * fold, high * fold) if high <= hip else (max(0, low - feet), high - feet)
        for part, (low, high) in _STANDING.items()
    }


def _flat(feet: float) -> _Body:
    return dict.fromkeys(Part, (0, 0.8 * feet)) | {Part.EYE: (0.8 * feet, feet)}


_BODIES: dict[Posture, _Body] = {
    Posture.STANDING: _STANDING,
    Posture.CROUCHING: _lowered(1.1),
    Posture.KNEELING: _lowered(1.7),
    Posture.SITTING: _lowered(2.6),
    Posture.CRAWLING: _flat(2.2),
    Posture.PRONE: _flat(1.2),
    Posture.FACE_UP: _flat(1.2),
}
_WHOLE = frozenset(Part)
_ABOVE_THE_WAIST = frozenset(part for part in Part if _STANDING[part][0] > 3)
_SHOULDER = 0.25
"""Yards from the middle of a figure to its side."""
_MOST_VIEWS = 5000
_CHEST = 4.5
"""The height in feet of a line between hexes, unless another is given."""


@record
class Sightline:
    cover: Cover = Cover.NONE
    exposed: frozenset[Part] = _WHOLE
    half_exposed: frozenset[Part] = frozenset()
    """The parts that are half exposed. A part that is in neither set is hidden."""
    by: str = ""
    """What gives the cover, such as "low wall"."""
    dr: int = 0
    hp: int = 0
    share: float = 1
    """How far along the line the cover stands."""
    rise: float = 0
    """Yards that the target's ground is above the shooter's."""
    in_the_way: tuple[str, ...] = ()
    """The ids of the figures on the line, in any posture, nearest first."""


def yards(a: Hex, b: Hex) -> int:
    """Returns the range along the ground, for the ruler and for attacks alike."""
    return a.distance(b)


def view_of(field: Battlefield, shooter: Figure, target: Figure) -> Sightline:
    """Returns the part of a `sightline` that tells of cover: no rise, and nobody in the way."""
    if target.tag.cover is Cover.NONE:
        view_from = partial(_views_on(field), _stance(shooter, shooter.hex))
        views = (view_from(_stance(target, at)) for at in target.hexes)
        return max(views, key=lambda view: 2 * len(view.exposed) + len(view.half_exposed))
    if target.tag.cover is Cover.PARTIAL:
        return Sightline(Cover.PARTIAL, _ABOVE_THE_WAIST, frozenset({Part.TORSO}), "cover", 2, 20)
    return Sightline(Cover.FULL, frozenset(), frozenset(), "cover", 2, 20)


def sightline(state: State, shooter: Figure, target: Figure) -> Sightline:
    """Returns what a shooter can see of a target. Either may be an imaginary copy of a figure."""
    between = figures_between(state, shooter.hex, target.hex)
    pairs = shooter.id, shooter.partner, target.id, target.partner
    return replace(
        view_of(state.battlefield, shooter, target),
        rise=(state.feet_of(target) - state.feet_of(shooter)) / 3,
        in_the_way=tuple(who for who in between if who not in pairs),
    )


def figures_between(state: State, a: Hex, b: Hex) -> list[str]:
    """Returns the ids of the figures between two hexes, nearest first.

    A line along the edge of two hexes is open unless both are taken.
    """
    taken = state.places
    filled = ((one, other) for one, other in a.between(b) if one in taken and other in taken)
    return list(dict.fromkeys(who for one, other in filled for who in taken[one] + taken[other]))


def blocker(state: State, a: Hex, b: Hex, feet: float = _CHEST) -> str | None:
    """Returns the name of what stops a line drawn at some height above two hexes' ground."""
    field = state.battlefield
    shade = _Obstacles(field, a, b).shade(footing(a), footing(b), field.height(a) + feet)
    return shade.screen.name if shade.top > field.height(b) + feet else None


def clear(state: State, a: Hex, b: Hex, feet: float = _CHEST) -> bool:
    """Returns whether nothing stops a line drawn at some height between two hexes."""
    return blocker(state, a, b, feet) is None


def flight(state: State, a: Hex, b: Hex, feet: float = _CHEST) -> list[Hex]:
    """Returns the hexes that something sent from `a` to `b` enters, until it is stopped."""
    if a == b:
        return []
    hexes = []
    for pair in [*a.between(b), (b, b)]:
        at = next((at for at in pair if _admits(state, a, at, feet)), None)
        if at is None:
            break
        hexes.append(at)
    return hexes


def stops_at(state: State, a: Hex, b: Hex, feet: float = _CHEST) -> Hex:
    """Returns where something sent from `a` to `b` comes down: `b`, or short of what stops it."""
    return b if _admits(state, a, b, feet) else [a, *flight(state, a, b, feet)][-1]


def beyond(state: State, a: Hex, b: Hex, farthest: int) -> list[Hex]:
    """Returns the hexes past `b` on the line from `a`, until it is stopped or is `farthest` yards
    long.
    """
    if a == b:
        return []
    times = math.ceil(min(farthest, 2 * max(state.battlefield.columns, state.battlefield.rows)))
    times = times // yards(a, b) + 1
    end = Hex(a.q + times * (b.q - a.q), a.r + times * (b.r - a.r))
    return flight(state, b, end)[: max(0, farthest - yards(a, b))]


def _admits(state: State, a: Hex, at: Hex, feet: float) -> bool:
    prop = _PROPS.get(state.battlefield.at(at))
    return at in state.battlefield and not (prop and prop.feet > feet) and clear(state, a, at, feet)


class _Shadow(NamedTuple):
    top: float
    """The height below which everything is hidden at the far end of a ray."""
    screen: Screen = _GROUND
    share: float = 1


class _Obstacles:
    """All that stands near the line between two hexes."""

    def __init__(self, field: Battlefield, a: Hex, b: Hex) -> None:
        self._field = field
        start, end = footing(a), footing(b)
        near = (field.walls[key] for key in field.wall_index.along(start, end, _SHOULDER + 0.05))
        self.walls: list[Wall] = [wall for wall in near if not wall.open]
        self._posts: list[tuple[Point, Screen, float]] = []
        lowest = min(field.height(a), field.height(b), field.surface(a), field.surface(b))
        if not (field.terrain or field.elevation):
            return
        terrain, elevation = field.terrain, field.elevation
        standing_out = [
            Hex(q, r)
            for q, rows in columns_along(start, end, 0.77)
            for r in rows
            if (q, r) in terrain or (q, r) in elevation or lowest < 0
        ]
        for at in standing_out:
            if at not in (a, b):
                ground = min(field.height(at), field.surface(at))
                if prop := _PROPS.get(field.at(at)):
                    self._posts.append((footing(at), prop, ground + prop.feet))
                if ground > lowest:
                    self._posts.append((footing(at), _GROUND, ground))

    def __bool__(self) -> bool:
        return bool(self.walls or self._posts)

    def sides(self, middle: Point, across: Point) -> list[Point]:
        """Returns the points of a figure's middle and shoulders, without a shoulder that is past a
        wall.
        """
        x, y = middle
        shoulders = (x + across[0], y + across[1]), (x - across[0], y - across[1])
        return [middle] + [
            point
            for point in shoulders
            if all(crossing(middle, point, wall.a, wall.b) is None for wall in self.walls)
        ]

    def shade(self, start: Point, end: Point, eye: float) -> _Shadow:
        deepest = _Shadow(-math.inf)
        for screen, top, share in self._met(start, end, eye):
            hidden = eye + (top - eye) / max(share, 1e-6)
            if (hidden, -share) > (deepest.top, -deepest.share):
                deepest = _Shadow(hidden, screen, share)
        return deepest

    def _met(self, start: Point, end: Point, eye: float) -> Iterator[tuple[Screen, float, float]]:
        for wall in self.walls:
            if (share := crossing(start, end, wall.a, wall.b)) is not None:
                screen = _WALLS[wall.kind]
                yield screen, screen.feet + self._foot_of(start, end, share), share
        x, y = end[0] - start[0], end[1] - start[1]
        length = math.hypot(x, y) or 1
        for (post_x, post_y), screen, top in self._posts:
            right, down = post_x - start[0], post_y - start[1]
            along, aside = (right * x + down * y) / length, (right * y - down * x) / length
            if abs(aside) < screen.radius and 0 < along < length:
                # The far edge of what is looked down on, and the near edge of what is not.
                half = math.sqrt(screen.radius**2 - aside**2)
                yield screen, top, min(1, (along + (half if top < eye else -half)) / length)

    def _foot_of(self, start: Point, end: Point, share: float) -> int:
        """Returns the height of a wall's base: the higher of its two sides, as for a parapet."""
        if not self._field.elevation:
            return 0
        nudge = 0.2 / (math.dist(start, end) or 1)
        sides = (Hex.at(*part_way(start, end, share + way)) for way in (-nudge, nudge))
        return max(map(self._field.height, sides))


def _height_scale(figure: "_Stance") -> float:
    """Returns a figure's height as a multiple of a human's. Six steps of size make ten times."""
    return math.pow(10, max(-12, min(12, figure.size)) / 6)


class _Stance(NamedTuple):
    """All about a figure that matters to what the map hides of it, or from it."""

    hex: Hex
    lift: int
    posture: Posture
    size: int


def _stance(figure: Figure, at: Hex) -> _Stance:
    return _Stance(at, figure.lift, figure.posture, figure.sheet.size)


@for_recent
def _views_on(field: Battlefield) -> Callable[[_Stance, _Stance], Sightline]:
    return lru_cache(maxsize=_MOST_VIEWS)(partial(_view, field))


def _view(field: Battlefield, shooter: _Stance, target: _Stance) -> Sightline:
    at = target.hex
    obstacles = _Obstacles(field, shooter.hex, at)
    if at == shooter.hex or not obstacles:
        return Sightline()
    start, end = footing(shooter.hex), footing(at)
    unit = _SHOULDER / math.dist(start, end)
    across = (start[1] - end[1]) * unit, (end[0] - start[0]) * unit
    feet = field.surface(shooter.hex) + shooter.lift
    eye = feet + _BODIES[shooter.posture][Part.EYE][0] * _height_scale(shooter)
    marks, stature = obstacles.sides(end, across), _height_scale(target)
    ground = field.surface(at) + target.lift
    views = []
    for origin in obstacles.sides(start, across):
        shades = [obstacles.shade(origin, mark, eye) for mark in marks]
        hidden = [(shade.top - ground) / stature for shade in shades]
        views.append(_judge(_BODIES[target.posture], hidden, max(shades, key=lambda s: s.top)))
        if views[-1].cover is Cover.NONE:
            break
    return max(views, key=lambda view: 2 * len(view.exposed) + len(view.half_exposed))


def _judge(body: _Body, hidden: list[float], shade: _Shadow) -> Sightline:
    """Returns the sightline to a body that is hidden up to some heights.

    A part is exposed if three quarters of it show, and half exposed if a quarter does.
    """
    if max(hidden) <= 0:
        return Sightline()
    exposed, half = set(), set()
    in_view = body if min(hidden) < math.inf else {}
    for part, (low, high) in in_view.items():
        shown = sum(min(1, max(0, (high - top) / (high - low))) for top in hidden) / len(hidden)
        if shown >= 0.75:
            exposed.add(part)
        elif shown >= 0.25:
            half.add(part)
    if exposed == _WHOLE:
        return Sightline()
    cover, screen = Cover.PARTIAL if exposed or half else Cover.FULL, shade.screen
    parts = frozenset(exposed), frozenset(half)
    return Sightline(cover, *parts, screen.name, screen.dr, screen.hp, shade.share)
