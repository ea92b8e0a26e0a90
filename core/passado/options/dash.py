"""Dash: 1 FP buys more movement."""

import math
from collections.abc import Iterator
from dataclasses import replace

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ACTIONS, ALLOWANCE, EXTRA_MOVEMENT, Allowance
from passado.combat.base.maneuver import Pace, find_maneuver
from passado.combat.planning.choose_maneuver import acting, incapacity
from passado.combat.planning.move_planner import HALTED
from passado.combat.status.extra_effort import EFFORT, effort_cost, spend_effort, too_tired
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Rule
from passado.errors import Refused
from passado.model.figure import Figure
from passado.options import MURPS

ID = "dash"


def _bar(game: Game, figure: Figure) -> str | None:
    turn = game.turn
    maneuver = find_maneuver(game, turn.maneuver)
    if ID not in game.state.rules.options:
        return "it is not among the rules in force"
    if figure.partner:
        return "not while riding or ridden"
    if ID in turn.used:
        return "once a turn"
    if turn.maneuver and (maneuver.pace is Pace.NONE or (turn.acted and not maneuver.moves_after)):
        return f"{maneuver.name} allows no movement now"
    if HALTED in turn.used:
        return f"{figure.name} can move no farther this turn"
    return incapacity(figure) or too_tired(game, figure)


class Dash(Command):
    """The acting figure spends 1 FP to move farther this turn."""

    kind = "dash"

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        if reason := _bar(game, figure):
            raise Refused(f"No Dash: {reason}.")
        game.mark_used(ID)
        yield from spend_effort(game, figure.id, "dashes")


def offer(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is figure:
        edition = EDITION.of(game)
        move = edition.move(game, figure)
        yield Action(
            id=ID,
            label="Dash",
            cost=effort_cost(game),
            detail=f"+{math.ceil(move / 2)} to a full move, or one more step on a shorter one.",
            group=EFFORT,
            reason=_bar(game, figure),
            command=Dash(),
        )


def lengthen(game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    turn = game.state.turn_of(figure.id)
    if turn is None or ID not in turn.used or allowance.maneuver.pace is Pace.NONE:
        return allowance
    if allowance.maneuver.pace is Pace.FULL:
        return replace(allowance, points=allowance.points + math.ceil(allowance.move / 2))
    return replace(allowance, extra_hexes=EDITION.of(game).step(allowance.move))


RULE = Rule(
    id=ID,
    title="Dash",
    summary="1 FP adds half Move to a full move, or a step to any shorter one.",
    source=MURPS,
    rulings=("Once a turn; not when stunned, or with a maneuver that allows no movement.",),
    hooks=(ACTIONS(offer), EXTRA_MOVEMENT(offer), ALLOWANCE(lengthen)),
)
