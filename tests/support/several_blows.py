"""Helpers for turns in which Ann attacks more than once."""

import pytest

from arena import duel, fighter
from passado import Refused
from passado.combat.gm.overrides import Equip

SWORD = fighter("Broadsword", skill=14)
MASTER = fighter("Broadsword", "Shortsword", skill=20)
RAPID, DUAL = "rapid-strike", "dual-weapon-attack"
FLURRY, MIGHTY = "flurry-of-blows", "mighty-blows"


def two_swords(*options, **rules):
    arena = duel(MASTER, SWORD, *options, **rules).add("Cy", SWORD, (1, -1), 4, "Red")
    return arena.do(Equip(figure="ann", weapon="shortsword", place="off"))


def blow(arena, foe, *options, level=1, **attack):
    chosen = dict.fromkeys(options, 1) | ({DUAL: level} if DUAL in options else {})
    return arena.attack(foe, options=chosen, attack=8, defense=("dodge", 6), **attack)


def spent(arena):
    with pytest.raises(Refused, match="no attack left"):
        arena.attack("bob")
    return arena.targets("attack")
