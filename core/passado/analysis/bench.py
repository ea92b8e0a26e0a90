"""A scratch game on open ground, in which to try the rules on a sheet or two."""

from typing import TypeVar

from passado import catalog
from passado.combat.gm.setup import AddFigure
from passado.combat.gm.turn_order import Reorder
from passado.combat.sequence.turns import StartFight
from passado.engine.game import Game, Procedure
from passado.engine.runner import run_with_defaults
from passado.model.battlefield import LARGEST_MAP, Battlefield
from passado.model.state import Rules, State

T = TypeVar("T")


def bench(rules: Rules, *entrances: AddFigure) -> Game:
    """Returns a started game with some figures, whose turns are in the order given."""
    ground = Battlefield(columns=LARGEST_MAP, rows=LARGEST_MAP)
    game = catalog.game_of(State(rules=catalog.checked(rules), battlefield=ground))
    for entrance in entrances:
        entrance.run(game)
    Reorder(order=tuple(game.state.figures)).run(game)
    run_with_successes(StartFight().procedure(game))
    return game


def run_with_successes(procedure: Procedure[T]) -> T:
    """Runs a procedure to its end, with every success roll made and every default taken."""
    return run_with_defaults(procedure, total=3)
