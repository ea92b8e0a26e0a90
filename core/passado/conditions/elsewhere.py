"""Not yet in the fight: a figure in another room, which takes no turns until it notices one."""

from collections.abc import Iterator

from passado.combat.base.hooks import INJURED, SITS_OUT, TURN_BEGINS
from passado.combat.base.injury_types import Injury
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game
from passado.model.effect import Effect, NoData
from passado.model.figure import Figure


def hold_back(game: Game, figure_id: str) -> None:
    game.add_effect(figure_id, ELSEWHERE.make({}))


def join_fight(game: Game, figure_id: str) -> None:
    ELSEWHERE.end(game, figure_id)
    game.note(f"{game[figure_id].name} joins the fight.", figure_id, kind="condition")


def _sits_out(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    yield effect.label


def _roused(effect: Effect, game: Game, injury: Injury) -> None:
    if game[injury.victim].out:
        ELSEWHERE.end(game, injury.victim)
    else:
        join_fight(game, injury.victim)


def _acts(effect: Effect, game: Game, figure_id: str) -> None:
    """Brings in a figure that the GM gives a turn by hand."""
    join_fight(game, figure_id)


ELSEWHERE = ConditionDef(
    "elsewhere",
    NoData,
    label="not in fight",
    badge=Badge("waiting", rank=90),
    hooks=(SITS_OUT.own(_sits_out), INJURED.own(_roused), TURN_BEGINS.own(_acts)),
)
