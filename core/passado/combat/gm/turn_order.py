"""The GM's commands that change the order of turns."""

from passado.combat.base.hooks import SITS_OUT
from passado.combat.sequence.turns import begin_turn, leave_turn, pass_over
from passado.engine.command import Command, FigureCommand
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.model.events import OrderChanged


class ActNow(FigureCommand):
    """Gives a figure its turn at once. The turn that it interrupts then resumes."""

    kind = "act-now"
    anytime = False

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        if game.state.phase != "fighting":
            raise Refused("No fight is under way.")
        if game.state.turn_of(figure.id):
            raise Refused(f"{figure.name} is already taking a turn.")
        if figure.out:
            raise Refused(f"{figure.name} is out of the fight.")
        again = figure.id in game.state.gone
        how = "an extra turn" if again else "this round’s turn now"
        game.note(f"The GM lets {figure.name} take {how}.", figure.id, kind="gm")
        yield from begin_turn(game, figure.id, f"{figure.name}’s turn, out of order.")


class Skip(FigureCommand):
    """Passes over a figure's turn in this round."""

    kind = "skip"
    anytime = False

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        is_acting = game.state.actor is figure
        if not is_acting and (game.state.phase != "fighting" or figure.id in game.state.gone):
            raise Refused(f"{figure.name} has no turn to come in this round.")
        game.note(f"The GM skips {figure.name}’s turn.", figure.id, kind="gm")
        if is_acting:
            yield from leave_turn(game)
        else:
            pass_over(game, figure.id)


class Reorder(Command):
    """Sets the order of turns."""

    kind = "reorder"
    anytime = True
    order: tuple[str, ...]

    def run(self, game: Game) -> None:
        if sorted(self.order) != sorted(game.state.order):
            raise Refused("The order must name every figure once.")
        game.emit(OrderChanged(order=self.order))
        names = ", ".join(game[figure_id].name for figure_id in self.order)
        working = " · ".join(filter(None, (names, rest_of_round(game))))
        game.note("The GM changes the order of turns.", working=working, kind="gm")


def rest_of_round(game: Game) -> str:
    """Returns what a new order means for the round under way, or "" if none is."""
    state = game.state
    figures = (state[figure_id] for figure_id in state.order)
    able = [figure for figure in figures if not (figure.out or SITS_OUT.first(game, figure))]
    if not state.turns or len(able) < 2:
        return ""
    to_come = [figure for figure in able if figure.id not in state.gone]
    last = to_come[-1] if to_come else state[state.turns[0].figure]
    news = "Those who have gone wait for the next round."
    if to_come:
        news += f" {to_come[0].name} is next."
    if last is able[0]:
        news += f" {last.name} ends this round and opens the next: two turns in a row."
    return news
