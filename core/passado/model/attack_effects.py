"""The parts of an attack that go beyond a plain blow or shot."""

from typing import Literal

from pydantic import Field

from passado.dice import Dice
from passado.model.base import Frozen

MINUTE = 60
STUN = "stun"
"""The kind of affliction that stuns until a roll is made."""

Resisting = Literal["HT", "Will", "ST", "DX", "IQ", "Per"]
Agent = Literal["", "blood", "contact", "respiratory", "sight", "hearing", "smell"]
Delivery = Literal["direct", "linked", "follow-up", "side effect"]


class Symptom(Frozen):
    """What a victim suffers while over `share` ÷ `parts` of its HP is lost to one attack."""

    share: int = Field(ge=1)
    parts: int = Field(ge=1)
    kinds: tuple[str, ...] = ()
    penalties: tuple[tuple[str, int], ...] = ()

    @property
    def fraction(self) -> str:
        return f"{self.share}/{self.parts}"


class Dose(Frozen):
    """How some harm gets in, how it is resisted, and when it works."""

    agent: Agent = ""
    """The way in that it needs, in place of getting through DR."""
    resisted_by: Resisting | None = None
    modifier: int = 0
    on_success: Dice | Literal["none", "half"] = "none"
    """The damage that is left when the roll is made."""
    onset: int = Field(default=0, ge=0)
    """The seconds before it first works."""
    cycles: int = Field(default=1, ge=1)
    """How many times it works in all."""
    interval: int = Field(default=1, ge=1)
    """The seconds between cycles."""
    seeps: bool = False
    """Whether DR only delays it, by a second for each point."""
    symptom: Symptom | None = None
    victims: str = ""
    """The sheet's words for whom it works on, which the GM is asked about."""


class Affliction(Frozen):
    """What becomes of a victim who fails to resist."""

    kinds: tuple[str, ...] = ()
    """Each is `STUN` or a kind of `conditions.afflictions`."""
    penalties: tuple[tuple[str, int], ...] = ()
    """Attributes, each with its penalty."""
    seconds: int | None = None
    """How long it lasts, if that does not depend on the roll."""
    unit: int = MINUTE
    """The seconds for each point of the margin, or of 20 − HT for a side effect."""
    divisor: float | None = 1
    """What divides the DR that is added to the roll. None if DR is no help."""
    recovery: int | None = None
    """The modifier to recover from its stun, if that is not the one to resist it."""

    @property
    def lasts_by_margin(self) -> bool:
        return self.seconds is None and bool(self.penalties or {*self.kinds} - {STUN})


class Binding(Frozen):
    st: int = Field(ge=1)
    dr: int = 0
    layers: bool = True
    """Whether each further hit adds 1 to its ST."""
    breakable: bool = True


class Drain(Frozen):
    """The HP that a Leech or a vampire's bite takes in a second."""

    hp: int = Field(default=1, ge=1)
    heals_per: int = Field(default=3, ge=1)
    """The HP that it must take to regain 1."""
    heals_fp: bool = False
    """Whether it regains FP once its HP are full."""
    needs_hold: bool = True
    """Whether the victim must be held or helpless."""


class Spread(Frozen):
    """The ground that an attack covers."""

    shape: Literal["cone", "area", "emanation"]
    yards: int = Field(ge=1)
    """A cone's width at its greatest range, or else a radius that counts the middle hex as 1."""
    selective: bool = False
    """Whether it spares the attacker's side."""
    persistent: bool = False
    """Whether it stays for some seconds, and strikes whoever enters or stays."""


class Residue(Frozen):
    """What a flask leaves on the ground where it breaks."""

    kind: Literal["fire", "smoke"]
    radius: int = Field(ge=1)
    seconds: int = Field(ge=1)


class Limits(Frozen):
    """What each use of an attack costs. 0 means no such limit."""

    uses: int = 0
    """The uses in a day."""
    recharge: int = 0
    """The seconds that must pass between uses."""
    fp: int = 0
    readies: int = 0
    """The Ready maneuvers that must come first."""
    only: str = ""
    """The sheet's words for a circumstance that it needs, which is a switch in the dock."""
