"""What the map draws and says of lasting areas and lights."""

from typing import NamedTuple

from passado.combat.space.lasting import areas_in
from passado.combat.space.lighting import darkness_at
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.lasting import OBSCURING, AreaKind, LastingArea, Light
from passado.model.state import State
from passado.wording import number

_COUNTED_DOWN = 99
"""The most seconds left that are written on an area."""


class ShownArea(NamedTuple):
    kind: AreaKind
    hexes: frozenset[Hex]
    penalty: int
    seconds: int | None
    """The seconds that are left, if they are few enough to show."""


def _seconds_left(state: State, area: LastingArea) -> int | None:
    return max(0, area.ends.second - state.round) if area.ends else None


def shown_areas(state: State) -> list[ShownArea]:
    """Returns the areas to draw, oldest first."""
    shown = []
    for area in areas_in(state).values():
        left = _seconds_left(state, area)
        seconds = None if left is None or left > _COUNTED_DOWN else left
        shown += [ShownArea(area.kind, area.hexes, area.penalty, seconds)] if area.hexes else []
    return shown


def _lights(state: State) -> list[Light]:
    laid = (thing for thing in state.lasting.values() if isinstance(thing, Light))
    return [*state.battlefield.lights.values(), *laid]


def shown_lights(state: State) -> list[tuple[Point, bool]]:
    """Returns where each light is, and whether a figure carries it."""
    return [
        (state[light.bearer].hex.center, True) if light.bearer else (light.at, False)
        for light in _lights(state)
        if light.bearer is None or light.bearer in state.figures
    ]


def lasting_words(state: State, at: Hex) -> list[str]:
    """Returns a tooltip's words for the darkness, lights and areas in a hex."""
    level, unlit = darkness_at(state, at), state.battlefield.darkness.get(at, 0)
    words = [f"darkness {number(-level)}"] if level else []
    words += [f"{number(-unlit)} without light"] if unlit > level else []
    for light in _lights(state):
        if at == (state[light.bearer].hex if light.bearer else Hex.at(*light.at)):
            words.append(f"{light.name}, {light.radius} yd")
    for area in areas_in(state).values():
        if at in area.hexes:
            penalty = f" {number(-area.penalty)}" if area.kind in OBSCURING else ""
            left = _seconds_left(state, area)
            words.append(f"{area.name}{penalty}" + ("" if left is None else f", {left} s left"))
    return words
