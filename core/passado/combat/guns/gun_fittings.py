"""What a laser sight, a bipod and a tripod do for a shot. A scope counts in the Aim."""

import math
from collections.abc import Iterator

from passado.combat.attacks.ranged_modifiers import aim_for_shot, distance_to, scope_bonus
from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.hooks import DEFENSE_TARGET, SHOT_OPTIONS, SHOT_TARGET
from passado.combat.base.maneuver import DefenseKind, Pace
from passado.combat.planning.reach import arc
from passado.combat.space.sight import sight
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.geometry import Arc
from passado.model.figure import Posture
from passado.model.target import Target

LASER_OFF = "laser-off"


def _laser_reaches(game: Game, strike: Strike) -> bool:
    missile = strike.mode.missile
    if not missile.laser_sight or strike.strayed or strike.suppressing:
        return False
    return missile.half_range is None or distance_to(game, strike) <= missile.half_range


def _paints_dot(game: Game, strike: Strike) -> bool:
    if not _laser_reaches(game, strike) or LASER_OFF in strike.options:
        return False
    return not sight(game, game[strike.attacker], strike.at or game[strike.defender]).blind


def _laser_switch(game: Game, strike: Strike) -> Iterator[Option]:
    if _laser_reaches(game, strike):
        detail = "Give up the sight’s +1 to hit, so that the dot gives no +1 to Dodge."
        yield Option(id=LASER_OFF, label="Laser off", detail=detail)


def _laser_bonus(game: Game, strike: Strike, target: Target) -> Target:
    if not _paints_dot(game, strike):
        return target
    aim = aim_for_shot(game, strike)
    # Sights together add no more than Acc.
    full = aim and scope_bonus(strike.mode, aim) >= max(1, strike.mode.missile.accuracy)
    return target if full else target.plus(1, "laser sight")


def _seen_dot(game: Game, defense: Defense, target: Target) -> Target:
    strike = defense.strike
    if defense.kind is not DefenseKind.DODGE or not _paints_dot(game, strike):
        return target
    defender = game[strike.defender]
    seen = arc(game.state, strike) is Arc.FRONT and not sight(game, defender, defender.hex).blind
    return target.plus(1, "sees the laser’s dot") if seen else target


def _supported_weight(game: Game, strike: Strike, target: Target) -> Target:
    """Returns the target with the penalty for lack of ST that a bipod or a tripod takes away."""
    mode, shooter = strike.mode, game[strike.attacker]
    if mode.missile.mount == "tripod" and strike.maneuver.pace is not Pace.FULL:
        needed = 0
    elif mode.missile.mount == "bipod" and shooter.posture is Posture.PRONE:
        needed = math.ceil(mode.min_st * 2 / 3)
    else:
        return target
    st = shooter.sheet.st
    return target.plus(max(0, mode.min_st - st) - max(0, needed - st), mode.missile.mount)


HOOKS = (
    SHOT_OPTIONS(_laser_switch),
    SHOT_TARGET(_laser_bonus),
    SHOT_TARGET(_supported_weight),
    DEFENSE_TARGET(_seen_dot),
)
