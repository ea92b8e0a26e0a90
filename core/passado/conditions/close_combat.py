"""Close combat: a figure shares a hex with a foe, and its shield hinders its DX and skills.

`combat.body.holds` begins and ends it.
"""

from typing import TypedDict

from passado.combat.base.hooks import CONDITION_ENDS, ROLL_TARGET, Ended
from passado.combat.base.roll_types import SuccessRoll
from passado.conditions.definition import ConditionDef
from passado.engine.game import Game
from passado.model.effect import Effect, EffectType, NoData
from passado.model.figure import CLOSE_COMBAT, Figure
from passado.model.target import Target


class SharedHex(TypedDict):
    at: list[int]
    half: int
    """The side of the hex that the figure holds, with the two sides next to it."""


def own_half(figure: Figure) -> int | None:
    """Returns the side of its hex that a figure holds, or None if it is not in close combat."""
    shared = CLOSE.of(figure)
    # A figure that is only imagined in another hex has left the close combat.
    return shared["half"] if shared and tuple(shared["at"]) == figure.hex else None


def engaged(figure: Figure) -> bool:
    """Returns whether a figure is in close combat."""
    return own_half(figure) is not None


def cramped(figure: Figure) -> bool:
    """Returns whether close combat hampers a figure, as it does after the turn that began it."""
    return engaged(figure) and not figure.has(ENTERING)


def _shield_hinders(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    figure = roll.figure
    if roll.attribute != "DX" or not cramped(figure):
        return target
    held = (figure.sheet.weapon(grip.weapon) for grip in figure.grips)
    bonus = next((weapon.shield_bonus for weapon in held if weapon.is_shield), 0)
    return target.plus(-bonus, "shield in close combat")


def _stop_entering(effect: Effect, game: Game, ended: Ended) -> None:
    game.remove_effects(ended.figure.id, ENTERING)


CLOSE = ConditionDef(
    CLOSE_COMBAT,
    SharedHex,
    label=CLOSE_COMBAT,
    visible=True,
    public_data=("at", "half"),
    badge=None,
    hooks=(ROLL_TARGET.own(_shield_hinders), CONDITION_ENDS.own(_stop_entering)),
)
ENTERING = EffectType("entering", NoData)
"""Marks a figure whose close combat began in the turn under way."""
