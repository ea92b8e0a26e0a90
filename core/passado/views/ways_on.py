"""Where the party can go next, between fights."""

from passado.combat.sequence.joining import held_back
from passado.combat.sequence.party import Party
from passado.combat.space.occupancy import within_steps
from passado.geometry import Hex
from passado.model.state import State
from passado.model.walls import WallKind

_FARTHEST = 24
"""In yards. A view that took in more would be too small to play in."""


def ways_on(state: State) -> list[Hex]:
    """Returns the party's hexes, and those of the closed doors and foes that it can walk to.

    It is empty during a fight, and if there is no such door or foe nearby.
    """
    if state.phase != "over":
        return []
    party, field = Party.of(state), state.battlefield
    ours = [f.hex for f in state.figures.values() if party.has(f) and not f.out]
    walls = field.walls.values()
    doors = [Hex.at(*wall.a) for wall in walls if wall.kind is WallKind.DOOR and not wall.open]
    foes = {figure.hex for figure in held_back(state)}
    pairs = ((at.distance(goal), at) for at in ours for goal in (*doors, *foes))
    yards, start = min(pairs, default=(_FARTHEST, None))
    if start is None or yards > _FARTHEST:
        return []
    goals = []
    for at in within_steps(state, start, _FARTHEST):
        if at in foes:
            goals.append(at)
        for beyond, wall in zip(at.neighbors(), field.wall_index.around(at), strict=True):
            if wall and wall.kind is WallKind.DOOR:
                goals.append(beyond)
    return [*ours, *goals] if goals else []
