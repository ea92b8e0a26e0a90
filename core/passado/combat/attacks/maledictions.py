"""Maledictions: a Will roll at a penalty for range, against which there is no defense and no DR."""

from collections.abc import Iterator

from passado.combat.attacks.ranged_modifiers import distance_to, is_blind, table_step
from passado.combat.base.attack_types import Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import ATTACK
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_target
from passado.engine.game import Game
from passado.model.attack_effects import Dose
from passado.model.sheet import Mode
from passado.model.target import Target
from passado.wording import counted

_RULE_OF_16 = 16
_NO_LONG_DISTANCE = 200
_HALF_A_MILE = 880
_MILES = (1, 3)


def _range_modifier(game: Game, level: int, yards: int) -> int:
    if level < 3:
        return -yards if level == 1 else EDITION.of(game).range_modifier(yards)
    if yards <= _HALF_A_MILE:
        return 0 if yards <= _NO_LONG_DISTANCE else -1
    return -2 - table_step(yards / (2 * _HALF_A_MILE), _MILES)


def _contested_dose(mode: Mode) -> Dose | None:
    doses = (mode.dose, *(effect.dose for effect in mode.effects))
    return next((each for each in doses if each and each.resisted_by), None)


def is_contested(mode: Mode) -> bool:
    """Returns whether a malediction is resisted, which makes it a Quick Contest."""
    return _contested_dose(mode) is not None


def malediction_target(game: Game, strike: Strike) -> Target:
    mode, yards = strike.mode, distance_to(game, strike)
    target = roll_target(game, game[strike.attacker], "Will", Purpose.ATTACK)
    target = target.plus(
        _range_modifier(game, mode.malediction, yards), f"for {counted(yards, 'yard')}"
    ).plus(strike.modifier, "GM")
    dose = _contested_dose(mode)
    if dose is None or strike.at:
        return target
    theirs = roll_target(game, game[strike.defender], dose.resisted_by, Purpose.REACTION)
    return target.capped(max(_RULE_OF_16, theirs.value + dose.modifier), "the Rule of 16")


def malediction_bars(game: Game, strike: Strike) -> Iterator[str]:
    if strike.mode.malediction and (strike.maneuver.id != ATTACK.id or game.turn.acted):
        yield "a malediction takes a whole turn’s concentration"
    if strike.mode.malediction and not strike.at and is_blind(game, strike):
        yield f"{game[strike.defender].name} cannot be made out"
