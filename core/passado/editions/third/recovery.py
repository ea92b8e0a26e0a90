"""Rolls that come with the turn, and with the end of the fight: fainting, stun and healing."""

from passado.combat.base.hooks import FIGHT_ENDS, TURN_BEGINS
from passado.combat.sequence.surprise import shake_off_stun
from passado.combat.status.after_fight import settle_crippling, tire_after_fight
from passado.combat.status.conditions import fight_faintness, health
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.figure import Figure
from passado.model.target import Target


def _consciousness(figure: Figure) -> Target:
    traits = figure.sheet.traits
    target = health(figure).plus(traits.get("Strong Will", 0), "Strong Will")
    return target.plus(-traits.get("Weak Will", 0), "Weak Will")


def stay_conscious(game: Game, figure_id: str) -> Procedure[None]:
    return fight_faintness(game, figure_id, _consciousness)


def _turn_begins(game: Game, figure_id: str) -> Procedure[None]:
    yield from stay_conscious(game, figure_id)
    yield from shake_off_stun(game, figure_id)


HOOKS = (
    TURN_BEGINS(_turn_begins, Phase.BASE),
    FIGHT_ENDS(tire_after_fight, Phase.BASE),
    FIGHT_ENDS(settle_crippling, Phase.BASE),
)
