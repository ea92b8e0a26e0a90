"""Dodge and drop: dropping prone makes one dodge better."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.attacks.retreat import has_retreated_from
from passado.combat.base.attack_types import Defense, RolledDefense, Strike
from passado.combat.base.hooks import (
    DEFENSE_BARS,
    DEFENSE_DECLARED,
    DEFENSE_EXTRAS,
    DEFENSE_MADE,
    DEFENSE_TARGET,
    RETREAT_BARS,
)
from passado.combat.base.maneuver import DefenseKind
from passado.combat.movement.flying import is_airborne
from passado.combat.status.put_out import fall
from passado.conditions.stunned import STUNNED
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.engine.ruleset import Rule
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.target import Target
from passado.options import BETTER_BATTLES

ID = "dodge-and-drop"
_NO_RETREAT = "a drop never goes with a retreat"


class _Drop(TypedDict):
    foe: str


_DROPPED = EffectType(ID, _Drop)
"""Marks a figure that has dropped since its turn, with the foe that it dropped against."""


def _bar(game: Game, strike: Strike) -> str | None:
    figure = game[strike.defender]
    if is_airborne(game, figure):
        return "not in the air"
    if figure.posture.sprawled:
        return "already on the ground"
    if figure.has(STUNNED):
        return "not while stunned"
    if has_retreated_from(figure, strike.attacker):
        return _NO_RETREAT
    return "once a turn" if figure.has(_DROPPED) else None


def _in_fourth(game: Game) -> bool:
    return game.state.rules.edition == 4


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    if strike.mode.melee and _in_fourth(game):
        return
    yield Option(
        id=ID,
        label="Dodge and drop +3",
        cost="ends prone",
        detail="+3 to this Dodge. Getting up again takes two turns.",
        reason=_bar(game, strike),
    )


def only_a_dodge(game: Game, defense: Defense) -> Iterator[str]:
    if ID in defense.extras and defense.kind is not DefenseKind.DODGE:
        yield "a drop goes only with a Dodge"
    if ID in defense.extras and defense.retreat:
        yield _NO_RETREAT


def improve(game: Game, defense: Defense, target: Target) -> Target:
    strike, dropped = defense.strike, _DROPPED.of(game[defense.defender])
    same_foe = dropped is not None and dropped["foe"] == strike.attacker
    lasts = (
        same_foe
        and _in_fourth(game)
        and defense.kind is DefenseKind.DODGE
        and not strike.mode.melee
    )
    return target.plus(3 if ID in defense.extras or lasts else 0, "dropping")


def begin(game: Game, defense: Defense) -> None:
    if ID in defense.extras:
        figure, data = game[defense.defender], _Drop(foe=defense.strike.attacker)
        game.add_effect(figure.id, _DROPPED.make(data, ends=figure.until_next_turn()))


def still_falling(game: Game, figure: Figure) -> Iterator[str]:
    """Bars a retreat in a second defense against the attack that a figure is dropping under."""
    if figure.has(_DROPPED) and not figure.posture.lying:
        yield _NO_RETREAT


def drop_prone(game: Game, defended: RolledDefense) -> None:
    figure = game[defended.defense.defender]
    if ID in defended.defense.extras and not figure.posture.lying:
        fall(game, figure.id)
        game.note(f"{figure.name} drops prone.", figure.id, kind="condition")


RULE = Rule(
    id=ID,
    title="Dodge and drop",
    summary="Dropping prone in the act of dodging gives +3 to that Dodge.",
    source=BETTER_BATTLES,
    rulings=(
        "Fourth edition allows it only against missiles. Third allows it in melee too, but never "
        "together with a retreat.",
        "Once a turn; not when stunned, lying or crawling. The dodger ends prone in the same hex, "
        "even if the Dodge fails.",
        "The +3 is for that one attack; in fourth edition, for all that foe’s shots until the "
        "dodger’s next turn.",
        "Being prone, and any cover that it gains, count only from the next attack.",
    ),
    hooks=(
        DEFENSE_EXTRAS(offer),
        DEFENSE_BARS(only_a_dodge),
        DEFENSE_TARGET(improve),
        DEFENSE_DECLARED(begin),
        RETREAT_BARS(still_falling),
        DEFENSE_MADE(drop_prone),
    ),
)
