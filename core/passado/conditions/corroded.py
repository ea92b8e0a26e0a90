"""Corroded armor: corrosion damage takes DR from the part that it hits, for good."""

from typing import TypedDict

from passado.combat.base.attack_types import Location
from passado.combat.base.hooks import DAMAGE_RESISTANCE
from passado.combat.base.injury_types import DR, Armored
from passado.conditions.definition import ConditionDef
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.effect import Effect


class Corrosion(TypedDict):
    part: str
    dr: int
    """The DR that is lost."""


def corrode(game: Game, figure_id: str, location: Location, dr: int) -> None:
    """Takes some DR from the armor on a location."""
    label = f"{location.name} armor corroded"
    effect = CORRODED.make({"part": location.part.value, "dr": dr}, label=label)
    game.add_effect(figure_id, effect, stack=True)


def _lessen(effect: Effect, game: Game, armored: Armored, dr: DR) -> DR:
    corrosion = CORRODED.read(effect)
    if corrosion["part"] != armored.part:
        return dr
    from_rigid = min(dr.rigid, corrosion["dr"])
    return DR(dr.rigid - from_rigid, max(0, dr.flexible - (corrosion["dr"] - from_rigid)))


CORRODED = ConditionDef("corroded", Corrosion, hooks=(DAMAGE_RESISTANCE.own(_lessen, Phase.BASE),))
