"""Running: a figure that ran forward this turn may sprint on its next."""

from typing import TypedDict

from passado.conditions.definition import Badge, ConditionDef
from passado.model.effect import EffectType


class RunningData(TypedDict):
    seconds: int
    """How long it has been sprinting."""


RUNNING = ConditionDef(
    "running",
    RunningData,
    label="running",
    momentary=True,
    visible=True,
    badge=Badge("running", rank=81),
    bears_on_injury=False,
)


class Momentum(TypedDict):
    yards: int


MOMENTUM = EffectType("momentum", Momentum, informs_tactics=False, bears_on_injury=False)
"""Records the yards of a figure's last move, if that ended going forward."""
