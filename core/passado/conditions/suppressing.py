"""Suppressing: a figure fires into some zones until its next turn, at whoever enters them."""

from collections.abc import Iterator
from typing import TypedDict

from passado.conditions.definition import Badge, ConditionDef
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.state import State


class Zone(TypedDict):
    hexes: list[list[int]]
    """The zone, and the lane to it."""
    shots: int
    hits_left: int


class Suppression(TypedDict):
    weapon: str
    mode: int
    zones: list[Zone]
    hexes: list[list[int]]
    """The hexes of all its zones, which anyone who sees the shooter can tell."""
    attacked: list[str]
    """The ids of the figures that it has already attacked."""


SUPPRESSING = ConditionDef(
    "suppressing",
    Suppression,
    label="suppressing",
    momentary=True,
    of_weapon=True,
    visible=True,
    public_data=("hexes",),
    badge=Badge("aiming", rank=70),
)


def swept_hexes(figure: Figure) -> list[Hex]:
    fire = SUPPRESSING.of(figure)
    return [Hex(*at) for at in fire["hexes"]] if fire else []


def suppressors_of(state: State, mover: Figure) -> Iterator[Figure]:
    """Yields the figures whose fire covers a mover's hex, and has not yet attacked it."""
    for figure in state.having(SUPPRESSING):
        fire = SUPPRESSING.of(figure) if figure.id != mover.id else None
        if fire and list(mover.hex) in fire["hexes"] and mover.id not in fire["attacked"]:
            yield figure


def is_under_fire(state: State, mover: Figure) -> bool:
    return next(suppressors_of(state, mover), None) is not None
