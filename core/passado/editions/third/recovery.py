"""Rolls that come with the turn, and with the end of the fight: fainting, stun and healing."""

from passado.combat.base.hooks import FIGHT_ENDS, TURN_BEGINS
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against
from passado.combat.status.after_fight import settle_crippling, tire_after_fight
from passado.combat.status.mooks import drop_if_beaten
from passado.combat.status.put_out import roll_to_stay_conscious
from passado.conditions.stunned import STUNNED, roll_to_recover
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase


def stay_conscious(game: Game, figure_id: str) -> Procedure[None]:
    return roll_to_stay_conscious(game, figure_id, against(game, "HT", Purpose.CONSCIOUSNESS))


def _turn_begins(game: Game, figure_id: str) -> Procedure[None]:
    yield from stay_conscious(game, figure_id)
    if game[figure_id].has(STUNNED):
        yield from roll_to_recover(game, figure_id)
        drop_if_beaten(game, figure_id)


HOOKS = (
    TURN_BEGINS(_turn_begins, Phase.BASE),
    FIGHT_ENDS(tire_after_fight, Phase.BASE),
    FIGHT_ENDS(settle_crippling, Phase.BASE),
)
