"""Extra effort: what the rules that spend FP have in common."""

from passado.combat.base.edition import EDITION
from passado.engine.game import Game, Procedure
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.wording import number

EFFORT = "Extra effort"
STRAINING = "straining"
"""One for each roll that was bought with FP."""


def effort_cost(game: Game) -> str:
    return f"1 {EDITION.of(game).words.fp}"


def too_tired(game: Game, figure: Figure) -> str | None:
    return f"no {EDITION.of(game).words.fp} left to spend" if figure.fp < 1 else None


def strained(figure: Figure, roll_id: str) -> bool:
    return any(effect.data["roll"] == roll_id for effect in figure.all(STRAINING))


def begin_afresh(game: Game, figure_id: str, key: str) -> None:
    """Forgets any effort that went into a roll of this kind which was never made."""
    coming = game.next_roll_id(key)
    game.cure(figure_id, lambda e: e.kind == STRAINING and e.data["roll"] == coming)


def spend_effort(game: Game, figure_id: str, deed: str, *, on_roll: str = "") -> Procedure[None]:
    """`on_roll` is the key of the coming roll that it goes into, if there is one."""
    figure = game[figure_id]
    working = f"{EDITION.of(game).words.fp} {number(figure.fp)} → {number(figure.fp - 1)}"
    game.note(f"{figure.name} {deed}.", figure_id, working=working)
    if on_roll:
        data, ends = {"roll": game.next_roll_id(on_roll)}, figure.until_next_turn()
        game.affect(figure_id, Effect(kind=STRAINING, data=data, ends=ends), stack=True)
    yield from EDITION.of(game).tire(game, figure_id, 1)
