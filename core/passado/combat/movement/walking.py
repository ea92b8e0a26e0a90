"""Walking: any stride over ground that the map allows."""

from passado.combat.movement.modes import Costs, MovementMode
from passado.combat.space.ledges import climb_cost
from passado.combat.space.occupancy import barrier
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Posture

_POSTURE_COST = {Posture.CROUCHING: 0.5, Posture.KNEELING: 2, Posture.CRAWLING: 2}


class Walking(MovementMode):
    def stride(self, at: Hex, to: Hex) -> Costs | None:
        mover, terrain = self.mover, self.field.at(to)
        if terrain is Terrain.DEEP_WATER or barrier(self.state, at, to):
            return None
        if mover.posture.lying:
            return mover.all_points, mover.all_points
        extra = _POSTURE_COST.get(mover.posture, 0) + climb_cost(self.field, at, to)
        return mover.ground_cost(terrain, 1) + extra, mover.ground_cost(terrain, 2) + extra
