"""The ground that can be seen from a hex: rays are cast all round, as far as the nearest wall."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from passado.combat.space.lighting import Source, lighting_of
from passado.geometry import Hex
from passado.geometry.segments import footing
from passado.model.battlefield import PITCH_DARK, Battlefield, Terrain
from passado.model.region import CELLS, COLUMNS, FIRST, NEIGHBORS, STRIDE, Region
from passado.model.walls import Wall

_Floats = NDArray[np.float64]
_Cells = NDArray[np.intp]

_RAYS = 2048
_ANGLES = np.arange(_RAYS) * math.tau / _RAYS
_EAST, _SOUTH = np.cos(_ANGLES), np.sin(_ANGLES)
_COLUMN = Hex(1, 0).center[0]
_JOINT = 0.03
"""The yards by which a wall is extended at each end, as it is for a line of fire."""
_BESIDE = 0.5
"""The yards from a wall to the ground from which it is seen."""
_PILLAR = 0.36
_MOST_EYES = 1024


def flags(region: Region) -> NDArray[np.bool_]:
    """Returns a region as an array of one boolean for each cell."""
    return np.unpackbits(np.frombuffer(region.packed(), np.uint8), bitorder="little").view(np.bool_)


def _region(cells: _Cells) -> Region:
    marked = np.zeros(CELLS, np.bool_)
    marked[cells] = True
    return Region(int.from_bytes(np.packbits(marked, bitorder="little").tobytes(), "little"))


def _centers(cells: _Cells) -> _Floats:
    q, r = cells // STRIDE + FIRST.q, cells % STRIDE + FIRST.r
    return np.stack([q * _COLUMN, r + q / 2], axis=1)


def cells_at(points: _Floats) -> _Cells:
    """Returns the cell of each point. It treats hexes as rectangles, which is near enough."""
    q = np.rint(points[:, 0] / _COLUMN)
    row = np.clip(np.rint(points[:, 1] - q / 2) - FIRST.r, 0, STRIDE - 1)
    cells: _Cells = (np.clip(q - FIRST.q, 0, COLUMNS - 1) * STRIDE + row).astype(np.intp)
    return cells


def _spread(counts: _Cells) -> tuple[_Cells, _Cells]:
    """Returns each place's run and its offset in it, for runs of some lengths laid end to end."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) - (np.cumsum(counts) - counts)[runs]


def _ends(walls: Sequence[Wall]) -> _Floats:
    return np.array([(*wall.a, *wall.b) for wall in walls], np.float64).reshape(-1, 2, 2)


@lru_cache(maxsize=4)
def _whole(columns: int, rows: int) -> Region:
    return Region.of(Battlefield(columns=columns, rows=rows).hexes())


@lru_cache(maxsize=64)
def _around(eye: Hex, yards: int) -> Region:
    return Region.of(eye.within(yards))


@lru_cache(maxsize=256)
def _region_of(hexes: frozenset[Hex]) -> Region:
    return Region.of(hexes)


def points_along(walls: Sequence[Wall], gap: float) -> tuple[_Cells, _Floats, _Floats]:
    """Returns points along walls, with each one's wall index and that wall's unit normal."""
    ends = _ends(walls)
    along = ends[:, 1] - ends[:, 0]
    lengths = np.maximum(np.hypot(*along.T), 1e-9)
    counts = (np.minimum(lengths, STRIDE) / gap + 1).astype(np.intp)
    runs, places = _spread(counts)
    points = ends[runs, 0] + along[runs] * ((places + 0.5) / counts[runs])[:, None]
    return runs, points, (along[:, ::-1] * (1, -1) / lengths[:, None])[runs]


class WallSides:
    """The ground on either side of some walls."""

    def __init__(self, walls: dict[int, Wall]) -> None:
        runs, points, aside = points_along(list(walls.values()), _BESIDE)
        self._sides = cells_at(points + _BESIDE * aside), cells_at(points - _BESIDE * aside)
        self._keys = np.array(list(walls), np.int64)[runs]

    def facing(self, region: Region) -> list[int]:
        """Returns the ids of the walls that border a region."""
        marked = flags(region)
        bordering = marked[self._sides[0]] | marked[self._sides[1]]
        return list(dict.fromkeys(self._keys[bordering].tolist()))


