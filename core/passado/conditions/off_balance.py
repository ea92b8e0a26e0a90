"""Off balance: until its next turn a figure can take no action, and defends at −2."""

from passado.combat.base.hooks import ROLL_TARGET
from passado.conditions.definition import ConditionDef, GmOption
from passado.conditions.modifiers import Modifiers, modify_roll
from passado.engine.game import Game


def unbalance(game: Game, figure_id: str) -> None:
    """Puts a figure off balance until its next turn."""
    ends = game[figure_id].until_next_turn()
    game.add_effect(figure_id, OFF_BALANCE.make({"defense": -2}, ends=ends))


OFF_BALANCE = ConditionDef(
    "off balance",
    Modifiers,
    label="off balance",
    momentary=True,
    prevents_acting=True,
    visible=True,
    hooks=(ROLL_TARGET.own(modify_roll),),
    gm_options=(GmOption("off-balance", "Off balance", unbalance),),
)
