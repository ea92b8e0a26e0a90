"""A weapon with poison on it, which lasts for one hit or one shot."""

from collections.abc import Iterator

from passado.combat.base.attack_types import AttackResult, Strike
from passado.combat.base.hooks import ATTACK_MADE, HIT_EFFECTS
from passado.conditions.definition import ConditionDef, end_effect
from passado.engine.game import Game
from passado.model.base import Frozen
from passado.model.effect import Effect
from passado.model.sheet import AttackEffect, Mode


class Coating(Frozen):
    weapon: str
    effect: AttackEffect


def carries_poison(mode: Mode) -> bool:
    """Returns whether an attack has an edge or a point to put poison on."""
    sharp = mode.damage is not None and mode.damage.type.startswith(("cut", "imp", "pi"))
    return sharp and not mode.firearm and mode.skill_name != "Sling"


def _delivers(effect: Effect, strike: Strike) -> bool:
    coated = ENVENOMED.read(effect).weapon == strike.weapon.id
    return coated and carries_poison(strike.mode) and not strike.technique


def _follow_up(effect: Effect, game: Game, strike: Strike) -> Iterator[AttackEffect]:
    if _delivers(effect, strike):
        yield ENVENOMED.read(effect).effect


def _wear_off(effect: Effect, game: Game, outcome: AttackResult) -> None:
    strike = outcome.strike
    shot = not (strike.mode.melee or strike.mode.missile.thrown)
    if _delivers(effect, strike) and (shot or outcome.result == "hit"):
        end_effect(game, strike.attacker, effect, logged=True)


ENVENOMED = ConditionDef(
    "envenomed",
    Coating,
    of_weapon=True,
    carried=True,
    known_to_foes=False,
    hooks=(HIT_EFFECTS.own(_follow_up), ATTACK_MADE.own(_wear_off)),
)
