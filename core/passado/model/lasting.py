"""What lasts on the map for a time: areas such as fire and fog, and lights."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, PlainSerializer

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.walls import Place

WIDEST_LIGHT = 60
"""The most yards that a light reaches."""
MOST_LIGHTS = 2_000
"""The most lights that a map has of its own."""
TORCHLIGHT = 3
"""The darkness that is left where a torch shines."""


class AreaKind(StrEnum):
    FIRE = "fire"
    SMOKE = "smoke"
    FOG = "fog"
    DARKNESS = "darkness"
    GREASE = "grease"
    OBSCURE = "murk"
    """The zone of the Obscure trait."""
    ATTACK = "cloud"
    """What an attack with Persistent leaves."""


OBSCURING = (AreaKind.SMOKE, AreaKind.FOG, AreaKind.DARKNESS, AreaKind.OBSCURE)


class Deadline(Frozen):
    """The start of a figure's turn in some second, or else the end of that second."""

    second: int
    figure: str | None = None


class LastingArea(Frozen):
    type: Literal["area"] = "area"
    kind: AreaKind
    hexes: Annotated[frozenset[Hex], PlainSerializer(sorted, return_type=list[Hex])]
    radius: int = Field(default=0, ge=0, le=WIDEST_LIGHT)
    """If not 0, it moves with its owner, and `combat.space.lasting.areas_in` gives its hexes."""
    ends: Deadline | None = None
    penalty: int = Field(default=10, ge=1, le=10)
    """What an obscuring kind takes from sight into, out of or through it. At 10 it blocks sight."""
    owner: str | None = None
    """The id of the figure that made it."""
    spares: tuple[str, ...] = ()
    """The ids of the figures that it does not affect."""
    attack: tuple[str, int] | None = None
    """The id of the owner's weapon and the index of its mode, for `AreaKind.ATTACK`."""

    @property
    def name(self) -> str:
        return str(self.kind)

    @property
    def moves(self) -> bool:
        """Returns whether it goes wherever a figure does."""
        return bool(self.radius)


class Light(Frozen):
    type: Literal["light"] = "light"
    name: str = Field(default="light", min_length=1, max_length=80)
    at: Place = (0, 0)
    """Where it is, unless it has a bearer."""
    bearer: str | None = None
    """The id of the figure that it moves with."""
    radius: int = Field(ge=0, le=WIDEST_LIGHT)
    """The yards that it reaches."""
    darkness: int = Field(default=TORCHLIGHT, ge=0, le=9)
    """The most darkness that is left where it shines."""
    ends: Deadline | None = None

    @property
    def moves(self) -> bool:
        """Returns whether it goes wherever a figure does."""
        return self.bearer is not None


Lasting = Annotated[LastingArea | Light, Field(discriminator="type")]
