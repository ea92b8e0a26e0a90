"""Being driven back across the map."""

from passado.combat.ground import hindrance, place
from passado.engine.game import Game
from passado.geometry import Hex, direction_to
from passado.wording import counted


def knock_back(game: Game, figure_id: str, origin: Hex, yards: int, working: str) -> str | None:
    """Moves a figure straight away from a hex, and gives the name of whatever stopped it short."""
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
    if stopped_by:
        text = f"{text}, into" if at != figure.hex else f"{figure.name} is knocked back into"
        text += f" {stopped_by}"
    game.note(f"{text}.", figure_id, working=working, kind="condition")
    return stopped_by
