"""Walking: any stride over ground that the map allows."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from passado.combat.movement.modes import GOOD_GROUND, Costs, MovementMode
from passado.combat.space.ledges import climb_cost
from passado.combat.space.occupancy import SLOW, barrier
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.figure import Posture
from passado.model.memo import for_recent

_POSTURE_COST = {Posture.CROUCHING: 0.5, Posture.KNEELING: 2, Posture.CRAWLING: 2}


_Around = dict[Hex, Sequence[Costs | None]]


@for_recent
def _walks(field: Battlefield) -> defaultdict[object, _Around]:
    """Returns the costs that have been found on a map so far, for each kind of walker."""
    return defaultdict(dict)


class Walking(MovementMode):
    @cached_property
    def _good_ground(self) -> frozenset[Terrain]:
        game, figure = self.mover.game, self.mover.figure
        return frozenset(GOOD_GROUND.all(game, figure) if game and figure else ())

    @cached_property
    def _known(self) -> _Around:
        mover = self.mover
        points = mover.all_points if mover.posture.lying else None
        walker = type(self), mover.posture, points, mover.ground_cost, self._good_ground
        return _walks(self.field)[walker]

    def around(self, at: Hex) -> Sequence[Costs | None]:
        if at not in self._known:
            self._known[at] = super().around(at)
        return self._known[at]

    def stride(self, at: Hex, to: Hex) -> Costs | None:
        mover, terrain = self.mover, self.field.at(to)
        if terrain is Terrain.DEEP_WATER or barrier(self.state, at, to):
            return None
        if mover.posture.lying:
            return mover.all_points, mover.all_points
        if terrain in SLOW and terrain in self._good_ground:
            terrain = Terrain.OPEN
        extra = _POSTURE_COST.get(mover.posture, 0) + climb_cost(self.field, at, to)
        return mover.ground_cost(terrain, 1) + extra, mover.ground_cost(terrain, 2) + extra
