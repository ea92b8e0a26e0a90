"""What a body and its armor make of a hit. Traits and conditions change these through hooks."""

from fractions import Fraction
from typing import Literal, NamedTuple

from passado.engine.rolls import Checked
from passado.model.figure import Figure
from passado.model.sheet import Damage, Part
from passado.records import record

PIERCING = ("pi-", "pi", "pi+", "pi++", "imp")
"""The types of damage that go in deep, and so can be aimed at the eyes and vitals."""


@record(kw_only=True)
class Anatomy:
    """The weak points that a body has."""

    name: str = "living"
    brain: bool = True
    """Whether it has a brain, and a skull over it."""
    vitals: bool = True
    uniform: bool = False
    """Whether it is the same all through, so that no location multiplies a wound."""
    lacks: frozenset[Part] = frozenset()
    """The hit locations that it does not have."""
    limbs: bool = True
    """Whether its limbs and eyes can be crippled."""
    breathes: bool = True
    bleeds: bool = True
    brittle: bool = False
    """Whether a crippled part breaks off."""
    faints: bool = True
    """Whether wounds can stun it or knock it out."""

    def is_tender(self, part: Part) -> bool:
        """Returns whether a blow to a part has that part's effects on shock and knockdown."""
        if part in (Part.SKULL, Part.FACE, Part.EYE):
            return self.brain
        return self.vitals if part in (Part.VITALS, Part.GROIN) else not self.uniform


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


@record(kw_only=True)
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
    vulnerability: int = 1
    """A further multiplier, for damage to which the victim is vulnerable."""
    vulnerable_to: str = ""
    reduction: int = 1
    """What the injury is then divided by, rounding up."""


class Dying(NamedTuple):
    """A figure that has just been wounded, and by what."""

    figure: Figure
    injury: int
    damage: Damage | None
    """None for injury that came from no hit."""


@record(kw_only=True)
class Mortality:
    """When a wound kills."""

    rolls: bool = True
    """Whether the figure rolls against death below −HP."""
    killed_at: int | None = 5
    """It dies with no roll at this multiple of −HP, if at any."""
    cause: str = ""
    """The trait that sets `killed_at`."""
    returns: bool = False
    """Whether it comes back to life after the fight."""
    lingers: bool = True
    """Whether a narrowly failed roll against death can be a mortal wound."""


class WoundRoll(NamedTuple):
    """A roll that a wound has forced: against death, or against knockdown by a major wound."""

    figure: str
    against: Literal["death", "knockdown"]
    roll: Checked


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
