"""Acrobatic dodge: an Acrobatics roll makes one dodge better, or worse."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import DEFENSE_BARS, DEFENSE_DECLARED, DEFENSE_EXTRAS, DEFENSE_TARGET
from passado.combat.base.maneuver import DefenseKind
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.skills import skill_target
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Rule
from passado.model.effect import EffectType
from passado.model.target import Target
from passado.options import MURPS
from passado.wording import signed

ID = "acrobatic-dodge"
SKILL = "Acrobatics"


class _Bonus(TypedDict):
    to: int
    """The modifier to the dodge."""


_TRIED = EffectType(ID, _Bonus)
"""Marks a figure that has made its one acrobatic dodge of the turn."""


def _bonus(game: Game) -> int:
    return 1 if EDITION.of(game).number == 3 else 2


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    figure = game[strike.defender]
    if level := figure.sheet.skills.get(SKILL):
        yield Option(
            id=ID,
            label="Acrobatic dodge",
            detail=f"Roll {SKILL} {level} first: {signed(_bonus(game))} to Dodge, or −2 on a miss.",
            reason="once a turn" if figure.has(_TRIED) else None,
        )


def only_a_dodge(game: Game, defense: Defense) -> Iterator[str]:
    if ID in defense.extras and defense.kind is not DefenseKind.DODGE:
        yield "acrobatics go only with a Dodge"


def tumble(game: Game, defense: Defense) -> Procedure[None]:
    """Rolls Acrobatics before an acrobatic dodge, and records its modifier."""
    if ID not in defense.extras:
        return
    roll = yield from roll_for(
        game,
        defense.defender,
        "acrobatics",
        SKILL,
        lambda figure: skill_target(game, figure, SKILL, Purpose.REACTION),
    )
    figure, modifier = game[defense.defender], _bonus(game) if roll.success else -2
    game.add_effect(figure.id, _TRIED.make({"to": modifier}, ends=figure.until_next_turn()))
    how = "gracefully" if roll.success else "clumsily"
    game.note(
        f"{figure.name} tumbles {how}: {signed(modifier)} to Dodge.",
        figure.id,
        roll,
        for_npc=f"{figure.name} tumbles {how}.",
    )


def adjust(game: Game, defense: Defense, target: Target) -> Target:
    tried = _TRIED.of(game[defense.defender])
    if tried and ID in defense.extras:
        return target.plus(tried["to"], "acrobatics")
    return target


RULE = Rule(
    id=ID,
    title="Acrobatic dodge",
    summary="Once a turn, roll Acrobatics before a dodge: +2 if it is made, and −2 if not.",
    source=MURPS,
    rulings=("It adds to a retreat. In third edition the bonus is that edition’s +1.",),
    hooks=(
        DEFENSE_EXTRAS(offer),
        DEFENSE_BARS(only_a_dodge),
        DEFENSE_DECLARED(tumble),
        DEFENSE_TARGET(adjust),
    ),
)