class FieldOfView:
    """The ground seen from each hex of one map. Trees, low cover and rises do not hide ground."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.whole = _whole(field.columns, field.rows)
        self.wall_sides = WallSides(field.walls)
        terrain = field.terrain.items()
        solid = Region.of(at for at, kind in terrain if kind in (Terrain.WALL, Terrain.ROCK))
        pillars = Region.of(at for at, kind in terrain if kind is Terrain.PILLAR)
        self._opaque = solid | pillars
        lit = lighting_of(field).fixed if field.darkness else {}
        self.dark = Region.of(at for at, level in lit.items() if level == PITCH_DARK)
        """The hexes in total darkness, but for any light that is not the map's own."""
        self._cells = np.flatnonzero(flags(self.whole - self._opaque))
        self._x, self._y = np.ascontiguousarray(_centers(self._cells).T, np.float32)
        walls = _ends([wall for wall in field.walls.values() if wall.tall])
        along = walls[:, 1] - walls[:, 0]
        joint = along * (_JOINT / np.maximum(np.hypot(*along.T), 1e-9))[:, None]
        walls += np.stack([-joint, joint], axis=1)
        self._screens = np.concatenate([walls, *_faces(solid), *_crosses(pillars)])
        self._past_clouds: LRUCache[tuple[Hex, frozenset[Hex]], Region] = LRUCache(_MOST_EYES)
        self._seen: dict[Hex, tuple[Region, Region]] = {}

    def from_hex(
        self,
        eye: Hex,
        in_light: int | None = None,
        in_dark: int | None = 1,
        lights: Iterable[Source] = (),
    ) -> Region:
        """Returns the ground in sight, to some yards in any light and in total darkness.

        None is no limit. `lights` are those that shine beside the map's own.
        """
        ground = self._looked(eye)[0]
        if in_light is not None:
            ground &= _around(eye, in_light)
        if in_dark is not None and self.dark:
            dark = self.dark
            for light in lights:
                dark -= _region_of(lighting_of(self.field).lit_by(light))
            ground -= dark - _around(eye, in_dark)
        return ground

    def screened(self, eye: Hex, cloud: frozenset[Hex], yards: int) -> Region:
        """Returns the ground that a cloud hides from an eye that sees some yards through it."""
        key = eye, cloud
        if key not in self._past_clouds:
            inside = _region_of(cloud)
            clear = (
                Region() if eye in cloud else self._clear_of(np.concatenate(_faces(inside)), eye)
            )
            self._past_clouds[key] = clear - inside
        return self.whole - self._past_clouds[key] - _around(eye, yards)

    def nearly_from(self, eye: Hex) -> Region:
        """Returns the hexes in sight or next to one that is, whether or not they are dark."""
        return self._looked(eye)[1]

    def _looked(self, eye: Hex) -> tuple[Region, Region]:
        if eye not in self._seen:
            if len(self._seen) >= _MOST_EYES:
                del self._seen[next(iter(self._seen))]
            clear = self._clear_of(self._screens, eye)
            near = clear.grown()
            self._seen[eye] = clear | (near & self._opaque), near
        return self._seen[eye]

    def _clear_of(self, screens: _Floats, eye: Hex) -> Region:
        if not len(screens):
            return self.whole
        depths = _depths(screens - footing(eye))
        x, y = self._x - eye.center[0], self._y - eye.center[1]
        rays = np.rint(np.arctan2(y, x) * (_RAYS / math.tau)).astype(np.intp)
        return _region(self._cells[x * x + y * y <= (depths * depths)[rays]])


def _faces(solid: Region) -> list[_Floats]:
    """Returns the sides of solid hexes that are open to the air."""
    marked = flags(solid)
    cells, faces = np.flatnonzero(marked), []
    for side, step in enumerate(NEIGHBORS):
        angles = np.radians([60 * side - 31, 60 * side + 31])
        corners = np.stack([np.sin(angles), -np.cos(angles)], axis=1) / math.sqrt(3)
        faces.append(_centers(cells[~marked[cells + step]])[:, None] + corners)
    return faces


def _crosses(pillars: Region) -> list[_Floats]:
    middles = _centers(np.flatnonzero(flags(pillars)))[:, None]
    arm = np.array([(-_PILLAR, 0), (_PILLAR, 0)])
    return [middles + arm, middles + arm[:, ::-1]]


def _depths(screens: _Floats) -> _Floats:
    """Returns how far each ray from (0, 0) goes."""
    ax, ay, bx, by = screens.reshape(-1, 4).T
    turn = ax * by - ay * bx
    a, b = np.arctan2(ay, ax) * (_RAYS / math.tau), np.arctan2(by, bx) * (_RAYS / math.tau)
    start, sweep = np.where(turn > 0, a, b), np.where(turn > 0, b - a, a - b) % _RAYS
    first = np.ceil(start).astype(np.intp)
    counts = np.floor(start + sweep).astype(np.intp) - first + 1
    which, places = _spread(np.where(np.abs(turn) > 1e-9, counts, 0))
    rays = (first[which] + places) % _RAYS
    slant = _EAST[rays] * (by - ay)[which] - _SOUTH[rays] * (bx - ax)[which]
    depths = np.full(_RAYS, np.inf)
    np.minimum.at(depths, rays, np.abs(turn[which]) / np.maximum(np.abs(slant), 1e-12))
    return depths
