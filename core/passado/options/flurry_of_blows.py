"""Flurry of Blows: 1 FP halves the penalty on one blow of a rapid strike."""

from collections.abc import Iterator

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_DECLARED, ATTACK_OPTIONS, ATTACK_TARGET
from passado.combat.status.extra_effort import effort_cost, spend_effort, too_tired
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option
from passado.engine.ruleset import Phase, Rule
from passado.model.target import Target
from passado.options import MURPS

ID = "flurry-of-blows"
RAPID_STRIKE = "rapid-strike"


def offer(game: Game, strike: Strike) -> Iterator[Option]:
    if RAPID_STRIKE in strike.options:
        mighty = "mighty-blows" in (*game.turn.used, *strike.options)
        yield Option(
            id=ID,
            label="Flurry",
            cost=effort_cost(game),
            detail="Halves the rapid strike penalty on this blow.",
            reason="not in one turn with Mighty Blows"
            if mighty
            else too_tired(game, game[strike.attacker]),
        )


def pay(game: Game, strike: Strike) -> Procedure[None]:
    if ID in strike.options:
        yield from spend_effort(game, strike.attacker, "strikes in a flurry", on_roll="attack")


def steady(game: Game, strike: Strike, target: Target) -> Target:
    return target.plus(-(target.amount(RAPID_STRIKE) // 2) if ID in strike.options else 0, "flurry")


RULE = Rule(
    id=ID,
    title="Flurry of Blows",
    summary="1 FP halves the rapid strike penalty on one blow.",
    source=MURPS,
    needs=(RAPID_STRIKE,),
    rulings=("Each blow is paid for separately. It cannot share a turn with Mighty Blows.",),
    hooks=(ATTACK_OPTIONS(offer), ATTACK_DECLARED(pay), ATTACK_TARGET(steady, Phase.DEPENDENT)),
)
