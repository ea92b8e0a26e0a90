"""Who and what is in each hex, and putting figures there."""

from collections.abc import Mapping

from passado.combat.base.hooks import SURE_FOOTING
from passado.combat.body.holds import end_broken_holds, in_close_combat_or_hold
from passado.combat.space.ledges import is_ledge
from passado.combat.space.multi_hex import behind, lay_out, lying_in
from passado.conditions.close_combat import CLOSE, engaged
from passado.engine.game import Game
from passado.geometry import DIRECTIONS, Hex
from passado.model.battlefield import RAISED_OR_SUNK, STEPS, Battlefield, Terrain
from passado.model.events import Placed
from passado.model.figure import BODY, Figure, Posture
from passado.model.memo import for_recent
from passado.model.state import State

TALL = (Terrain.WALL, Terrain.ROCK, Terrain.PILLAR, Terrain.TREE)
"""The terrain that nothing reaches through."""
SOLID = (*TALL, *RAISED_OR_SUNK)
"""The terrain that nobody can walk into from level ground."""
PASSING_HEIGHT = 2
"""The yards of altitude by which one figure passes over another."""
MAP_EDGE = "the edge of the map"
LEDGE = "a ledge"
BAD_FOOTING = (
    Terrain.ROUGH,
    Terrain.MUD,
    Terrain.SAND,
    Terrain.SNOW,
    Terrain.ICE,
    Terrain.SHALLOWS,
    Terrain.DEEP_WATER,
)
SLOW = (*BAD_FOOTING, *STEPS)


def passable(state: State, at: Hex) -> bool:
    return at in state.battlefield and state.battlefield.at(at) not in SOLID


def can_stand_in(field: Battlefield, at: Hex) -> bool:
    """Returns whether a figure could be in a hex at all, as it can on a table or down a pit."""
    return at in field and field.at(at) not in TALL


def _is_level_with(field: Battlefield, a: Hex, b: Hex) -> bool:
    """Returns whether the top or bottom of some terrain in `b` is within a foot of that of `a`."""
    return field.at(b) in RAISED_OR_SUNK and abs(field.surface(a) - field.surface(b)) <= 1


def obstacle(state: State, at: Hex, mover: str | None = None) -> str | None:
    """Returns the name of what stops a figure from standing in a hex. The fallen do not."""
    if at not in state.battlefield:
        return MAP_EDGE
    field = state.battlefield
    if (terrain := field.at(at)) in SOLID and not (
        mover in state.figures and _is_level_with(field, state.figures[mover].hex, at)
    ):
        return terrain.a
    return occupant(state, at, mover)


def occupant(state: State, at: Hex, mover: str | None = None) -> str | None:
    """Returns the name of a figure that is standing in a hex, but for the mover and its partner."""
    for figure in state.figures_at(at):
        if figure.id != mover and not figure.out and (mover is None or figure.partner != mover):
            return figure.name
    return None


def clear_of(one: Figure, other: Figure) -> bool:
    """Returns whether one figure is so far above another that they can pass through one hex."""
    return abs(one.altitude - other.altitude) >= PASSING_HEIGHT


def on_bad_footing(game: Game, figure: Figure) -> bool:
    ground = game.state.battlefield.at(figure.hex)
    bad = ground in BAD_FOOTING and not figure.lift
    return bad and ground not in SURE_FOOTING.all(game, figure)


def no_room(state: State, at: Hex, mover: str) -> str | None:
    """Returns the name of what stops a move from ending in a hex, or None. A foe does not."""
    look = occupant if can_stand_in(state.battlefield, at) else obstacle
    blocker, side = look(state, at, mover), state[mover].side
    foes = (f for f in state.figures_at(at) if f.side != side and not f.out)
    if blocker and any(not clear_of(foe, state[mover]) for foe in foes):
        return None
    return blocker


def barrier(state: State, a: Hex, b: Hex) -> str | None:
    """Returns the name of whatever on the map stops a stride from a hex to its neighbor."""
    known = _barriers(state.battlefield)
    if a not in known:
        known[a] = {to: _barrier(state.battlefield, a, to) for to in a.neighbors()}
    return known[a][b]


