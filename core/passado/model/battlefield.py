"""The ground that is fought over."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer

from passado.geometry import Hex
from passado.model.base import Frozen

LARGEST_MAP = 300
"""Hexes along a side."""


class Terrain(StrEnum):
    OPEN = "open ground"
    FLAGSTONES = "flagstones"
    GRASS = "grass"
    ROUGH = "rough ground"
    MUD = "mud"
    STAIRS = "stairs"
    SHALLOWS = "shallow water"
    DEEP_WATER = "deep water"
    WALL = "wall"
    PILLAR = "pillar"
    TREE = "tree"
    BARREL = "barrel"
    CRATE = "crate"


def _read_key(key: object) -> object:
    return key.split(",") if isinstance(key, str) else key


# JSON keys are text.
_HexKey = Annotated[
    Hex,
    BeforeValidator(_read_key),
    PlainSerializer(lambda at: f"{at[0]},{at[1]}", return_type=str, when_used="json"),
]
TerrainMap = dict[_HexKey, Terrain]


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
    """Every hex that is not open ground."""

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
