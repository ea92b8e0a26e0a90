"""Knockback: being driven back across the map."""

from passado.combat.space.occupancy import LEDGE, MAP_EDGE, barrier, hindrance, place
from passado.dice import MOST_DICE, Dice
from passado.engine.game import Game
from passado.geometry import Hex, direction_to
from passado.model.battlefield import Terrain
from passado.model.state import State
from passado.wording import counted


def collision_dice(hp: int, speed: int) -> Dice:
    hundredths = hp * speed
    if hundredths < 100:
        return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
    return Dice(min((hundredths + 50) // 100, MOST_DICE))


def knock_back(game: Game, figure_id: str, origin: Hex, yards: int, working: str) -> str | None:
    """Moves a figure straight away from a hex, and returns the name of what it hits, or None.

    It stops at the brink of a pit or a drop, since whether it goes over is the GM's to say.
    """
    figure = game[figure_id]
    direction = direction_to(origin, figure.hex)
    at, stopped_by = figure.hex, None
    for _ in range(yards):
        if stopped_by := hindrance(game.state, at, at.neighbor(direction), figure_id):
            break
        at = at.neighbor(direction)
    place(game, figure_id, at)
    moved = counted(at.distance(figure.hex), "yard")
    text = f"{figure.name} is knocked back {moved}"
    if stopped_by and _is_brink(game.state, at, at.neighbor(direction)):
        text = text if at != figure.hex else f"{figure.name} is knocked back"
        text, stopped_by = f"{text} to the brink of {stopped_by}", None
    elif stopped_by == MAP_EDGE:
        text = f"{text}, as far as the map goes"
        if at == figure.hex:
            text = f"{figure.name} would be knocked back, but the map ends there"
    elif stopped_by:
        text = f"{text}, into" if at != figure.hex else f"{figure.name} is knocked back into"
        text += f" {stopped_by}"
    game.note(f"{text}.", figure_id, working=working, kind="condition")
    return stopped_by


def _is_brink(state: State, at: Hex, to: Hex) -> bool:
    field = state.battlefield
    if to not in field or field.wall_index.around(at)[at.neighbors().index(to)]:
        return False
    drops = field.height(to) < field.height(at) and barrier(state, at, to) == LEDGE
    return drops or field.at(to) is Terrain.PIT