@for_recent
def _barriers(field: Battlefield) -> dict[Hex, dict[Hex, str | None]]:
    """Returns the barriers that have been found on a map so far, around each hex."""
    return {}


def _barrier(field: Battlefield, a: Hex, b: Hex) -> str | None:
    if wall := field.wall_index.around(a)[DIRECTIONS.index((b.q - a.q, b.r - a.r))]:
        return f"a {wall.name}"
    if b not in field:
        return MAP_EDGE
    if (terrain := field.at(b)) in SOLID and not _is_level_with(field, a, b):
        return terrain.a
    uneven = field.elevation or field.at(a) in RAISED_OR_SUNK
    return LEDGE if uneven and is_ledge(field, a, b) else None


def can_cross(state: State, a: Hex, b: Hex) -> bool:
    """Returns whether the map allows going straight from one hex to another, whoever is there."""
    if a.distance(b) <= 1:
        return a == b or barrier(state, a, b) is None
    reached = {a}
    for pair in [*a.between(b), (b,)]:
        beside = ((at, to) for to in pair for at in reached if at.distance(to) == 1)
        reached = {to for at, to in beside if barrier(state, at, to) is None}
    return bool(reached)


def hindrance(state: State, a: Hex, b: Hex, mover: str | None = None) -> str | None:
    """Returns the name of whatever, or whoever, stops a stride from a hex to its neighbor."""
    return barrier(state, a, b) or obstacle(state, b, mover)


def within_steps(state: State, start: Hex, steps: int) -> list[Hex]:
    """Returns the hexes that the map lets a figure get to in so many strides, nearest first."""
    found = {start: 0}
    for at in (queue := [start]):
        if found[at] >= steps:
            continue
        for to in at.neighbors():
            if to not in found and can_cross(state, at, to):
                found[to] = found[at] + 1
                queue.append(to)
    return queue


def nearest_free(state: State, at: Hex) -> Hex | None:
    """Returns the nearest empty hex: one that can be walked to from `at`, if any is left."""
    taken = {there for figure in state.figures.values() for there in figure.hexes}
    if at not in taken and passable(state, at):
        return at
    field = state.battlefield
    # A crowd spreads through its own room and corridors before any of it goes past a wall.
    reached, ring = {at}, [at]
    while ring:
        steps = ((a, b) for a in ring for b in a.neighbors() if b not in reached)
        ring = list(dict.fromkeys(b for a, b in steps if barrier(state, a, b) is None))
        reached.update(ring)
        if free := [there for there in ring if there not in taken]:
            return min(free, key=lambda there: (at.distance(there), there))
    free = [there for there in field.hexes() if there not in taken and passable(state, there)]
    return min(free, key=at.distance, default=None)


def place(
    game: Game,
    figure_id: str,
    at: Hex | None = None,
    facing: int | None = None,
    posture: Posture | None = None,
    *,
    altitude: int | None = None,
) -> None:
    """Changes any of a figure's hex, facing, posture and altitude, and finds room for it to lie."""
    figure = game[figure_id]
    moved = figure.but(
        hex=figure.hex if at is None else at,
        facing=figure.facing if facing is None else facing % 6,
        posture=posture or figure.posture,
    )
    state, big = game.state, figure.sheet.hexes > 1

    def is_open(a: Hex, b: Hex) -> bool:
        return not hindrance(state, a, b, figure_id)

    # Turning on the spot does not shake off a foe who is on top of its body.
    beset = (big or figure.sprawl) and moved.hex == figure.hex and _has_foe_on_body(state, figure)
    sprawl = None
    if moved.posture.sprawled and not big:
        room = (to for to in behind(moved, moved.hex) if is_open(moved.hex, to))
        sprawl = figure.sprawl if beset else next(room, None)
    game.emit(
        Placed(
            figure=figure_id,
            hex=moved.hex,
            facing=moved.facing,
            posture=moved.posture,
            sprawl=sprawl,
            altitude=figure.altitude if altitude is None else altitude,
        )
    )
    if big:
        body = figure.hexes if beset else lay_out(figure, moved, is_open)
        game.add_effect(figure_id, lying_in(moved, body))
    if partner := state.figures.get(figure.partner or ""):
        if figure.mount:
            _bring_mount(game, game[figure_id], partner)
        elif game[figure_id].hexes != figure.hexes or altitude is not None:
            _put_with(game, partner, game[figure_id].saddle, game[figure_id])
    if big or partner or in_close_combat_or_hold(figure):
        end_broken_holds(game)


