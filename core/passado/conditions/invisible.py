"""Invisible for a time, by a potion or a spell. The trait is in `traits.invisibility`."""

from collections.abc import Iterator

from passado.combat.base.hooks import INVISIBILITY
from passado.conditions.definition import ConditionDef, FormField, GmOption
from passado.engine.game import Game
from passado.model.effect import Effect, NoData
from passado.model.figure import Figure
from passado.typed_numbers import typed_seconds


def make_invisible(game: Game, figure_id: str, seconds: int | None) -> None:
    """Makes a figure invisible for some seconds, or until that is lifted. The caller logs it."""
    game.add_effect(figure_id, INVISIBLE.make({}, ends=game[figure_id].after_turns(seconds)))


def _unseen(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    yield effect.label


_DURATION = FormField("For", typed_seconds, "10 seconds, 2 minutes, or blank")

INVISIBLE = ConditionDef(
    "invisible",
    NoData,
    label="invisible",
    visible=True,
    hooks=(INVISIBILITY.own(_unseen),),
    gm_options=(GmOption("invisible", "Invisible", make_invisible, (_DURATION,)),),
)
