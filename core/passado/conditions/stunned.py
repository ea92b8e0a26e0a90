"""Stun: a figure can only Do Nothing, and defends at −4.

It ends with a successful HT or IQ roll, at its expiry if it has one, or when the figure is put out
or the fight ends. Each edition's `recovery` module says when in a turn the roll is made.
"""

from functools import partial
from typing import Literal, NotRequired, TypedDict

from passado.combat.base.hooks import ROLL_TARGET, STUN_BARS
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.conditions.aiming import AIMING
from passado.conditions.definition import Badge, ConditionDef, GmOption
from passado.conditions.faltered import roll_ht
from passado.conditions.waiting import WAITING
from passado.engine.game import Game, Procedure
from passado.model.effect import Effect, Expiry, NoData
from passado.model.figure import Figure
from passado.model.target import Target


class Stun(TypedDict):
    recovery: Literal["HT", "IQ", "Will"] | None
    """What is rolled against to recover. None if the stun only runs out."""
    from_turn: NotRequired[int]
    """The first of the figure's turns on which it may roll."""
    modifier: NotRequired[int]
    """To each roll to recover."""
    eases: NotRequired[bool]
    """Whether each failed roll gives +1 to the next."""


def stun(
    game: Game,
    figure_id: str,
    recovery: Literal["HT", "IQ", "Will"] | None,
    ends: Expiry | None = None,
    *,
    modifier: int = 0,
    frozen: int = 0,
) -> None:
    """Stuns a figure until the named roll is made, or until `ends`. It never shortens a stun.

    The roll has the `modifier`, and is not made for the first `frozen` turns.
    """
    already = game[figure_id].effect(STUNNED)
    if game[figure_id].out or (already and already.ends is None):
        return
    if cause := STUN_BARS.first(game, game[figure_id]):
        text = f"{game[figure_id].name} shrugs off the stun."
        game.note(text, figure_id, working=cause, kind="condition")
        return
    data = Stun(recovery=recovery)
    if modifier or frozen:
        data |= {"modifier": modifier, "from_turn": game[figure_id].turns + frozen + 1}
    game.add_effect(figure_id, STUNNED.make(data, ends=ends))
    AIMING.end(game, figure_id)
    WAITING.end(game, figure_id)


def roll_to_recover(game: Game, figure_id: str) -> Procedure[bool]:
    """Makes the roll that ends a stun, if one is due. Returns whether the figure recovered."""
    effect = game[figure_id].effect(STUNNED)
    if effect is None:
        return False
    data = STUNNED.read(effect)
    attribute, tries = data["recovery"], game[figure_id].turns - data.get("from_turn", 0)
    if attribute is None or tries < 0:
        return False

    def score(figure: Figure) -> Target:
        target = roll_target(game, figure, attribute, Purpose.STUN_RECOVERY, Purpose.REACTION)
        target = target.plus(data.get("modifier", 0), "its cause")
        return target.plus(tries if data.get("eases") else 0, "earlier tries")

    make_roll = roll_ht if attribute == "HT" else roll_for
    roll = yield from make_roll(game, figure_id, "recover", "to recover", score)
    result = "recovers" if roll.success else f"is still {effect.label}"
    game.note(f"{game[figure_id].name} {result}.", figure_id, roll, kind="condition")
    if roll.success:
        STUNNED.end(game, figure_id)
    return roll.success


def _defends_badly(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    if Purpose.DEFENSE not in roll.purposes or target.amount(STUNNED.id):
        return target
    return target.plus(-4, "stunned", STUNNED.id)


STUNNED = ConditionDef(
    "stunned",
    Stun,
    label="stunned",
    prevents_acting=True,
    ends_with_fighting=True,
    visible=True,
    badge=Badge("stunned", rank=0),
    hooks=(ROLL_TARGET.own(_defends_badly),),
    gm_options=(
        GmOption("stunned", "Stunned", partial(stun, recovery="HT")),
        GmOption("mentally-stunned", "Mentally stunned", partial(stun, recovery="IQ")),
    ),
    bears_on_injury=False,
)
RECOVERING = ConditionDef(
    "recovering",
    NoData,
    label="recovering",
    momentary=True,
    hooks=(ROLL_TARGET.own(_defends_badly),),
    bears_on_injury=False,
)
"""A figure that has recovered from stun, but defends as if stunned until its next turn."""
