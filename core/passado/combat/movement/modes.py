"""What a movement mode is. Each gives the edges and costs that the one search goes over."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from passado.combat.space.occupancy import SLOW
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust, Offer
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure, Posture
from passado.model.state import State
from passado.records import record

Costs = tuple[float, float]
"""The cost of entering a hex forward, and of entering it any other way."""


def _usual_ground_cost(terrain: Terrain, cost: int) -> int:
    return cost + 1 if terrain in SLOW else cost


@record
class Mover:
    """Whoever is moving. The defaults are an ordinary person, for questions about a map alone."""

    state: State
    posture: Posture = Posture.STANDING
    all_points: int = 5
    """Its Move, which is the cost of anything that takes a whole turn."""
    ground_cost: Callable[[Terrain, int], int] = _usual_ground_cost
    game: Game | None = None
    figure: Figure | None = None


class Leap(NamedTuple):
    """An edge that takes a feat. It may end more than a hex away."""

    feat: str
    to: Hex
    cost: float


class MovementMode:
    """One way of moving, for one mover in one state."""

    insubstantial = False

    def __init__(self, mover: Mover) -> None:
        self.mover, self.state, self.field = mover, mover.state, mover.state.battlefield

    def stride(self, at: Hex, to: Hex) -> Costs | None:
        """Returns the costs of going to a neighbor with no risk, or None if it cannot be done."""
        return None

    def least_cost(self) -> float:
        """Returns the least that `stride` can cost."""
        return 1

    def around(self, at: Hex) -> Sequence[Costs | None]:
        """Returns `stride` to the neighbor in each direction."""
        return [self.stride(at, to) for to in at.neighbors()]

    def leaps(self, at: Hex, direction: int, run: int, *, careful: bool) -> Iterator[Leap]:
        """Yields the feats that start from a hex in a direction, after a run of some yards.

        With `careful`, a slow and sure way takes the place of a quick one.
        """
        yield from ()

    def stunts(self, at: Hex) -> Iterator[Leap]:
        """Yields the feats that start from a hex in any direction, and end the move."""
        yield from ()


@record(kw_only=True)
class Feat:
    """A stride that takes a roll or more than a turn, such as a jump or a climb.

    Each function is given the figure as it stands at the start, and the hex that it is bound for.
    """

    id: str
    """Stored as `Stride.feat`. It is also its name in the working of a move."""
    whole_turn: bool = False
    """It leaves no time for any other movement, or for an attack."""
    has_careful_way: bool = False
    stunt: bool = False
    """It is taken only when it is asked for, or when there is no other way."""
    attack: bool = False
    """It ends in a foe's hex, and is the turn's attack."""
    remark: Callable[[Game, Figure, Hex], str]
    """Says what is rolled, with its chance and what failure costs."""
    chance: Callable[[Game, Figure, Hex], float]
    """The chance of arriving this turn, upright and unhurt."""
    perform: Callable[[Game, str, Hex], Procedure[bool]]
    """Rolls, logs and moves the figure. Returns whether it can go on moving."""

    def __post_init__(self) -> None:
        if FEATS.setdefault(self.id, self) is not self:
            raise ValueError(f"Two feats have the id {self.id!r}.")


FEATS: dict[str, Feat] = {}

Modes = tuple[type[MovementMode], ...]
MOVEMENT_MODES = Adjust[Figure, Modes](lambda figure: figure)
"""The modes that a figure can use now. A trait such as Flight adds one, or takes one away."""
GOOD_GROUND = Offer[Figure, Terrain](lambda figure: figure)
"""The slow terrain that a figure crosses as if it were open ground."""


def passes_through_things(game: Game, figure: Figure) -> bool:
    """Returns whether neither walls nor other figures stop a figure."""
    return any(mode.insubstantial for mode in MOVEMENT_MODES.apply(game, figure, ()))
