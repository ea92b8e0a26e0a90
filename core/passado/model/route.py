"""A proposed move, and the bands that show how far a figure can go."""

from enum import StrEnum
from typing import Literal

from passado.geometry import Hex
from passado.model.turn import Stride
from passado.records import record

BandId = Literal["step", "half", "full", "dash", "air", "brake", "swerve"]


class Gait(StrEnum):
    CHEAPEST = "cheapest"
    """A step keeps its facing; anything longer takes the cheapest path."""
    BACKING = "backing"
    """Keeps its facing all the way."""
    RUNNING = "running"
    """Turns, and goes forward only."""
    CAREFUL = "careful"
    """Clambers or climbs where it would otherwise jump."""
    STUNT = "stunt"
    """Swings, slides, or drops on a foe."""


@record
class Band:
    """The hexes that a figure can still reach at one pace. Each band includes those before it."""

    id: BandId
    label: str
    hexes: frozenset[Hex]


@record
class Route:
    strides: tuple[Stride, ...]
    costs: tuple[float, ...]
    """The points spent this turn after each stride."""
    other_gait: Gait
    """The next gait to try: running for backing off, a climb for a jump, a swing for a walk."""
    band: BandId | None = None
    headline: str = ""
    """Such as "5 of 6 points"."""
    working: str = ""
    """Such as "turn 2 + forward 3"."""
    remarks: tuple[str, ...] = ()
    leaves: frozenset[str] = frozenset()
    """The names of the maneuvers that would still fit."""
    refusal: str | None = None
    """Why it cannot be taken. The strides may still show how far it would be."""
