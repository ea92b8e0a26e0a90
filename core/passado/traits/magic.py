"""Magery, Power Investiture, Magic Resistance, Energy Reserve and Power Item.

`passado.magic` reads their levels. A sheet's spell skills already include the first two.
"""

import re

from passado.combat.base.hooks import ROLL_TARGET
from passado.combat.base.roll_types import Hazard, SuccessRoll
from passado.engine.game import Game
from passado.model.sheet import Sheet
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.registry import known_traits

_NOT_FOR_SPELLS = re.compile(r"(?i)psi|chi\b|super")


def _resists(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    return target.plus(trait.level, trait.name) if Hazard.MAGIC in roll.hazards else target


def _reserve_status(trait: Trait) -> Status:
    return Status.REMINDER if _NOT_FOR_SPELLS.match(trait.specialty) else Status.PLAYED


def level_of(sheet: Sheet, definition: TraitDef) -> int:
    """Returns a sheet's levels of one of these traits that count for spells."""
    own = (trait for trait in known_traits(sheet.traits) if trait.definition is definition)
    return sum(trait.level for trait in own if not _NOT_FOR_SPELLS.match(trait.specialty))


MAGERY = TraitDef(
    id="magery", name="Magery", also=("Magical Aptitude", "Ritual Magery"), leveled=True
)
POWER_INVESTITURE = TraitDef(
    id="power-investiture", name="Power Investiture", leveled=True, specialized=True
)
MAGIC_RESISTANCE = TraitDef(
    id="magic-resistance",
    name="Magic Resistance",
    leveled=True,
    understands="improved",
    hooks=(ROLL_TARGET.own(_resists),),
)
ENERGY_RESERVE = TraitDef(
    id="energy-reserve",
    name="Energy Reserve",
    leveled=True,
    specialized=True,
    status_of=_reserve_status,
)
POWER_ITEM = TraitDef(id="power-item", name="Power Item", also=("Powerstone",), leveled=True)

TRAITS = (MAGERY, POWER_INVESTITURE, MAGIC_RESISTANCE, ENERGY_RESERVE, POWER_ITEM)
