"""Running: a figure that ran forward this turn may sprint on its next."""

from typing import TypedDict

from passado.conditions.definition import Badge, ConditionDef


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
)
