"""Horses and riders for the tests. Ann rides at (0, 10), facing north."""

from arena import SOUTH, Arena, fighter
from passado.combat.gm.setup import Reposition
from passado.importers.statblock import read_statblock


def horse(st=22, move=6, traits="Combat Reflexes"):
    return read_statblock(
        f"Horse\nST {st}; DX 9; IQ 3; HT 11.\nMove {move}; SM +1 (3 hexes).\n"
        f"Traits: Quadruped; Hooves; Domestic Animal; Enhanced Move 1 (Ground); {traits}."
    ).sheet


def rider(*gear, riding=12, **more):
    return fighter(*gear, skills={"Riding": riding}, **{"hp": 30, **more})


def paddock(ann=None, bob=None, *, mount=None, foe=(8, 0), mounted=True, arena=None):
    """Ann is about to act: in the saddle, or else 3 yards to the east of it."""
    arena = (arena or Arena()).add("Ann", ann or rider(), (3, 10))
    arena.add("Horse", mount or horse(), (0, 9))
    arena.add("Bob", bob or fighter("Broadsword"), foe, SOUTH, side="Red")
    if mounted:
        arena.do(Reposition(places={"ann": (0, 10)}))
    return arena.start()
