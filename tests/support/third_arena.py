"""The arena, in third edition."""

from functools import partial

import arena
from passado.catalog import edition
from passado.combat.gm.overrides import Hurt
from passado.dice import Dice
from passado.importers.statblock import read_statblock

duel = partial(arena.duel, edition=3)


def third(sheet):
    return edition(3).adopt(sheet)[0]


def block(text):
    return read_statblock(f"Fighter\n{text}").sheet


def struck(bob, *options, by=None, side=None, **attack):
    """Ann has hit Bob with a broadsword, from the front or else from one of his other sides."""
    fight = arena.Arena(*options, edition=3)
    fight.add("Ann", by or arena.fighter("Broadsword", skill=14), (0, 0))
    facing = {None: 3, "left": 5, "right": 1, "back": 0}[side]
    fight.add("Bob", bob, (0, -1), facing, side="Red")
    return fight.start().attack("bob", **{"attack": 7, **attack})


def hurt(fight, basic, kind, location="torso", **answers):
    return fight.do(
        Hurt(figure="bob", dice=Dice(0, basic), type=kind, location=location), **answers
    )
