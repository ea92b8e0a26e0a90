"""A penalty to one attribute, and to the skills and the damage that depend on it."""

from typing import TypedDict

from passado.combat.base.hooks import ROLL_TARGET, WEAPON_DAMAGE, Wielding
from passado.combat.base.roll_types import SuccessRoll
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.modifiers import with_changed_st
from passado.engine.game import Game
from passado.model.effect import Effect
from passado.model.sheet import Damage
from passado.model.target import Target
from passado.wording import signed


class Weakening(TypedDict):
    attribute: str
    penalty: int


def weaken(game: Game, figure_id: str, attribute: str, penalty: int, seconds: int) -> None:
    """Lowers an attribute for some seconds. Of two penalties to one, only the worse counts."""
    ends = game[figure_id].after_turns(seconds)
    assert ends
    for effect in game[figure_id].all(WEAKENED):
        earlier = WEAKENED.read(effect)
        if earlier["attribute"] == attribute:
            if (-earlier["penalty"], effect.ends.turn if effect.ends else 0) > (
                -penalty,
                ends.turn,
            ):
                return
            game.replace_effect(figure_id, effect, None)
    data, label = Weakening(attribute=attribute, penalty=penalty), f"{attribute} {signed(penalty)}"
    game.add_effect(figure_id, WEAKENED.make(data, label=label, ends=ends), stack=True)


def _lowers_roll(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    data = WEAKENED.read(effect)
    attribute = "IQ" if roll.attribute in ("Will", "Per") else roll.attribute
    return target.plus(data["penalty"], "weakened") if attribute == data["attribute"] else target


def _lowers_damage(effect: Effect, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    data = WEAKENED.read(effect)
    return with_changed_st(wielding, damage, data["penalty"] if data["attribute"] == "ST" else 0)


WEAKENED = ConditionDef(
    "weakened",
    Weakening,
    carried=True,
    badge=Badge("afflicted", rank=40),
    hooks=(ROLL_TARGET.own(_lowers_roll), WEAPON_DAMAGE.own(_lowers_damage)),
)
