"""The settings of each tool that edits the map."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from passado.combat.attacks.areas import Shape
from passado.combat.gm.edit_map import Layer, SetDarkness, SetElevation
from passado.combat.gm.fog import Reveal
from passado.combat.gm.setup import Paint
from passado.engine.command import Command
from passado.geometry import Hex
from passado.model.battlefield import Terrain, Veil
from passado.model.lasting import AreaKind
from passado.model.sheet import Damage
from passado.model.walls import WallKind

WallShape = Literal["line", "room", "hexes", "free"]
FILL = 0


@dataclass(frozen=True)
class GroundBrush:
    value: Terrain | int
    layer: Layer = "terrain"
    size: int = 1
    """The brush's width in hexes, or `FILL`."""

    def command(self, hexes: Sequence[Hex]) -> Command:
        if isinstance(self.value, Terrain):
            return Paint(hexes=tuple(hexes), terrain=self.value)
        if self.layer == "elevation":
            return SetElevation(hexes=tuple(hexes), feet=self.value)
        return SetDarkness(hexes=tuple(hexes), level=self.value)


@dataclass(frozen=True)
class FogBrush:
    veil: Veil
    size: int = 3
    """The brush's width in hexes, or `FILL`."""

    def command(self, hexes: Sequence[Hex]) -> Command:
        return Reveal(veil=self.veil, hexes=tuple(hexes))


@dataclass(frozen=True)
class WallBrush:
    kind: WallKind | None
    """The kind of wall to draw, or None to erase walls."""
    shape: WallShape = "line"


@dataclass(frozen=True)
class AreaBrush:
    shape: Shape
    radius: int
    damage: Damage | None
    """The area's damage, or None while what is typed is not valid."""


@dataclass(frozen=True)
class LastingBrush:
    what: AreaKind | Literal["light", "remove"]
    radius: int
    seconds: int | None
    penalty: int
    """What an area takes from sight, or the darkness that a light leaves."""


Brush = (
    GroundBrush
    | FogBrush
    | WallBrush
    | AreaBrush
    | LastingBrush
    | Literal["label", "ruler", "length", "hexes"]
)
"""Any tool's settings.

"length" and "hexes" scale a picture: by a known length, or by the hexes printed on it.
"""
