"""Rolls that come with the turn, and with the end of the fight: stun, collapse and healing."""

from passado.combat.base.hooks import EXERTING, FIGHT_ENDS, TURN_BEGINS, TURN_ENDS
from passado.combat.base.maneuver import DO_NOTHING
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for, roll_target
from passado.combat.status.after_fight import settle_crippling, tire_after_fight
from passado.combat.status.mooks import drop_if_beaten
from passado.combat.status.put_out import put_out, roll_to_stay_conscious
from passado.conditions.stunned import RECOVERING, STUNNED, roll_to_recover
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure, Out
from passado.model.target import Target

# A figure that does nothing and makes no defense need not roll, so the rolls wait until it acts.
_FAINT = EffectType("faint", NoData, label="must roll HT to act", bears_on_injury=False)
_EXHAUSTED = EffectType("exhausted", NoData, label="must roll Will to act", bears_on_injury=False)


def _turn_begins(game: Game, figure_id: str) -> None:
    figure = game[figure_id]
    ends = figure.until_next_turn()
    if figure.hp <= 0:
        game.add_effect(figure_id, _FAINT.make({}, ends=ends))
    if figure.fp <= 0 < figure.sheet.fp:
        game.add_effect(figure_id, _EXHAUSTED.make({}, ends=ends))


def stay_conscious(game: Game, figure_id: str) -> Procedure[None]:
    def consciousness(figure: Figure) -> Target:
        multiples = max(0, -figure.hp) // max(1, figure.sheet.hp)
        return roll_target(game, figure, "HT", Purpose.CONSCIOUSNESS).plus(-multiples, "wounds")

    return roll_to_stay_conscious(game, figure_id, consciousness)


def _exerting(game: Game, figure_id: str) -> Procedure[None]:
    figure = game[figure_id]
    if figure.has(_FAINT) and figure.hp <= 0:
        yield from stay_conscious(game, figure_id)
        game.remove_effects(figure_id, _FAINT)
    figure = game[figure_id]
    if figure.has(_EXHAUSTED) and figure.fp <= 0 and game.state.actor is figure:
        roll = yield from roll_for(
            game, figure_id, "collapse", "to keep going", against(game, "Will", Purpose.REACTION)
        )
        game.remove_effects(figure_id, _EXHAUSTED)
        result = "fights on through exhaustion" if roll.success else "collapses from exhaustion"
        game.note(f"{figure.name} {result}.", figure_id, roll, kind="condition")
        if not roll.success:
            put_out(game, figure_id, Out.COLLAPSED)


def _turn_ends(game: Game, figure_id: str) -> Procedure[None]:
    if game[figure_id].maneuver != DO_NOTHING.id or not game[figure_id].has(STUNNED):
        return
    if (yield from roll_to_recover(game, figure_id)):
        game.add_effect(figure_id, RECOVERING.make({}, ends=game[figure_id].until_next_turn()))
    drop_if_beaten(game, figure_id)


HOOKS = (
    TURN_BEGINS(_turn_begins, Phase.BASE),
    EXERTING(_exerting, Phase.BASE),
    TURN_ENDS(_turn_ends, Phase.BASE),
    FIGHT_ENDS(tire_after_fight, Phase.BASE),
    FIGHT_ENDS(settle_crippling, Phase.BASE),
)
