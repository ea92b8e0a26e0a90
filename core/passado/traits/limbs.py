"""Limbs that a human does not have, or has otherwise: Extra Arms, Long Arms and No Legs."""

import re
from dataclasses import replace

from passado.combat.base.attack_types import LEGS, Strike
from passado.combat.base.hooks import ANATOMY, ATTACK_TARGET, ROLL_TARGET, WEAPON_DAMAGE, Wielding
from passado.combat.base.injury_types import Anatomy
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.movement.flying import Flying
from passado.combat.movement.jumping import Jumping
from passado.combat.movement.modes import MOVEMENT_MODES, Costs, Modes
from passado.combat.movement.swimming import AT_HOME_IN_WATER, Swimming
from passado.combat.movement.walking import Walking
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.sheet import Damage, Sheet
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.registry import known_traits

_WAYS_TO_MOVE = "slithers|bounces|rolls|aerial|(semi.)?aquatic"
_ONLY_GRASPS = "foot manipulators"


def _arm_bonus(trait: Trait) -> int:
    """Returns the bonus to grappling. Feet that grasp are no more limbs than the usual two."""
    return 0 if _ONLY_GRASPS in trait.written.casefold() else 2 * trait.level


def _grabs(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    grapples = strike.technique and strike.technique.id == "grapple"
    return target.plus(_arm_bonus(trait) if grapples else 0, trait.name)


def _wrestles(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    wrestles = Purpose.HOLD in roll.purposes or Purpose.BREAK_FREE in roll.purposes
    return target.plus(_arm_bonus(trait) if wrestles else 0, trait.name)


def _length(trait: Trait) -> int:
    found = re.search(r"\d{1,2}", " ".join(trait.modifiers))
    return int(found[0]) if found else trait.level


def _swings_harder(trait: Trait, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    if not (wielding.mode.swung and wielding.mode.by_formula):
        return damage
    return damage.but(dice=damage.dice.plus(_length(trait) * damage.dice.count))


def _legless(trait: Trait, game: Game, figure: Figure, anatomy: Anatomy) -> Anatomy:
    # A body plan lists only what the body has, and may call a tail a leg.
    return anatomy if figure.sheet.plan else replace(anatomy, lacks=anatomy.lacks.union(LEGS))


_LONG_ARMS = TraitDef(
    id="long-arms",
    name="Long Arms",
    leveled=True,
    understands=r"(SM )?\+?\d{1,2}( SM)?$",
    hooks=(WEAPON_DAMAGE.own(_swings_harder),),
)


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

TRAITS = (
    TraitDef(
        id="extra-arms",
        name="Extra Arms",
        also=("Extra Arm",),
        leveled=True,
        understands=_ONLY_GRASPS,
        # A figure holds things in two hands, however many it has.
        status_of=lambda trait: Status.REMINDER if _arm_bonus(trait) else Status.NONE,
        hooks=(ATTACK_TARGET.own(_grabs), ROLL_TARGET.own(_wrestles)),
    ),
    _LONG_ARMS,
    _NO_LEGS,
    TraitDef(id="slithers", name="Slithers", includes=("No Legs (Slithers)",)),
)


def arm_size(sheet: Sheet) -> int:
    """Returns the Size Modifier that sets the reach of a sheet's arms."""
    if not sheet.traits:
        return sheet.size
    longer = (_length(t) for t in known_traits(sheet.traits) if t.definition is _LONG_ARMS)
    return sheet.size + sum(longer)
