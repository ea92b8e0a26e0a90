"""What a caster is told to cast, and a casting that has worked."""

from pydantic import Field

from passado.geometry import Hex
from passado.magic.columns import MOST_ENERGY
from passado.magic.energy import Source
from passado.magic.spellbook import Spell
from passado.model.base import Frozen
from passado.model.spell import OwnEffect
from passado.records import record


class Order(Frozen):
    spell: str
    subject: str | None = None
    """A figure's id. With neither this nor `at`, a helpful spell is cast on its caster."""
    at: Hex | None = None
    """The middle of an area, or the hex of a subject that is no figure."""
    energy: int | None = Field(default=None, ge=0, le=MOST_ENERGY)
    """The points before size and skill change them. For an area they set its radius."""
    pay_from: Source | None = None
    """The source to draw on first."""
    hp: int = Field(default=0, ge=0, le=MOST_ENERGY)
    """How much of the cost to pay in HP."""
    modifier: int = 0
    staff: bool | None = None
    """Whether a melee spell charges a staff, and not a hand. By default it does if one is held."""
    effect: OwnEffect | None = None
    """What it does, for a spell that Passado has no rule for."""


@record(kw_only=True)
class Success:
    """A spell that has been cast, as it reaches its subjects."""

    id: str
    caster: str
    spell: Spell
    energy: int
    skill: int
    """The effective skill, before the Rule of 16."""
    roll: int
    """The total that the caster rolled."""
    critical: bool = False
    upkeep: int | None = None
    effect: OwnEffect | None = None
    reversed: bool = False

    @property
    def level(self) -> int:
        return self.spell.level(self.energy)
