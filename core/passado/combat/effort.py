"""Extra effort: what the rules that spend FP have in common."""

from passado.combat.edition import EDITION
from passado.engine.game import Game, Procedure
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.wording import number

EFFORT = "Extra effort"
COST = "1 FP"
STRAINING = "straining"
"""The roll now being made was bought with FP."""


def too_tired(figure: Figure) -> str | None:
    return "no FP left to spend" if figure.fp < 1 else None


def spend_effort(
    game: Game, figure_id: str, deed: str, *, on_a_roll: bool = False
) -> Procedure[None]:
    figure = game[figure_id]
    working = f"{EDITION.of(game).words.fp} {number(figure.fp)} → {number(figure.fp - 1)}"
    game.note(f"{figure.name} {deed}.", figure_id, working=working)
    if on_a_roll:
        game.affect(figure_id, Effect(kind=STRAINING, ends=figure.until_next_turn()))
    yield from EDITION.of(game).tire(game, figure_id, 1)
