"""Walking: any stride over ground that the map allows."""

from functools import cached_property

from passado.combat.movement.modes import GOOD_GROUND, Costs, MovementMode
from passado.combat.space.ledges import climb_cost
from passado.combat.space.occupancy import SLOW, barrier
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Posture

_POSTURE_COST = {Posture.CROUCHING: 0.5, Posture.KNEELING: 2, Posture.CRAWLING: 2}


class Walking(MovementMode):
    @cached_property
    def _good_ground(self) -> set[Terrain]:
        game, figure = self.mover.game, self.mover.figure
        return set(GOOD_GROUND.all(game, figure)) if game and figure else set()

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
