"""A search that heads for a goal finds it at the cost that the whole search does."""

import random

import pytest

from arena import duel, fighter
from passado import Hex
from passado.combat.gm.setup import Paint
from passado.combat.planning.pathfinding import FigureMoveCosts, Goal, Search, SearchStyle
from passado.model.battlefield import Terrain

GROUND = Terrain.MUD, Terrain.DEEP_WATER, Terrain.TREE


@pytest.mark.parametrize("style", [SearchStyle.ANY, SearchStyle.CHARGING, SearchStyle.STEPPING])
@pytest.mark.parametrize("seed", range(4))
def test_it_costs_the_same(style, seed):
    rng, arena = random.Random(seed), duel(fighter(), fighter(), yards=9)
    for terrain in GROUND:
        arena.do(
            Paint(hexes=rng.sample(sorted({*Hex(0, 0).within(5)} - {(0, 0)}), 9), terrain=terrain)
        )
    goal, costs = Goal(Hex(rng.randint(-2, 2), -3), 1), FigureMoveCosts(arena.game, arena["ann"])

    def found(search):
        there = [pose for pose in search.poses(9) if pose[0].distance(goal.hex) <= goal.yards]
        paths = {pose: search.path_to(pose) for pose in there}
        stepping = style is SearchStyle.STEPPING
        return {p: len(way) if stepping else sum(s.cost for s in way) for p, way in paths.items()}

    whole = found(Search(costs, (Hex(0, 0), 0), style, 12))
    assert whole
    assert found(Search(costs, (Hex(0, 0), 0), style, 12, goal=goal)) == whole
