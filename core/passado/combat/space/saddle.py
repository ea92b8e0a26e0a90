"""Parting a rider from a mount, with no rolls."""

from passado.combat.space.occupancy import hindrance, nearest_free, place
from passado.conditions.definition import end_effects
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import MOUNTED_ID, RIDDEN_ID, Figure
from passado.model.state import State

_NEAR_SIDE_FIRST = (4, 2, 5, 1, 3, 0)


def hex_beside(state: State, rider: Figure) -> Hex | None:
    """Returns a free hex beside the saddle, or None."""
    body = state.carrier(rider).hexes
    around = (rider.hex.neighbor(rider.facing + turn) for turn in _NEAR_SIDE_FIRST)
    free = (at for at in around if at not in body and not hindrance(state, rider.hex, at, rider.id))
    return next(free, None)


def unlink(game: Game, figure_id: str) -> None:
    """Ends a figure's record of its mount or its rider."""
    end_effects(game, figure_id, lambda effect: effect.kind in (MOUNTED_ID, RIDDEN_ID))


def part(game: Game, rider_id: str) -> None:
    """Takes a rider out of the saddle to a hex beside it, at the same altitude."""
    rider, state = game[rider_id], game.state
    to = hex_beside(state, rider) or nearest_free(state, rider.hex)
    unlink(game, rider_id)
    unlink(game, rider.mount or rider_id)
    place(game, rider_id, to)
