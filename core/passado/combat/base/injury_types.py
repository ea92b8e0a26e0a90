"""What a body and its armor make of a hit. Traits and conditions change these through hooks."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from passado.model.figure import Figure
from passado.model.sheet import Part

PIERCING = ("pi-", "pi", "pi+", "pi++", "imp")
"""The types of damage that go in deep, and so can be aimed at the eyes and vitals."""


@dataclass(frozen=True, kw_only=True)
class Anatomy:
    """The weak points that a body has."""

    name: str = "living"
    vitals: bool = True
    """Whether it has a brain, a skull over it, and vital organs."""
    limbs: bool = True
    """Whether its limbs and eyes can be crippled."""
    breathes: bool = True
    bleeds: bool = True


class Armored(NamedTuple):
    """A part of a figure whose DR is wanted."""

    figure: Figure
    part: Part
    damage_type: str
    """The type of damage, or empty for no type in particular."""


class DR(NamedTuple):
    """Damage resistance. Flexible armor lets blunt trauma through."""

    rigid: int
    flexible: int = 0


@dataclass(frozen=True, kw_only=True)
class Wounding:
    """How the damage that gets through DR becomes injury."""

    times: Fraction
    by_location: bool = False
    """Whether the hit location sets the multiplier, as the skull does."""
    cause: str = ""
    """What else sets the multiplier, such as "unliving"."""
    limit: int | None = None
    """The most injury that the hit can do."""
    limited_by: str = ""
    """What sets the limit, such as "a diffuse body"."""


class Prediction(NamedTuple):
    dr: int
    injury: int


class PossibleInjury(NamedTuple):
    """One way that a hit's own damage can come out."""

    injury: int
    penetrates: bool
    chance: Fraction


class Injury(NamedTuple):
    """HP that a figure has just lost."""

    victim: str
    amount: int
