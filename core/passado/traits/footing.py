"""Terrain Adaptation and Sure-Footed: no penalty for one kind of bad ground."""

import re
from dataclasses import replace

from passado.combat.base.hooks import SURE_FOOTING
from passado.combat.movement.modes import GOOD_GROUND
from passado.model.battlefield import Terrain
from passado.traits.definition import Status, Trait, TraitDef

_GROUND = {
    r"uneven|rough|rock|rubble|mountain": Terrain.ROUGH,
    r"mud|swamp|marsh|bog": Terrain.MUD,
    r"water|swamp|marsh": Terrain.SHALLOWS,
    r"\bice|icy|slippery|arctic": Terrain.ICE,
    r"snow|arctic": Terrain.SNOW,
    r"sand|desert": Terrain.SAND,
}


def _terrains(trait: Trait, *_: object) -> list[Terrain]:
    return [kind for words, kind in _GROUND.items() if re.search(words, trait.specialty, re.I)]


_SURE_FOOTED = TraitDef(
    id="sure-footed",
    name="Sure-Footed",
    specialized=True,
    status_of=lambda trait: Status.PLAYED if _terrains(trait) else Status.REMINDER,
    hooks=(SURE_FOOTING.own(_terrains),),
)

TRAITS = (
    _SURE_FOOTED,
    replace(
        _SURE_FOOTED,
        id="terrain-adaptation",
        name="Terrain Adaptation",
        hooks=(SURE_FOOTING.own(_terrains), GOOD_GROUND.own(_terrains)),
    ),
)
