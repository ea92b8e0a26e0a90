"""Terrain Adaptation and Sure-Footed."""

import pytest

from arena import duel, fighter
from passado import Hex
from passado.combat.gm.setup import Paint
from terrain import band, course, route


@pytest.mark.plays("terrain-adaptation", "sure-footed")
@pytest.mark.parametrize(
    ("trait", "ground", "skill"),
    [
        ("Terrain Adaptation (Ice)", "ice", 14),
        ("Terrain Adaptation (Ice)", "snow", 12),
        ("Sure-Footed (Uneven)", "rough ground", 14),
    ],
)
def test_there_is_no_penalty_on_its_own_ground(trait, ground, skill):
    arena = duel(fighter("Broadsword", skill=14, traits=[trait]), fighter())
    arena.do(Paint(hexes=[Hex(0, 0)], terrain=ground))
    assert arena.attack("bob").target == skill


@pytest.mark.parametrize(("trait", "points"), [("Terrain Adaptation", 2), ("Sure-Footed", 4)])
def test_only_terrain_adaptation_keeps_its_move(trait, points):
    arena = course(fighter(traits=[f"{trait} (Sand)"]), sand=band(-1, -2))
    assert route(arena, (0, -2)).costs[-1] == points
