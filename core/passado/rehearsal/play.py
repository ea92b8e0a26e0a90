"""A stretch of play: one suggestion, carried out to the next decision."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol

from passado import catalog
from passado.combat.sequence.turns import EndTurn, StartFight, sides_standing
from passado.duel.timeline import Advance, agenda
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choice, Choose, Roll
from passado.engine.rolls import Throw
from passado.fight import Fight
from passado.model.state import State
from passado.tactics import Tactician, answer, same_turn

_END_TURN = EndTurn()


@lru_cache(maxsize=1000)
def _throw(total: int) -> Throw:
    return Throw(total=total)


class Table(Protocol):
    @property
    def game(self) -> Game: ...

    def do(self, command: Command) -> None:
        """Carries it out to the end."""


class RehearsedGame(Game):
    """It keeps no log, and does not work out a question whose answer it has been told."""

    def __init__(self, state: State, foreknown: Sequence[Choice]) -> None:
        super().__init__(state, catalog.rulebook, quiet=True)
        self._foreknown = foreknown
        self.chosen: list[Choice] = []

    def choose(self, build: Callable[[], Choose]) -> Procedure[Choice]:
        if len(self.chosen) < len(self._foreknown):
            self.recheck()
            choice = self._foreknown[len(self.chosen)]
        else:
            choice = yield from super().choose(build)
        self.chosen.append(choice)
        return choice


class BareTable:
    """The rules on one live generator, with no log and no history."""

    def __init__(self, game: Game, roll: Callable[[Check | Roll], int]) -> None:
        self.game, self._roll = game, roll

    def do(self, command: Command) -> None:
        game = self.game
        procedure = command.procedure(game)
        reply: Choice | Throw | None = None
        try:
            while True:
                question = procedure.send(reply)
                if not isinstance(question, Choose):
                    reply = _throw(self._roll(question))
                elif question.automatic:
                    reply = Choice(option=question.default)
                else:
                    reply = answer(game, question)
        except StopIteration:
            pass


class RecordedTable:
    """A real fight, with every step in its log."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    @property
    def game(self) -> Game:
        return catalog.game_of(self._fight.state)

    def do(self, command: Command) -> None:
        fight = self._fight
        fight.do(command)
        while isinstance(fight.question, Choose):
            fight.choose(answer(self.game, fight.question))


def play_stretch(table: Table, tactician: Tactician) -> None:
    """What happens depends on the state and the dice alone."""
    before = table.game.state
    if before.phase != "fighting":
        table.do(StartFight())
    elif before.turn is None:
        table.do(Advance() if agenda(table.game) else _END_TURN)
    elif not _act(table, tactician.commands(table.game)):
        table.do(_END_TURN)


def _act(table: Table, commands: tuple[Command, ...]) -> bool:
    """Says whether play can go on without ending the turn."""
    before = table.game.state
    for command in commands:
        table.do(command)
        state = table.game.state
        if not same_turn(before, state) or len(sides_standing(state)) < 2:
            return True
    turn = table.game.turn
    return turn != before.turn and (bool(turn.blows) or not turn.maneuver)
