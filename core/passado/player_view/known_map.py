"""The map as the party knows it. Ground out of sight stays as it was last seen."""

from collections.abc import Mapping
from dataclasses import field
from functools import lru_cache
from typing import TypeVar

from passado.combat.space.occupancy import SOLID
from passado.geometry import Hex
from passado.geometry.segments import Segment
from passado.model.battlefield import Battlefield, Terrain
from passado.model.region import Region
from passado.model.walls import Wall
from passado.player_view.field_of_view import FieldOfView, WallSides
from passado.records import record
from passado.wording import is_secret

_K = TypeVar("_K")
_V = TypeVar("_V")

_STANDING_ALONE = frozenset(SOLID) - {Terrain.WALL, Terrain.ROCK}


@record
class KnownMap:
    map: Battlefield = field(default_factory=Battlefield)
    known: Region = field(default_factory=Region)
    current: Region = field(default_factory=Region)
    """What has been seen since the real map last changed."""
    source: Battlefield | None = None
    screens: dict[int, Segment] = field(default_factory=dict)
    """The walls past which the map's picture must not show, as they last were, by id."""

    def updated(
        self, field_of_view: FieldOfView, real: Battlefield, seen: Region, forgotten: Region
    ) -> "KnownMap":
        """Returns the map with the ground just seen added, and `forgotten` ground removed.

        `real` is the map of the field of view, as its lights leave it.
        """
        old = self.map
        lost = self.known - ((self.known - forgotten) & field_of_view.whole | seen)
        current = self.current - lost if real is self.source else Region()
        fresh, known = seen - current, (self.known - lost) | seen
        if not (fresh or lost) and real is self.source:
            return self
        # The fog thins over the ground just beyond, which is drawn as if it went on the same.
        unknown = fresh.grown() - known
        news, blanks = list(fresh), dict.fromkeys(lost.grown() - known)
        beside = {at: real.at(at) in _STANDING_ALONE for at in news} if unknown else {}
        fringe = {
            at: min((near for near in at.neighbors() if near in beside), key=beside.__getitem__)
            for at in unknown
        }

        def layer(was: dict[Hex, _V], true: Mapping[Hex, _V]) -> dict[Hex, _V]:
            if not (was or true):
                return was
            guessed = {at: true.get(like) for at, like in fringe.items()}
            guessed = {at: None if it in _STANDING_ALONE else it for at, it in guessed.items()}
            return _with(was, blanks | guessed | {at: true.get(at) for at in news})

        walls = {key: real.walls[key] for key in field_of_view.wall_sides.facing(fresh)}
        stale = {key: wall for key, wall in old.walls.items() if real.walls.get(key) is not wall}
        gone = WallSides(stale).facing(fresh) if stale else []
        if lost:
            gone += old.walls.keys() - set(WallSides(old.walls).facing(known))
        kept = known - fresh
        labels = {key: label for key, label in old.labels.items() if Hex.at(*label.at) in kept} | {
            key: label
            for key, label in real.labels.items()
            if Hex.at(*label.at) in fresh and not is_secret(label.text)
        }
        drawn = old.but(
            columns=real.columns,
            rows=real.rows,
            picture=real.picture,
            terrain=layer(old.terrain, real.terrain),
            elevation=layer(old.elevation, real.elevation),
            darkness=layer(old.darkness, real.darkness),
            walls=_with(
                old.walls, dict.fromkeys(gone) | {k: _outward(w) for k, w in walls.items()}
            ),
            labels=labels,
        )
        screens = self._screens(field_of_view, fresh, known - fresh)
        return KnownMap(drawn, known, current | seen, real, screens)

    def _screens(
        self, field_of_view: FieldOfView, fresh: Region, kept: Region
    ) -> dict[int, Segment]:
        real = field_of_view.field
        if real.picture is None:
            return {}
        in_view = field_of_view.wall_sides.facing(fresh.grown())
        near = real.walls.keys() & field_of_view.wall_sides.facing((fresh | kept).grown().grown())
        new = {key: (wall.a, wall.b) for key in near if (wall := real.walls[key]).tall}
        # A door that was opened out of sight stays shut on the players' map.
        out_of_sight = self.screens.keys() - set(in_view) if kept else ()
        return new | {key: self.screens[key] for key in out_of_sight if key in real.walls}


def _outward(wall: Wall) -> Wall:
    """Returns a wall as it looks, which does not tell whether a door is locked."""
    return _unfastened(wall) if wall.fastening or wall.injury else wall


@lru_cache(maxsize=256)
def _unfastened(door: Wall) -> Wall:
    return Wall(a=door.a, b=door.b, kind=door.kind, open=door.open)


def _with(layer: dict[_K, _V], changes: Mapping[_K, _V | None]) -> dict[_K, _V]:
    """Returns a layer with changes, or the same object if none differ, to keep its caches valid."""
    changes = {key: value for key, value in changes.items() if layer.get(key) is not value}
    if not changes:
        return layer
    return {key: value for key, value in {**layer, **changes}.items() if value is not None}
