import math
import random

import pytest

from passado import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.state import State
from passado.tactics.distances import MapDistances

COSTS = {Terrain.OPEN: 1, Terrain.MUD: 2, Terrain.DEEP_WATER: 5, Terrain.ROCK: math.inf}


def relaxed(ground, goal):
    """Bellman and Ford's way to the same distances."""
    costs = dict.fromkeys(ground, math.inf) | {goal: 0}
    for _ in ground:
        for at in ground.keys() - {goal}:
            beside = (costs.get(other, math.inf) for other in at.neighbors())
            costs[at] = min(beside) + COSTS[ground[at]]
    return costs


@pytest.mark.parametrize("seed", range(5))
def test_a_walk_is_the_cheapest_whatever_was_asked_before(seed):
    dice, goal = random.Random(seed), Hex(0, 0)
    hexes = list(Battlefield(columns=9, rows=9).hexes())
    ground = {at: dice.choices([*COSTS], (4, 2, 1, 4))[0] for at in hexes} | {goal: Terrain.OPEN}
    land = MapDistances(State(battlefield=Battlefield(columns=9, rows=9, terrain=ground)))
    dice.shuffle(hexes)
    assert {at: land.walk(at, goal) for at in hexes} == relaxed(ground, goal)
