"""The table of spells whose effects Passado applies: `passado_assets/spells.toml`."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from passado.combat.base.roll_types import Hazard
from passado.dice import Dice
from passado.model.base import Frozen
from passado.model.lasting import AreaKind

Deed = Literal[
    "awaken", "cripple", "dispel", "drop", "frighten", "lend energy", "mental stun", "stun", "trip"
]
Grant = Literal[
    "charm",
    "flaming weapon",
    "flight",
    "haste",
    "invisibility",
    "itch",
    "missile shield",
    "poison immunity",
    "roots",
    "vitality",
]
Score = Literal["ST", "DX", "IQ", "move", "dodge", "db", "dr", "to_be_hit"]


class Harm(Frozen):
    """A spell's damage for each level. As an attack with no range, it is a jet."""

    dice: Annotated[Dice, BeforeValidator(Dice.parse)]
    type: str
    kinds: tuple[str, ...] = ()
    accuracy: int = 0
    range: tuple[int, int] | None = None
    explosive: bool = False
    shocks: bool = False
    """Whether it may stun, and meets only DR 1 from metal armor."""


class Brightness(Frozen):
    radius: int
    darkness: int
    """The darkness that is left where it shines."""


class Row(Frozen):
    """A spell's usual columns, and what it does."""

    spell_class: str = Field(default="Regular", alias="class")
    cost: str = ""
    most: int | None = None
    """The most energy, where the cost is only a rate."""
    upkeep: str = ""
    time: str = ""
    duration: str = ""
    resist: str = ""
    least_radius: int = 1
    discounted: bool = True
    """Whether high skill lowers its cost."""
    repeats: int = 0
    """The penalty for each earlier casting on the same subject that day."""
    helpful: bool = False
    passive: bool = False
    """Whether it works without being cast."""
    hazards: tuple[Hazard, ...] = ()
    felt: str = "under a spell"
    """What a subject who does not know the spell calls it."""

    reminder: str = ""
    """A sentence on any part of it that is not applied."""

    attack: Harm | None = None
    touch: Literal["limb", "head"] | None = None
    """Where a melee spell must strike."""
    stops: Literal["blows", "missiles", "anything"] | None = None
    escapes: int = 0
    """The yards that a blocking spell takes its caster."""

    ground: AreaKind | None = None
    """What it leaves over its area."""
    lights: tuple[Brightness, ...] = ()
    """The light that it makes at each level."""

    injury: Harm | None = None
    """Damage that no DR stops."""
    heals: int = 0
    """The HP for each level."""
    does: Deed | None = None
    """What happens at once."""
    affliction: str = ""
    each_level: dict[Score, int] = Field(default_factory=dict)
    """What it adds while it lasts."""
    grants: Grant | None = None
    """A rule that holds while it lasts."""


@cache
def rows() -> dict[str, Row]:
    """Returns the table, by each spell's `key_of`."""
    text = resources.files("passado_assets").joinpath("spells.toml").read_text("utf-8")
    return {key_of(name): Row.model_validate(row) for name, row in tomllib.loads(text).items()}


def key_of(name: str) -> str:
    """Returns a spell's name without its case or its brackets: "armor" for "Armor (Clerical)"."""
    return re.sub(r"\s*\(.*|/tl.*", "", name.casefold()).strip().replace("armour", "armor")
