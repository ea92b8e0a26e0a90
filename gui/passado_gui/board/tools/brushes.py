"""What the GM has in hand while editing the map."""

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
from passado.model.sheet import Damage
from passado.model.walls import WallKind

WallShape = Literal["line", "room", "hexes", "free"]
FILL = 0


@dataclass(frozen=True)
class GroundBrush:
    value: Terrain | int
    layer: Layer = "terrain"
    size: int = 1
    """Hexes across, or `FILL`."""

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
    """Hexes across, or `FILL`."""

    def command(self, hexes: Sequence[Hex]) -> Command:
        return Reveal(veil=self.veil, hexes=tuple(hexes))


@dataclass(frozen=True)
class WallBrush:
    kind: WallKind | None
    """None erases."""
    shape: WallShape = "line"


@dataclass(frozen=True)
class AreaBrush:
    shape: Shape
    radius: int
    damage: Damage | None
    """None while what has been typed cannot be rolled."""


Brush = (
    GroundBrush | FogBrush | WallBrush | AreaBrush | Literal["label", "ruler", "length", "hexes"]
)
"""The last two scale a picture: by a known length, or by the hexes printed on it."""
