"""Knockback: being driven across the map, into whatever is there or over an edge."""

from typing import NamedTuple

from passado.combat.base.hooks import AREA_ENTERED
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for
from passado.combat.movement.falling import fall_to
from passado.combat.movement.flying import FLYING, can_fly_across
from passado.combat.movement.swimming import is_swimming, keep_afloat
from passado.combat.space.ledges import HIGHEST_STEP, wall_on
from passado.combat.space.occupancy import (
    MAP_EDGE,
    barrier,
    can_stand_in,
    hindrance,
    occupant,
    place,
)
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Replace
from passado.geometry import Hex, direction_to
from passado.model.figure import Figure, Posture
from passado.model.state import State
from passado.model.turn import Stride
from passado.wording import counted

HOLDS_FAST = Replace[tuple[str, int], bool](lambda knocked: knocked[0])
"""Runs before a figure is knocked back some yards, and returns True if it stays where it is."""


class Collision(NamedTuple):
    """What a figure was knocked into."""

    figure: str | None
    """The id of another figure, or None for something on the map."""


def knock_back(
    game: Game, figure_id: str, origin: Hex, yards: int, working: str
) -> Procedure[Collision | None]:
    """Moves a figure straight away from a hex, and returns what it runs into, if anything."""
    if (yield from HOLDS_FAST.run(game, (figure_id, yards))):
        return None
    figure, state = game[figure_id], game.state
    direction = direction_to(origin, figure.hex)
    at, stopped_by = figure.hex, None
    for _ in range(yards):
        if stopped_by := _in_the_way(state, figure, at, direction):
            break
        at = at.neighbor(direction)
    beyond = at.neighbor(direction)
    brink = stopped_by is not None and not figure.has(FLYING) and is_brink(state, at, direction)
    place(game, figure_id, at)
    text = _sentence(figure, at, stopped_by, brink=brink)
    game.note(text, figure_id, working=working, kind="condition")
    if at != figure.hex:
        yield from put_into_areas(game, figure_id)
    if brink:
        yield from go_over_edge(game, figure_id, beyond)
    elif is_swimming(game.state, game[figure_id]) and not is_swimming(state, figure):
        yield from keep_afloat(game, figure_id, by_choice=False)
    if brink or stopped_by in (None, MAP_EDGE):
        return None
    others = [] if barrier(state, at, beyond) else state.figures_at(beyond)
    struck = (f.id for f in others if figure_id not in (f.id, f.partner) and not f.out)
    return Collision(next(struck, None))


def put_into_areas(game: Game, figure_id: str) -> Procedure[None]:
    """Has any fire or grease act on a figure that has come into its hex out of turn."""
    figure = game[figure_id]
    stride = Stride(kind="back", hex=figure.hex, facing=figure.facing, cost=0)
    yield from AREA_ENTERED.run(game, (figure_id, (stride,)))


def _in_the_way(state: State, figure: Figure, at: Hex, direction: int) -> str | None:
    to = at.neighbor(direction)
    if figure.has(FLYING) and figure.altitude and can_fly_across(state.battlefield, at, direction):
        return occupant(state, to, figure.id)
    return hindrance(state, at, to, figure.id)


def _sentence(figure: Figure, at: Hex, stopped_by: str | None, *, brink: bool) -> str:
    moved = f" {counted(at.distance(figure.hex), 'yard')}" if at != figure.hex else ""
    if stopped_by == MAP_EDGE and not moved:
        return f"{figure.name} would be knocked back, but the map ends there."
    text = f"{figure.name} is knocked back{moved}"
    if brink:
        return f"{text} to the brink of {stopped_by}."
    if stopped_by == MAP_EDGE:
        return f"{text}, as far as the map goes."
    return f"{text}{',' if moved else ''} into {stopped_by}." if stopped_by else f"{text}."


def is_brink(state: State, at: Hex, direction: int) -> bool:
    """Returns whether there is an open drop on one side of a hex."""
    field, to = state.battlefield, at.neighbor(direction)
    open_side = can_stand_in(field, to) and not wall_on(field, at, direction)
    return open_side and field.surface(to) < field.surface(at) - HIGHEST_STEP


def go_over_edge(game: Game, figure_id: str, below: Hex) -> Procedure[bool]:
    """Sends a figure over an edge unless a DX roll catches it. Returns whether it fell."""
    figure = game[figure_id]
    if not figure.out:
        dexterity = against(game, "DX", Purpose.REACTION)
        roll = yield from roll_for(game, figure_id, "catch-edge", "to catch the edge", dexterity)
        result = (
            "catches the edge, and is left lying on it" if roll.success else "goes over the edge"
        )
        game.note(f"{figure.name} {result}.", figure_id, roll, kind="condition")
        if roll.success:
            place(
                game, figure_id, posture=figure.posture if figure.posture.lying else Posture.PRONE
            )
            return False
    yield from fall_to(game, figure_id, below)
    return True