def _put_with(game: Game, figure: Figure, at: Hex, other: Figure) -> None:
    """Puts a figure in a hex, with the facing and the altitude of another."""
    facing, altitude = other.facing, other.altitude
    game.emit(
        Placed(figure=figure.id, hex=at, facing=facing, posture=figure.posture, altitude=altitude)
    )


def _bring_mount(game: Game, rider: Figure, mount: Figure) -> None:
    """Puts a mount under its rider, with its head in the hex ahead if there is room."""
    state, big = game.state, mount.sheet.hexes > 1

    def is_open(a: Hex, b: Hex) -> bool:
        aloft = rider.altitude >= PASSING_HEIGHT and can_stand_in(state.battlefield, b)
        return b == rider.hex or aloft or not hindrance(state, a, b, rider.id)

    ahead = rider.hex.neighbor(rider.facing)
    _put_with(game, mount, ahead if big and is_open(rider.hex, ahead) else rider.hex, rider)
    if big:
        moved = game[mount.id]
        game.add_effect(mount.id, lying_in(moved, lay_out(moved, moved, is_open)))


def carry(game: Game, places: Mapping[str, Hex]) -> None:
    """Puts several figures down at once, so that those who move together keep their holds."""
    for figure_id, at in places.items():
        figure = game[figure_id]
        if not in_close_combat_or_hold(figure):
            continue
        legs = figure.sprawl and Hex(
            figure.sprawl.q + at.q - figure.hex.q, figure.sprawl.r + at.r - figure.hex.r
        )
        game.emit(
            Placed(
                figure=figure_id,
                hex=at,
                sprawl=legs,
                facing=figure.facing,
                posture=figure.posture,
                altitude=figure.altitude,
            )
        )
        if close := CLOSE.of(figure):
            game.add_effect(figure_id, CLOSE.make(close | {"at": list(at)}))
    for figure_id, at in places.items():
        place(game, figure_id, at)


def _has_foe_on_body(state: State, figure: Figure) -> bool:
    if not (engaged(figure) if figure.sprawl else figure.has(BODY)):
        return False
    there = (other for at in figure.hexes[1:] for other in state.figures_at(at))
    others = [other for other in there if other.id != figure.id and not other.out]
    foes = all(other.side != figure.side and engaged(other) for other in others)
    return bool(others) and foes and body_fits(state, figure)


def body_fits(state: State, figure: Figure) -> bool:
    """Returns whether the map has room for the hexes that a figure lies in, with no wall through
    it.
    """
    hexes = figure.hexes
    return all(
        any(at.distance(to) == 1 and can_cross(state, at, to) for at in hexes[:index])
        for index, to in enumerate(hexes[1:], 1)
    )


def make_room(game: Game, figure_id: str) -> None:
    """Moves a figure that has recovered out from under anyone who is standing on it."""
    end_broken_holds(game)
    figure = game[figure_id]
    if figure.out or engaged(figure):
        return
    if any(obstacle(game.state, at, figure_id) for at in figure.hexes):
        crowded = obstacle(game.state, figure.hex, figure_id)
        place(game, figure_id, nearest_free(game.state, figure.hex) if crowded else None)
        end_broken_holds(game)


def distance(one: Figure, other: Figure) -> int:
    if other.sprawl is None and other.sheet.hexes == 1:
        return one.hex.distance(other.hex)
    return min(map(one.hex.distance, other.hexes))
