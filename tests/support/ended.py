"""A fight that has just ended, with Ann and Cy of the Blue side, and Bob of the Red."""

from arena import SOUTH, Arena, fighter
from passado.combat.gm.overrides import SetPoints
from passado.combat.sequence.turns import EndFight


def ended(ann=None, *options, over=True, **points):
    arena = Arena(*options).add("Ann", ann or fighter("Broadsword"), (0, 0))
    arena.add("Cy", fighter(skills={"First Aid": 12}), (1, 0))
    arena.add("Bob", fighter(), (0, -4), SOUTH, "Red").start()
    if points:
        arena.do(SetPoints(figure="ann", **points))
    return arena.do(EndFight()) if over else arena
