"""How dark each hex is once the lights have shone on it. Only a map with darkness needs any."""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from cachetools import LRUCache

from passado.combat.space.shadows import shone_on
from passado.geometry import Hex
from passado.geometry.segments import Point, footing
from passado.model.battlefield import Battlefield, Terrain
from passado.model.lasting import TORCHLIGHT, WIDEST_LIGHT, AreaKind, Light
from passado.model.state import State

_OPAQUE = (Terrain.WALL, Terrain.ROCK, Terrain.PILLAR)
_FIRELIGHT = 3
"""The yards beyond its edge that a fire lights."""


class Source(NamedTuple):
    """A light as it shines at one moment."""

    at: Point
    radius: int
    darkness: int


def _source(light: Light, at: Point) -> Source:
    return Source(_off_the_walls(at), light.radius, light.darkness)


@lru_cache(maxsize=512)
def _off_the_walls(at: Point) -> Point:
    """Returns a point, or for a hex's center, which may lie exactly on a wall, its footing."""
    middle = Hex.at(*at)
    return footing(middle) if at == middle.center else at


@lru_cache(maxsize=512)
def _firelight(hexes: frozenset[Hex]) -> Source:
    mean = Hex.at(*(sum(at.center[axis] for at in hexes) / len(hexes) for axis in (0, 1)))
    middle = min(hexes, key=lambda at: (mean.distance(at), at))
    radius = max(map(middle.distance, hexes)) + _FIRELIGHT
    return Source(footing(middle), min(radius, WIDEST_LIGHT), TORCHLIGHT)


def passing_lights(state: State) -> Iterator[Source]:
    """Yields the lights that are not the map's own: carried ones, spells and fires."""
    for thing in state.lasting.values():
        if not isinstance(thing, Light):
            if thing.kind is AreaKind.FIRE and thing.hexes:
                yield _firelight(thing.hexes)
        elif thing.bearer is None:
            yield _source(thing, thing.at)
        elif bearer := state.in_the_open(thing.bearer):
            yield _source(thing, bearer.hex.center)


class Lighting:
    """The cached light on one map. Get one from `lighting_of`."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self._lit: LRUCache[Source, frozenset[Hex]] = LRUCache(512)
        self._fields: LRUCache[tuple[Source, ...], Battlefield] = LRUCache(4)

    def lit_by(self, source: Source) -> frozenset[Hex]:
        """Returns the hexes that a light falls on."""
        if source not in self._lit:
            field, (x, y), reach = self.field, source.at, source.radius + 1
            near = field.wall_index.in_box((x - reach, y - reach, x + reach, y + reach))
            walls = frozenset((w.a, w.b) for key in near if (w := field.walls[key]).tall)
            around = Hex.at(x, y).within(source.radius) if field.terrain else ()
            opaque = frozenset(at for at in around if field.at(at) in _OPAQUE)
            self._lit[source] = shone_on(source.at, source.radius, walls, opaque)
        return self._lit[source]

    @cached_property
    def fixed(self) -> dict[Hex, int]:
        """Returns the darkness of each dark hex, by the map's own lights alone."""
        lights = self.field.lights.values()
        return self._lessened(self.field.darkness, [_source(light, light.at) for light in lights])

    def with_lights(self, sources: tuple[Source, ...]) -> Battlefield:
        """Returns the map with the darkness that is left by its own lights and some more."""
        if sources not in self._fields:
            self._fields[sources] = self.field.but(darkness=self._lessened(self.fixed, sources))
        return self._fields[sources]

    def _lessened(self, darkness: dict[Hex, int], sources: Iterable[Source]) -> dict[Hex, int]:
        left = dict(darkness)
        for source in sources:
            for at in self.lit_by(source):
                if left.get(at, 0) > source.darkness:
                    left[at] = source.darkness
                    if not source.darkness:
                        del left[at]
        return left


_RECENT: deque[Lighting] = deque(maxlen=4)


def lighting_of(field: Battlefield) -> Lighting:
    """Returns the lighting of a map, cached by the identity of the map."""
    for lighting in tuple(_RECENT):
        if lighting.field is field:
            return lighting
    _RECENT.appendleft(lighting := Lighting(field))
    return lighting


def darkness_at(state: State, at: Hex) -> int:
    """Returns the darkness of a hex in the light that falls on it, from 0 to 10."""
    if at not in state.battlefield.darkness:
        return 0
    lighting = lighting_of(state.battlefield)
    darkness = lighting.fixed.get(at, 0)
    for source in passing_lights(state):
        if source.darkness < darkness and at in lighting.lit_by(source):
            darkness = source.darkness
    return darkness


def lit_map(state: State) -> Battlefield:
    """Returns the map as it is drawn, with the darkness that its lights leave.

    The players' state has that already.
    """
    field = state.battlefield
    if state.fog or not (field.darkness and (field.lights or state.lasting)):
        return field
    return lighting_of(field).with_lights(tuple(passing_lights(state)))
