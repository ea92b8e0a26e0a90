"""Heroic Archer and Gunslinger: Acc without Aim, and no penalty on the run or in close combat."""

import math
from collections.abc import Iterator

from passado.combat.attacks.ranged_modifiers import BULK, aim_for_shot, distance_to, shots_fired
from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import (
    MASTERY,
    QUICK_LOADS,
    SHOOTS_IN_CLOSE,
    SHOT_TARGET,
    QuickLoad,
    Wielding,
)
from passado.combat.base.maneuver import Pace
from passado.combat.base.success_rolls import roll_target
from passado.engine.game import Game
from passado.engine.ruleset import Phase
from passado.model.sheet import Mode
from passado.model.target import Target
from passado.traits.definition import Trait, TraitDef

_QUICK_READY = "quick-ready"
_LONGEST_AIM = 2
_STEADY_BURST = 3
"""The most shots at which a one-handed gun gives all of its Acc."""


def _unaimed(trait: Trait, game: Game, strike: Strike, target: Target, accuracy: int) -> Target:
    """Returns a shot's target without the penalty for haste if it has one, or else with Acc."""
    if strike.maneuver.pace is Pace.FULL:
        return target.without(BULK).without(strike.maneuver.id)
    if not distance_to(game, strike):
        return target.without(BULK)
    return target.plus(accuracy, f"Acc, {trait.name}")


def _is_bow(mode: Mode) -> bool:
    return mode.skill_name == "Bow" and not mode.melee


def _haste(game: Game, wielding: Wielding) -> int:
    return -1 if "Weapon Master" in MASTERY.all(game, wielding) else -3


def _archery(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    if not _is_bow(strike.mode):
        return target
    turn = game.state.turn_of(strike.attacker)
    if turn and _QUICK_READY in turn.used:
        wielding = Wielding(game[strike.attacker], strike.weapon, strike.mode)
        target = target.plus(_haste(game, wielding), "quick ready")
    if aim := aim_for_shot(game, strike):
        # Anyone's aim gives Acc, and 1 more for each second after the first.
        return target.plus(int(aim.turns <= _LONGEST_AIM), trait.name)
    return _unaimed(trait, game, strike, target, strike.mode.missile.accuracy)


def _quick_ready(trait: Trait, game: Game, wielding: Wielding) -> Iterator[QuickLoad]:
    figure, weapon, mode = wielding
    if _is_bow(mode):
        skill = Target.of("Bow", mode.skill).plus(_haste(game, wielding), "quick ready")
        yield QuickLoad(
            id=_QUICK_READY,
            label="Quick-ready the bow",
            deed=f"readies the {weapon.noun}",
            target=roll_target(game, figure, "DX", score=skill, weapon=weapon),
            last=True,
        )


def _shoots_in_close(trait: Trait, game: Game, wielding: Wielding) -> Iterator[str]:
    if _is_bow(wielding.mode):
        yield trait.name


def _gunplay(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    mode = strike.mode
    innate = strike.weapon.natural or mode.skill_name.startswith("Innate Attack")
    if innate or not mode.firearm or aim_for_shot(game, strike):
        return target
    halved = mode.two_handed or shots_fired(game, strike) > _STEADY_BURST
    accuracy = math.ceil(mode.missile.accuracy / (2 if halved else 1))
    return _unaimed(trait, game, strike, target, accuracy)


TRAITS = (
    TraitDef(
        id="heroic-archer",
        name="Heroic Archer",
        editions=(4,),
        hooks=(
            SHOT_TARGET.own(_archery, Phase.REMOVE),
            QUICK_LOADS.own(_quick_ready),
            SHOOTS_IN_CLOSE.own(_shoots_in_close),
        ),
    ),
    TraitDef(
        id="gunslinger",
        name="Gunslinger",
        editions=(4,),
        hooks=(SHOT_TARGET.own(_gunplay, Phase.REMOVE),),
    ),
)
