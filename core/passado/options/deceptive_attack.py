"""Deceptive attack: skill is traded for an attack that is harder to defend against."""

from collections.abc import Iterator
from dataclasses import replace

from passado.combat.attacks.attack_modifiers import attack_target
from passado.combat.base.attack_types import DECEPTION, Defense, Strike
from passado.combat.base.hooks import ATTACK_OPTIONS, ATTACK_TARGET, DEFENSE_TARGET
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.engine.ruleset import Rule, Setting
from passado.model.target import Target
from passado.options import MURPS

ID = "deceptive-attack"
SCALE = Setting(f"{ID}.scale", "Any multiple of −2 to hit for −1 to defend, down to skill 10")
FLOOR = 10


def _penalty(game: Game, strike: Strike) -> int:
    """Returns the penalty to the defense. The attack takes twice as much."""
    return -strike.options.get(ID, 0) * (1 if game.setting(SCALE) else 2)


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    if not game.setting(SCALE):
        yield Option(id=ID, label="Deceptive", detail="−4 to hit, for −2 to defend.")
        return
    honest = replace(strike, options={k: v for k, v in strike.options.items() if k != ID})
    deepest = (attack_target(game, honest).value - FLOOR) // 2
    yield Option(
        id=ID,
        label="Deceptive",
        detail="−2 to hit for each −1 to defend.",
        levels=tuple(f"−{2 * n} to hit, −{n} to defend" for n in range(1, deepest + 1)),
        reason=None if deepest > 0 else f"skill must stay at {FLOOR} or more",
    )


def cost(game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(2 * _penalty(game, strike), "deceptive")


def deceive(game: Game, defense: Defense, target: Target) -> Target:
    return target.plus(_penalty(game, defense.strike), "deceptive", DECEPTION)


RULE = Rule(
    id=ID,
    title="Deceptive attack",
    summary="Attack at −4 so that the foe defends at −2.",
    source=MURPS,
    settings=(SCALE,),
    rulings=("As the article has it there is one level, and no least skill.",),
    hooks=(ATTACK_OPTIONS(offer), ATTACK_TARGET(cost), DEFENSE_TARGET(deceive)),
)
