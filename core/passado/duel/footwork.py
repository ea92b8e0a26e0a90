"""Moving duelists over the map, on ground that they could really walk."""

from collections.abc import Callable

from passado.combat.movement.knockback import is_brink
from passado.combat.movement.modes import Costs, MovementMode, Mover
from passado.combat.planning.pathfinding import MoveCosts, Search, SearchStyle
from passado.combat.space.ledges import is_low_obstacle, wall_on
from passado.combat.space.occupancy import can_cross, can_stand_in, occupant, place
from passado.conditions.crippled import lame
from passado.duel.plans import duel_of
from passado.engine.game import Game
from passado.engine.rolls import seeded_faces
from passado.geometry import Hex, direction_to
from passado.model.state import State

FARTHEST = 30
"""The most hexes that a fighter will go to close with a foe, or can be led."""


def _taken(state: State, *movers: str) -> set[Hex]:
    others = (
        f for f in state.figures.values() if not (f.id in movers or f.rider in movers or f.out)
    )
    return {at for figure in others for at in figure.hexes}


def _can_step(state: State, at: Hex, to: Hex, taken: set[Hex]) -> bool:
    return to not in taken and can_cross(state, at, to)


def _steps(state: State, at: Hex, mover: str) -> list[Hex]:
    taken = _taken(state, mover)
    return [to for to in at.neighbors() if _can_step(state, at, to, taken)]


def way(state: State, wanted: Callable[[Hex], bool], mover: str, *giving_way: str) -> list[Hex]:
    """Returns the shortest path from the mover's hex to a wanted one, or [] if there is none."""
    start, taken = state[mover].hex, _taken(state, mover, *giving_way)

    class OnFoot(MovementMode):
        def stride(self, at: Hex, to: Hex) -> Costs | None:
            return (1, 1) if _can_step(state, at, to, taken) else None

    search = Search(MoveCosts(Mover(state), (OnFoot,)), (start, 0), SearchStyle.FREE, FARTHEST)
    end = next((pose for pose in search.poses() if wanted(pose[0])), None)
    return [start, *(stride.hex for stride in search.path_to(end))] if end else []


def engaged(state: State, at: Hex, other: Hex) -> bool:
    """Returns whether fighters in two hexes can cross swords, as they can up onto a table."""
    return at.distance(other) == 1 and (can_cross(state, at, other) or _is_below(state, at, other))


def _is_below(state: State, at: Hex, top: Hex) -> bool:
    field, direction = state.battlefield, direction_to(at, top)
    return not wall_on(field, at, direction) and is_low_obstacle(field, at, direction)


def move_by_stunt(game: Game, mover: str, to: Hex, foe: str) -> None:
    """Puts a fighter where its stunt ends, with its foes after it, unless none could follow."""
    state = game.state
    free = can_stand_in(state.battlefield, to) and not occupant(state, to, mover)
    if free and way(state, lambda at: engaged(state, at, to), foe, mover):
        place(game, mover, to)
        reengage(game, mover)


def edge_beside(state: State, figure_id: str) -> Hex | None:
    """Returns the lowest hex that a figure could fall into from where it stands, or None."""
    at = state[figure_id].hex
    drops = (at.neighbor(direction) for direction in range(6) if is_brink(state, at, direction))
    return min(drops, key=state.battlefield.surface, default=None)


def way_to_foe(state: State, mover: str, foe: str) -> list[Hex]:
    return way(state, lambda at: engaged(state, at, state[foe].hex), mover)


def reengage(game: Game, *anchors: str) -> None:
    """Moves duelists next to their foes and turns them. The `anchors` stay where they are."""
    duel, settled = duel_of(game.state), list(anchors)
    for anchor in settled:
        for foe in duel.foes_of(anchor):
            if foe not in settled:
                settled.append(foe)
                if len(trail := way_to_foe(game.state, foe, anchor)) > 1:
                    place(game, foe, trail[-1])
    for key in settled:
        if duel.pairs_of(key):
            facing = direction_to(game[key].hex, game[duel.quarry_of(key)].hex)
            if facing != game[key].facing:
                place(game, key, facing=facing)


def give_ground(game: Game, loser: str, winner: str, yards: int) -> int:
    """Drives a fighter back with the winner following, and returns the yards that it went."""
    rooted = any(lame(game[key]) or not game[key].posture.upright for key in (loser, winner))
    swerves = seeded_faces(game.state.seed, f"footwork/{game.state.round}/{loser}", 0, yards)
    if rooted:
        swerves = ()
    driven = 0
    for swerve in swerves:
        at, foe = game[loser].hex, game[winner].hex
        straight = direction_to(foe, at)
        wanted = [at.neighbor(straight + (swerve + turn) % 3 - 1) for turn in range(3)]
        to = next((to for to in wanted if to in _steps(game.state, at, loser)), None)
        if to is None:
            break
        place(game, loser, to)
        place(game, winner, at)
        driven += 1
    reengage(game, loser)
    return driven


def lead(game: Game, foe: str, to: Hex, leader: str) -> bool:
    """Moves a foe to a hex with its leader a pace behind. Returns whether there was a way."""
    trail = way(game.state, to.__eq__, foe, leader)
    if len(trail) > 1:
        place(game, leader, trail[-2])
        place(game, foe, to)
    reengage(game, foe)
    return bool(trail)


def beyond(state: State, mover: str, foe: str) -> Hex | None:
    """Returns a free hex on the far side of a foe, or None."""
    at, past = state[mover].hex, state[foe].hex
    free = [to for to in _steps(state, past, mover) if to.distance(at) > past.distance(at)]
    straight = past.neighbor(direction_to(at, past))
    return min(free, key=straight.distance, default=None)
