"""Rolls that come with the turn, and with the end of the fight: fainting, stun and healing."""

from passado.combat.afterward import settle_crippling, tire_after_fight
from passado.combat.conditions import health, put_out, roll_for
from passado.combat.hooks import FIGHT_ENDS, TURN_BEGINS
from passado.combat.surprise import shake_off_stun
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.figure import Condition, Figure
from passado.model.target import Target


def _consciousness(figure: Figure) -> Target:
    traits = figure.sheet.traits
    target = health(figure).plus(traits.get("Strong Will", 0), "Strong Will")
    return target.plus(-traits.get("Weak Will", 0), "Weak Will")


def _turn_begins(game: Game, figure_id: str) -> Procedure[None]:
    if game[figure_id].hp <= 0:
        roll = yield from roll_for(game, figure_id, "faint", "to stay conscious", _consciousness)
        result = "stays conscious" if roll.success else "passes out"
        game.note(f"{game[figure_id].name} {result}.", figure_id, roll, kind="condition")
        if not roll.success:
            put_out(game, figure_id, Condition.UNCONSCIOUS)
    yield from shake_off_stun(game, figure_id)


HOOKS = (
    TURN_BEGINS(_turn_begins, Phase.BASE),
    FIGHT_ENDS(tire_after_fight, Phase.BASE),
    FIGHT_ENDS(settle_crippling, Phase.BASE),
)
