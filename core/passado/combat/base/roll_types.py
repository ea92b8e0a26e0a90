"""What a success roll is against and what it is for, by which its modifiers find it."""

from enum import StrEnum
from typing import Literal

from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.records import record

Attribute = Literal["ST", "DX", "IQ", "HT", "Will", "Per"]


class Purpose(StrEnum):
    """What a roll is for. A roll may have several purposes, or none."""

    ATTACK = "attack"
    """An attack or a feint."""
    DEFENSE = "defense"
    """An active defense."""
    REACTION = "reaction"
    """Resisting or avoiding something, which shock does not hinder."""
    LONG_TASK = "long task"
    """A task that takes longer than shock lasts."""
    CALLED = "called"
    """A roll that the GM called for."""
    KNOCKDOWN = "knockdown"
    CONSCIOUSNESS = "consciousness"
    DEATH = "death"
    STUN_RECOVERY = "stun recovery"
    FAST_DRAW = "fast-draw"
    FRIGHT = "fright"
    BREAK_FREE = "break free"
    HOLD = "hold"
    """Pinning a foe, or keeping one from breaking free."""
    GRIP = "grip"
    """Keeping hold of a weapon or a foe."""
    GRAPPLING = "grappling"
    BALANCE = "balance"
    """Keeping one's feet."""


class Hazard(StrEnum):
    """What a figure resists, or how it reaches the figure. One attack may be several of these."""

    METABOLIC = "metabolic"
    """Anything that only a living body suffers."""
    POISON = "poison"
    DISEASE = "disease"
    RESPIRATORY = "respiratory"
    CONTACT = "contact"
    """It acts through the skin."""
    BLOOD = "blood"
    """It acts through the blood."""
    PARALYSIS = "paralysis"
    SLEEP = "sleep"
    ELECTRICITY = "electricity"
    MIND_CONTROL = "mind control"
    MAGIC = "magic"
    FEAR = "fear"


@record(kw_only=True)
class SuccessRoll:
    """A roll that a figure is about to make against one of its own scores."""

    figure: Figure
    attribute: Attribute | None
    """What it is against, or what its skill is based on. None for an active defense."""
    skill: str
    """The skill's name, or empty if the roll is against the attribute itself."""
    purposes: tuple[Purpose, ...]
    weapon: Weapon | None
    """What the skill is used with, if anything."""
    hazards: tuple[Hazard, ...] = ()
    """What it is a roll to resist, if anything."""

    @property
    def uses_dx_or_iq(self) -> bool:
        """Returns whether it is against DX, IQ or Per, or any skill but one based on ST or HT."""
        return self.attribute in ("DX", "IQ", "Per") or (
            self.attribute == "Will" and bool(self.skill)
        )
