"""Extra effort: what the rules that spend FP have in common."""

from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.engine.game import Game, Procedure
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.wording import number

EFFORT = "Extra effort"


class Strain(TypedDict):
    roll: str
    """The id of the roll."""


STRAINING = EffectType("straining", Strain, bears_on_injury=False)
"""Marks a roll that was bought with FP. There is one for each such roll."""


def effort_cost(game: Game) -> str:
    """Returns the cost of extra effort, in the edition's words."""
    return f"1 {EDITION.of(game).words.fp}"


def too_tired(game: Game, figure: Figure) -> str | None:
    """Returns why a figure cannot pay for extra effort, or None if it can."""
    return f"no {EDITION.of(game).words.fp} left to spend" if figure.fp < 1 else None


def strained(figure: Figure, roll_id: str) -> bool:
    """Returns whether a figure put extra effort into a roll."""
    return any(strain["roll"] == roll_id for strain in STRAINING.all(figure))


def clear_pending_effort(game: Game, figure_id: str, key: str) -> None:
    """Forgets any effort put into the next roll with this key, by an action since abandoned."""
    coming = game.next_roll_id(key)
    game.remove_effects(figure_id, STRAINING.where(lambda strain: strain["roll"] == coming))


def spend_effort(game: Game, figure_id: str, deed: str, *, on_roll: str = "") -> Procedure[None]:
    """Logs a deed and takes its 1 FP. `on_roll` is the key of the roll that it helps, if any."""
    figure = game[figure_id]
    working = f"{EDITION.of(game).words.fp} {number(figure.fp)} → {number(figure.fp - 1)}"
    game.note(f"{figure.name} {deed}.", figure_id, working=working)
    if on_roll:
        strain, ends = Strain(roll=game.next_roll_id(on_roll)), figure.until_next_turn()
        game.add_effect(figure_id, STRAINING.make(strain, ends=ends), stack=True)
    yield from EDITION.of(game).tire(game, figure_id, 1)
