"""Who and what is in each hex, and putting figures there."""

from passado.combat.footholds import is_ledge
from passado.engine.game import Game
from passado.geometry import DIRECTIONS, Hex
from passado.model.battlefield import Terrain
from passado.model.events import Placed
from passado.model.figure import Figure, Posture
from passado.model.state import State

TALL = (Terrain.WALL, Terrain.ROCK, Terrain.PILLAR, Terrain.TREE)
"""Nothing reaches through these."""
SOLID = (*TALL, Terrain.BARREL, Terrain.CRATE, Terrain.TABLE, Terrain.BOULDER, Terrain.PIT)
"""Nobody can stand in these."""
MAP_EDGE = "the edge of the map"
LEDGE = "a ledge"
BAD_FOOTING = (Terrain.ROUGH, Terrain.MUD, Terrain.SHALLOWS, Terrain.DEEP_WATER)
SLOW = (*BAD_FOOTING, Terrain.STAIRS)


def passable(state: State, at: Hex) -> bool:
    return at in state.battlefield and state.battlefield.at(at) not in SOLID


def obstacle(state: State, at: Hex, mover: str | None = None) -> str | None:
    """The name of whatever stops a figure from standing in a hex. The fallen do not."""
    if at not in state.battlefield:
        return MAP_EDGE
    if (terrain := state.battlefield.at(at)) in SOLID:
        return terrain.a
    return next((f.name for f in state.figures_at(at) if f.id != mover and not f.out), None)


def barrier(state: State, a: Hex, b: Hex) -> str | None:
    """The name of whatever on the map stops a stride from a hex to its neighbor."""
    field = state.battlefield
    if wall := field.wall_index.around(a)[DIRECTIONS.index((b.q - a.q, b.r - a.r))]:
        return f"a {wall.name}"
    if b not in field:
        return MAP_EDGE
    if (terrain := field.at(b)) in SOLID:
        return terrain.a
    return LEDGE if field.elevation and is_ledge(field, a, b) else None


def can_cross(state: State, a: Hex, b: Hex) -> bool:
    """Whether the map allows going straight from one hex to another, whoever is there."""
    if a.distance(b) <= 1:
        return a == b or barrier(state, a, b) is None
    reached = {a}
    for pair in [*a.between(b), (b,)]:
        beside = ((at, to) for to in pair for at in reached if at.distance(to) == 1)
        reached = {to for at, to in beside if barrier(state, at, to) is None}
    return bool(reached)


def hindrance(state: State, a: Hex, b: Hex, mover: str | None = None) -> str | None:
    """The name of whatever, or whoever, stops a stride from a hex to its neighbor."""
    return barrier(state, a, b) or obstacle(state, b, mover)


def within_steps(state: State, start: Hex, steps: int) -> list[Hex]:
    """The hexes that the map lets a figure get to in so many strides, nearest first."""
    found = {start: 0}
    for at in (queue := [start]):
        for to in at.neighbors() if found[at] < steps else ():
            if to not in found and can_cross(state, at, to):
                found[to] = found[at] + 1
                queue.append(to)
    return queue


def nearest_free(state: State, at: Hex) -> Hex | None:
    """On the same side of any wall, if there is room there."""
    taken = {there for figure in state.figures.values() for there in figure.hexes}
    if at not in taken and passable(state, at):
        return at
    walkable = set(within_steps(state, at, 6))
    around = sorted(at.within(6), key=lambda there: (there not in walkable, at.distance(there)))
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
    return next(
        (at for at in behind_first if not hindrance(state, figure.hex, at, figure.id)), None
    )


def distance(one: Figure, other: Figure) -> int:
    return min(one.hex.distance(at) for at in other.hexes)
