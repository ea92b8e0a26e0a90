"""Plays a fight on suggestions, one at a time: for its result alone, or with its whole log."""

from typing import Protocol

from passado import catalog
from passado.combat.sequence.turns import EndTurn, StartFight, sides_standing
from passado.duel.timeline import Advance, agenda
from passado.engine.command import Command
from passado.engine.game import Game
from passado.engine.questions import Choice, Choose
from passado.engine.rolls import Throw
from passado.fight import Fight
from passado.model.state import State
from passado.tactics import SuggestionCache, answer, same_turn

_END_TURN = EndTurn()
_SEEDED_DICE = Throw()


class Playthrough(Protocol):
    """A fight that takes commands with nobody at the table."""

    @property
    def game(self) -> Game: ...

    def do(self, command: Command) -> None:
        """Carries out a command to its end, answering every question."""


class Unlogged:
    """A playthrough that keeps no log and no history."""

    def __init__(self, state: State) -> None:
        self.game = Game(state, catalog.rulebook, quiet=True)

    def do(self, command: Command) -> None:
        procedure = command.procedure(self.game)
        reply: Choice | Throw | None = None
        try:
            while True:
                question = procedure.send(reply)
                if not isinstance(question, Choose):
                    reply = _SEEDED_DICE
                elif question.automatic:
                    reply = Choice(option=question.default)
                else:
                    reply = answer(self.game, question)
        except StopIteration:
            pass


class Logged:
    """A playthrough of a real fight, with every step in its log."""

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


def play_suggestion(play: Playthrough, suggestions: SuggestionCache) -> None:
    """Plays on to the next decision. What happens depends on the state and its seed alone."""
    before = play.game.state
    if before.phase != "fighting":
        play.do(StartFight())
    elif before.turn is None:
        play.do(Advance() if agenda(play.game) else _END_TURN)
    elif not _act(play, suggestions.commands(play.game)):
        play.do(_END_TURN)


def _act(play: Playthrough, commands: tuple[Command, ...]) -> bool:
    """Gives some commands, and returns whether play can go on without ending the turn."""
    before = play.game.state
    for command in commands:
        play.do(command)
        state = play.game.state
        if not same_turn(before, state) or len(sides_standing(state)) < 2:
            return True
    turn = play.game.turn
    return turn != before.turn and (bool(turn.blows) or not turn.maneuver)
