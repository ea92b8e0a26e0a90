"""Who and what is in each hex, and putting figures there."""

from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.events import Placed
from passado.model.figure import Figure, Posture
from passado.model.state import State

TALL = (Terrain.WALL, Terrain.PILLAR, Terrain.TREE)
"""Nothing reaches through these."""
SOLID = (*TALL, Terrain.BARREL, Terrain.CRATE)
MAP_EDGE = "the edge of the map"
BAD_FOOTING = (Terrain.ROUGH, Terrain.MUD, Terrain.SHALLOWS, Terrain.DEEP_WATER)
SLOW = (*BAD_FOOTING, Terrain.STAIRS)


def passable(state: State, at: Hex) -> bool:
    return at in state.battlefield and state.battlefield.at(at) not in SOLID


def obstacle(state: State, at: Hex, mover: str | None = None) -> str | None:
    """The name of whatever stops a figure from standing in a hex. The fallen do not."""
    if at not in state.battlefield:
        return MAP_EDGE
    if (terrain := state.battlefield.at(at)) in SOLID:
        return f"a {terrain}"
    return next((f.name for f in state.figures_at(at) if f.id != mover and not f.out), None)


def nearest_free(state: State, at: Hex) -> Hex | None:
    taken = {there for figure in state.figures.values() for there in figure.hexes}
    around = sorted(at.within(6), key=at.distance)
    return next((there for there in around if there not in taken and passable(state, there)), None)


def place(
    game: Game,
    figure_id: str,
    at: Hex | None = None,
    facing: int | None = None,
    posture: Posture | None = None,
) -> None:
    """Changes any of a figure's hex, facing and posture, and finds room for it to lie."""
    figure = game[figure_id]
    moved = figure.but(
        hex=figure.hex if at is None else at,
        facing=figure.facing if facing is None else facing % 6,
        posture=posture or figure.posture,
    )
    sprawl = _sprawl(game.state, moved) if moved.posture.sprawled else None
    game.emit(
        Placed(
            figure=figure_id,
            hex=moved.hex,
            facing=moved.facing,
            posture=moved.posture,
            sprawl=sprawl,
        )
    )


def make_room(game: Game, figure_id: str) -> None:
    """Moves a figure that has come round from under anyone who is standing on it."""
    figure = game[figure_id]
    if not figure.out and any(obstacle(game.state, at, figure_id) for at in figure.hexes):
        crowded = obstacle(game.state, figure.hex, figure_id)
        place(game, figure_id, nearest_free(game.state, figure.hex) if crowded else None)


def _sprawl(state: State, figure: Figure) -> Hex | None:
    behind_first = (figure.hex.neighbor(figure.facing + turn) for turn in (3, 2, 4, 1, 5, 0))
    return next((at for at in behind_first if not obstacle(state, at, figure.id)), None)


def distance(one: Figure, other: Figure) -> int:
    return min(one.hex.distance(at) for at in other.hexes)
