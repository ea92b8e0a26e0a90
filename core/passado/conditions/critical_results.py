"""The lesser conditions that critical hits and misses leave."""

from typing import TypedDict

from passado.combat.base.hooks import ROLL_TARGET
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.modifiers import Modifiers, modify_roll
from passado.model.effect import NoData
from passado.model.figure import Figure
from passado.model.sheet import Weapon


class TornMuscle(TypedDict):
    weapon: str
    penalty: int


def torn_muscle(figure: Figure, weapon: Weapon) -> int:
    """Returns the penalty to a figure's skill with a weapon from a torn muscle."""
    torn = TORN.of(figure)
    return torn["penalty"] if torn and torn["weapon"] == weapon.id else 0


DAZED = ConditionDef(
    "dazed",
    NoData,
    label="dazed",
    momentary=True,
    prevents_acting=True,
    badge=Badge("helpless", rank=5),
)
"""A dazed figure must Do Nothing, but defends as usual."""
GUARD_DOWN = ConditionDef(
    "guard down",
    Modifiers,
    label="guard down",
    momentary=True,
    hooks=(ROLL_TARGET.own(modify_roll),),
)
"""Besides its penalty to defend, feints and evaluation count double against the figure."""
WINCING = ConditionDef(
    "wincing", Modifiers, label="wincing", momentary=True, hooks=(ROLL_TARGET.own(modify_roll),)
)
TORN = ConditionDef("torn muscle", TornMuscle, label="torn muscle", of_weapon=True)
DEAFENED = ConditionDef("deafened", NoData, label="deafened")
SCARRED = ConditionDef("scarred", NoData, label="scarred")
