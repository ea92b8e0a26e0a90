"""The map: its terrain, elevation, darkness, walls, labels and lights."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.lasting import Light
from passado.model.picture import Picture
from passado.model.walls import Place, Wall, WallIndex, index_of

LARGEST_MAP = 300
"""The most hexes along a side."""
HIGHEST_GROUND = 300
"""The most feet that ground can be above or below 0."""
PITCH_DARK = 10
LONGEST_LABEL = 80


class Terrain(StrEnum):
    OPEN = "open ground"
    FLAGSTONES = "flagstones"
    GRASS = "grass"
    ROUGH = "rough ground"
    MUD = "mud"
    SAND = "sand"
    SNOW = "snow"
    ICE = "ice"
    STAIRS = "stairs"
    BANISTER = "banister"
    LADDER = "ladder"
    ROPE = "rope"
    CHANDELIER = "chandelier"
    SHALLOWS = "shallow water"
    DEEP_WATER = "deep water"
    PIT = "pit"
    WALL = "wall"
    ROCK = "solid rock"
    PILLAR = "pillar"
    TREE = "tree"
    BARREL = "barrel"
    CRATE = "crate"
    TABLE = "table"
    BOULDER = "boulder"

    @property
    def a(self) -> str:
        """Returns its name for a sentence such as "a wall is in the way"."""
        return str(self) if self is Terrain.ROCK else f"a {self}"


RAISED_OR_SUNK = {
    Terrain.TABLE: 3,
    Terrain.CRATE: 3,
    Terrain.BARREL: 3,
    Terrain.BOULDER: 4,
    Terrain.PIT: -9,
}
"""The feet from the ground to where a figure stands, for the terrain that it cannot walk into."""
STEPS = (Terrain.STAIRS, Terrain.BANISTER)
"""The terrain that is walked as stairs."""
ROPE_YARDS = {Terrain.ROPE: 8, Terrain.CHANDELIER: 4}
"""The length of what hangs above a hex, for the terrain that can be swung on."""


class Veil(StrEnum):
    """The GM's fog setting for a hex: shown by line of sight, always shown, or always hidden."""

    BY_SIGHT = "by sight"
    REVEALED = "revealed"
    HIDDEN = "hidden"


def _read_key(key: object) -> object:
    return key.split(",") if isinstance(key, str) else key


# JSON keys are text.
_HexKey = Annotated[
    Hex,
    BeforeValidator(_read_key),
    PlainSerializer(lambda at: f"{at[0]},{at[1]}", return_type=str, when_used="json"),
]
Elevation = Annotated[int, Field(ge=-HIGHEST_GROUND, le=HIGHEST_GROUND)]
Darkness = Annotated[int, Field(ge=0, le=PITCH_DARK)]
TerrainMap = dict[_HexKey, Terrain]
ElevationMap = dict[_HexKey, Elevation]
DarknessMap = dict[_HexKey, Darkness]
VeilMap = dict[_HexKey, Veil]


class Label(Frozen):
    at: Place
    text: str = Field(min_length=1, max_length=LONGEST_LABEL)


class Dropped(Frozen):
    """A weapon on the ground."""

    owner: str
    weapon: str
    hex: Hex


class Battlefield(Frozen):
    """A rectangle of hexes with (0, 0) in its middle."""

    columns: int = Field(default=41, ge=1, le=LARGEST_MAP)
    rows: int = Field(default=31, ge=1, le=LARGEST_MAP)
    terrain: TerrainMap = {}
    """The terrain of every hex that is not open ground."""
    elevation: ElevationMap = {}
    """The height in feet of every hex where it is not 0."""
    darkness: DarknessMap = {}
    """The penalty to attack someone in each hex with no light, where it is not 0."""
    walls: dict[int, Wall] = {}
    labels: dict[int, Label] = {}
    lights: dict[int, Light] = {}
    picture: Picture | None = None

    @property
    def wall_index(self) -> WallIndex:
        return index_of(self.walls)

    @property
    def bare(self) -> bool:
        """Returns whether the map has nothing on it: no terrain, walls, labels or picture."""
        layers = self.terrain, self.elevation, self.darkness, self.walls, self.labels
        return not (self.picture or self.lights or any(layers))

    def height(self, at: Hex) -> int:
        return self.elevation.get(at, 0)

    def surface(self, at: Hex) -> int:
        """Returns the height in feet that a figure stands at, such as on a table or down a pit."""
        terrain = self.terrain.get(at)
        return self.elevation.get(at, 0) + (RAISED_OR_SUNK.get(terrain, 0) if terrain else 0)

    def __contains__(self, at: Hex) -> bool:
        column, row = at.q + self.columns // 2, at.r + at.q // 2 + self.rows // 2
        return 0 <= column < self.columns and 0 <= row < self.rows

    def hexes(self) -> Iterator[Hex]:
        for column in range(self.columns):
            q = column - self.columns // 2
            for row in range(self.rows):
                yield Hex(q, row - self.rows // 2 - q // 2)

    def at(self, at: Hex) -> Terrain:
        return self.terrain.get(at, Terrain.OPEN)
