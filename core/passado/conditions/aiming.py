"""Aiming: any defense spoils it, and an injury does unless a Will roll is made."""

from passado.combat.base.attack_types import Aim, RolledDefense
from passado.combat.base.hooks import DEFENSE_MADE, INJURED
from passado.combat.base.injury_types import Injury
from passado.conditions.concentrating import roll_to_keep
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.effect import Effect
from passado.model.figure import Figure


def aim_of(figure: Figure) -> Aim | None:
    """Returns a figure's aim. In the players' view, which keeps no data, it returns None."""
    effect = figure.effect(AIMING)
    return AIMING.read(effect) if effect and effect.data else None


def spoil_aim(game: Game, figure_id: str) -> None:
    """Ends a figure's aim, if it has one, and logs that."""
    if game[figure_id].has(AIMING):
        AIMING.end(game, figure_id)
        game.note(f"{game[figure_id].name}’s aim is spoiled.", figure_id, kind="condition")


def _defended(effect: Effect, game: Game, defended: RolledDefense) -> None:
    spoil_aim(game, defended.defense.defender)


def _injured(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    return roll_to_keep(game, injury.victim, AIMING, 0)


AIMING = ConditionDef(
    "aiming",
    Aim,
    label="aiming",
    momentary=True,
    of_weapon=True,
    visible=True,
    badge=Badge("aiming", rank=70),
    hooks=(DEFENSE_MADE.own(_defended, Phase.BASE), INJURED.own(_injured, Phase.BASE)),
    bears_on_injury=False,
)
