"""No Legs: bodies that slither, roll, swim or only fly."""

import re
from dataclasses import replace

from passado.combat.base.attack_types import LEGS
from passado.combat.base.hooks import ANATOMY
from passado.combat.base.injury_types import Anatomy
from passado.combat.movement.flying import Flying
from passado.combat.movement.jumping import Jumping
from passado.combat.movement.modes import MOVEMENT_MODES, Costs, Modes
from passado.combat.movement.swimming import AT_HOME_IN_WATER, Swimming
from passado.combat.movement.walking import Walking
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef

_WAYS_TO_MOVE = "slithers|bounces|rolls|aerial|(semi.)?aquatic"


def _legless(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    # A body plan lists only what the body has, and may call a tail a leg.
    return anatomy if figure.sheet.plan else replace(anatomy, lacks=anatomy.lacks.union(LEGS))


def _is(trait: Trait, kind: str) -> bool:
    return any(re.match(kind, each, re.IGNORECASE) for each in trait.modifiers)


class _SlowWalking(Walking):
    """Walking at a fifth of the usual speed."""

    def stride(self, at: Hex, to: Hex) -> Costs | None:
        costs = super().stride(at, to)
        return costs and (5 * costs[0], 5 * costs[1])


def _ways_to_move(trait: Trait, game: Game, figure: Figure, modes: Modes) -> Modes:
    if _is(trait, "aerial|aquatic"):
        return tuple(mode for mode in modes if mode in (Swimming, Flying))
    slow = _is(trait, "semi.aquatic")
    return tuple(_SlowWalking if slow and m is Walking else m for m in modes if m is not Jumping)


def _swims(trait: Trait, game: Game, figure: Figure, at_home: bool) -> bool:
    return at_home or _is(trait, "(semi.)?aquatic")


_NO_LEGS = TraitDef(
    id="no-legs",
    name="No Legs",
    understands=_WAYS_TO_MOVE,
    hooks=(ANATOMY.own(_legless), MOVEMENT_MODES.own(_ways_to_move), AT_HOME_IN_WATER.own(_swims)),
)

TRAITS = (_NO_LEGS, TraitDef(id="slithers", name="Slithers", includes=("No Legs (Slithers)",)))
