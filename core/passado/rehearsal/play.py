"""Plays a fight on suggestions, one at a time: for its result alone, or with its whole log."""

from typing import Protocol

from passado import catalog
from passado.combat.sequence.turns import EndTurn, StartFight, sides_standing
from passado.duel.timeline import Advance, agenda
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choice, Choose, Question
from passado.engine.rolls import Throw
from passado.errors import Refused
from passado.fight import Fight
from passado.model.state import State
from passado.tactics import SuggestionCache, answer, playable, same_turn

_END_TURN = EndTurn()
_SEEDED_DICE = Throw()


class Playthrough(Protocol):
    """A fight that takes commands with nobody at the table."""

    @property
    def game(self) -> Game: ...

    def do(self, command: Command) -> None:
        """Carries out a command to its end, answering every question."""

    def follow(self, plan: tuple[Command, ...]) -> bool:
        """Carries out the `playable` part of a plan, and returns whether it had one."""


class Unlogged:
    """A playthrough that keeps no log and no history."""

    def __init__(self, state: State) -> None:
        self.game = Game(state, catalog.rulebook, quiet=True)

    def do(self, command: Command) -> None:
        procedure = command.procedure(self.game)
        self._answer(procedure, next(procedure, None))

    def follow(self, plan: tuple[Command, ...]) -> bool:
        # With no log to spoil, a plan need not be tried first: a refused one is taken back.
        game, untouched = self.game, self.game.scratch()
        for command in plan:
            procedure = command.procedure(game)
            try:
                question = next(procedure, None)
            except Refused:
                self.game = untouched
                return False
            self._answer(procedure, question)
            if question or not same_turn(untouched.state, game.state):
                break
        return True

    def _answer(self, procedure: Procedure[None], question: Question | None) -> None:
        """Answers a procedure's open question, if it has one, and all that follow."""
        try:
            while question:
                if not isinstance(question, Choose):
                    question = procedure.send(_SEEDED_DICE)
                elif question.automatic:
                    question = procedure.send(Choice(option=question.default))
                else:
                    question = procedure.send(answer(self.game, question))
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

    def follow(self, plan: tuple[Command, ...]) -> bool:
        commands = playable(self.game, plan)
        for command in commands:
            self.do(command)
        return bool(commands)


def play_suggestion(play: Playthrough, suggestions: SuggestionCache) -> None:
    """Plays on to the next decision. What happens depends on the state and its seed alone."""
    before = play.game.state
    if before.phase != "fighting":
        play.do(StartFight())
    elif before.turn is None:
        play.do(Advance() if agenda(play.game) else _END_TURN)
    elif not (any(map(play.follow, suggestions.plans(play.game))) and _goes_on(before, play.game)):
        play.do(_END_TURN)


def _goes_on(before: State, game: Game) -> bool:
    """Returns whether play can go on after a plan, without the turn being ended."""
    if not same_turn(before, game.state) or len(sides_standing(game.state)) < 2:
        return True
    turn = game.turn
    return turn != before.turn and (bool(turn.blows) or not turn.maneuver)
