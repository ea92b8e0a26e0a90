"""Trained feints: skill above DX counts twice, both in making a feint and in resisting one."""

from collections.abc import Mapping

from passado.combat.base.hooks import FEINT_SKILLS, Feinting
from passado.combat.body.held_items import held
from passado.engine.game import Game
from passado.engine.ruleset import Rule
from passado.model.target import Target
from passado.options import BETTER_BATTLES


def reward_training(game: Game, side: Feinting, skills: Mapping[str, Target]) -> dict[str, Target]:
    in_hand = {weapon.id: weapon for weapon in held(side.figure) if weapon.id in skills}
    trained = {}
    for key, target in skills.items():
        if side.resisting and in_hand and key not in in_hand:
            continue
        shield = key in in_hand and in_hand[key].is_shield
        bonus = 0 if shield else max(0, target.base - side.figure.sheet.dx)
        trained[key] = target.plus(bonus, "training")
    return trained


RULE = Rule(
    id="trained-feint",
    title="Trained feints",
    summary="Each level of weapon skill above DX counts twice, to feint or to resist a feint.",
    source=BETTER_BATTLES,
    rulings=(
        "An armed fighter resists with the weapon or the shield, never with plain DX.",
        "Shield skill gets no bonus, and skill below DX no penalty.",
    ),
    hooks=(FEINT_SKILLS(reward_training),),
)
