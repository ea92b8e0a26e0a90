"""Where a party ends up, and which way it faces, when it walks between fights."""

from passado.combat.sequence.party import Party
from passado.combat.space.line_of_sight import clear
from passado.combat.space.occupancy import barrier, can_stand_in, nearest_free, occupant
from passado.geometry import Hex, direction_to
from passado.model.state import State

_MOST_SEARCHED = 1000
"""The most hexes searched for a way round a corner."""


def is_walking_on(state: State, *figure_ids: str) -> bool:
    """Returns whether some figures are all of the party, and no fight holds them to their turns."""
    party = Party.of(state)
    ours = all(party.has(state[key]) or not party.exists for key in figure_ids)
    return state.phase == "over" and ours


def closed_up(state: State, places: dict[str, Hex]) -> dict[str, Hex]:
    """Returns a party's places, with any that is blocked or walled off moved up to the first."""
    lead = next(iter(places.values()))
    if not can_stand_in(state.battlefield, lead):
        return places
    figures = {key: figure for key, figure in state.figures.items() if key not in places}
    others = state.but(figures=dict(figures))

    def fits(at: Hex) -> bool:
        free = can_stand_in(state.battlefield, at) and not occupant(others, at)
        return at == lead or (free and clear(others, lead, at))

    # Keyed by hex, so that a rider stays with its mount.
    instead = {at: at for at in places.values() if fits(at)}
    for key, at in sorted(places.items(), key=lambda pair: pair[1] not in instead):
        if at not in instead:
            instead[at] = nearest_free(state.but(figures=dict(figures)), lead) or at
        figures[key] = state[key].but(hex=instead[at], sprawl=None)
    return {key: instead[at] for key, at in places.items()}


def facing_after(state: State, start: Hex, end: Hex) -> int | None:
    """Returns the direction of the last straight part of a walk, or None for a single step."""
    if start.distance(end) <= 1:
        return None
    if not clear(state, start, end):
        start = next((at for at in _way(state, start, end) if clear(state, at, end)), start)
    return direction_to(start, end)


def _way(state: State, start: Hex, end: Hex) -> list[Hex]:
    """Returns the hexes of a shortest walk, but for its end. It is empty if none is found."""
    onward = {end: end}
    for at in (queue := [end]):
        if start in onward or len(queue) > _MOST_SEARCHED:
            break
        for to in at.neighbors():
            if to not in onward and barrier(state, at, to) is None:
                onward[to] = at
                queue.append(to)
    way = []
    while start in onward and start != end:
        way.append(start)
        start = onward[start]
    return way
