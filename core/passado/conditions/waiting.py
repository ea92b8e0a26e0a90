"""Waiting: a figure holds a maneuver until its trigger, its next turn, a stun or a pin."""

from typing import TypedDict

from passado.conditions.definition import Badge, ConditionDef


class Wait(TypedDict):
    trigger: str
    """One of "hexes", "sight", "reach", "ally:" with an id, or one for the GM to judge."""
    words: str
    """The trigger, as it is shown."""
    hexes: list[list[int]]
    maneuver: str
    extras: list[str]
    moved: bool


WAITING = ConditionDef(
    "waiting",
    Wait,
    label="waiting",
    momentary=True,
    visible=True,
    known_to_foes=False,
    badge=Badge("waiting", rank=71),
    bears_on_injury=False,
)
