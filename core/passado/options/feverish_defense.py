"""Feverish Defense: 1 FP buys a better defense."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Defense, Strike
from passado.combat.base.hooks import DEFENSE_DECLARED, DEFENSE_EXTRAS, DEFENSE_TARGET
from passado.combat.status.extra_effort import effort_cost, spend_effort, too_tired
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Rule
from passado.model.target import Target
from passado.options import MURPS

ID = "feverish-defense"


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    yield Option(
        id=ID,
        label="Feverish Defense +2",
        cost=effort_cost(game),
        reason=too_tired(game, game[strike.defender]),
    )


def pay(game: Game, defense: Defense) -> Procedure[None]:
    if ID in defense.extras:
        yield from spend_effort(game, defense.defender, "defends feverishly", on_roll="defense")


def improve(game: Game, defense: Defense, target: Target) -> Target:
    return target.plus(2 if ID in defense.extras else 0, "feverish")


RULE = Rule(
    id=ID,
    title="Feverish Defense",
    summary="1 FP gives +2 to one defense roll.",
    source=MURPS,
    rulings=("It is paid before the roll, and adds to All-Out Defense.",),
    hooks=(DEFENSE_EXTRAS(offer), DEFENSE_DECLARED(pay), DEFENSE_TARGET(improve)),
)
