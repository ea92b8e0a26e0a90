"""Small maps for the tests of movement. Ann starts at (0, 0), and north is (0, -1)."""

from arena import SOUTH, Arena, fighter
from passado import Hex
from passado.combat.gm.edit_map import SetElevation
from passado.combat.gm.setup import Paint
from passado.model.route import Gait
from passado.views.moving import Moves


def band(*rows):
    """Returns the hexes of some rows that cross the whole map, so that there is no way round."""
    return [Hex(q, r) for q in range(-20, 21) for r in rows if abs(r + q // 2) <= 15]


def course(sheet=None, *, edition=4, feet=None, **terrain):
    """Keywords are terrain with its hexes. `feet` maps a height to its hexes."""
    arena = Arena(edition=edition)
    for name, hexes in terrain.items():
        arena.do(Paint(hexes=hexes, terrain=name.replace("_", " ")))
    for height, hexes in (feet or {}).items():
        arena.do(SetElevation(hexes=hexes, feet=height))
    arena.add("Ann", sheet or fighter(), (0, 0))
    return arena.add("Bob", fighter("Broadsword"), (0, 8), SOUTH, side="Red").start()


def route(arena, to, gait=Gait.CHEAPEST):
    return Moves(arena.game).route([Hex(*to)], gait, None)
