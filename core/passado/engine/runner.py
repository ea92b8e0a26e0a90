"""Runs one command from input to input, and answers the questions that are automatic."""

from typing import Any, TypeVar

from passado.engine.command import Command
from passado.engine.game import Game, Interruption, Procedure
from passado.engine.questions import Check, Choice, Choose, Question, Roll
from passado.engine.rolls import Throw
from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.events import Event
from passado.model.figure import Out
from passado.wording import signed

T = TypeVar("T")


class Input(Frozen):
    """One thing that the GM did: a command, a choice, or neither and just a throw."""

    command: dict[str, Any] | None = None
    choice: Choice | None = None
    throw: Throw | None = None
    """The dice for the open roll, or for the leading roll that the command or choice comes to."""
    revised: dict[str, Throw] = {}
    """Rolls that the GM went back and changed, by id."""
    costs: tuple[dict[str, Any], ...] = ()
    """Commands that pay for the rolls that a rule has changed, and run first."""
    before: dict[str, Any] | None = None
    after: dict[str, Any] | None = None
    """`before` and `after` are edits that Passado made around the input, in the same step."""


class Runner:
    """The driver of a command. If `feed` raises, a new runner must replay the command."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.question: Question | None = None
        self._procedure: Procedure[None] | None = None
        self._revised: dict[str, Throw] = {}

    def feed(self, given: Input) -> tuple[Event, ...]:
        """Runs to the next open question, or the end of the command, and returns the events."""
        edits = [event for edit in (given.before, *given.costs) for event in self.edit(edit)]
        return (*edits, *self._run(given), *self.edit(given.after))

    def edit(self, command: dict[str, Any] | None) -> tuple[Event, ...]:
        """Runs a stored command that can be given at any time, and returns its events."""
        return self._run(Input(command=command)) if command else ()

    def _run(self, given: Input) -> tuple[Event, ...]:
        self._revised = given.revised
        reply = self._opening_reply(given)
        assert self._procedure
        try:
            while True:
                self.question = self._procedure.send(reply)
                reply = self._own_reply(self.question, given)
                if reply is None:
                    break
        except StopIteration:
            self.question = self._procedure = self.game.typed = None
        events, self.game.events = tuple(self.game.events), []
        return events

    def _opening_reply(self, given: Input) -> object:
        question = self.question
        if given.command is not None:
            command = Command.load(given.command)
            if question is None:
                self._procedure, self.game.typed = command.procedure(self.game), given.throw
                return None
            if not command.anytime:
                raise Refused(f"First settle this: {question.title.rstrip('…')}.")
            return Interruption(command.procedure(self.game))
        if isinstance(question, Choose) and given.choice:
            self.game.typed = given.throw
            return given.choice
        if isinstance(question, Check | Roll) and given.throw and not given.choice:
            return self._revision(question) or given.throw
        raise Refused(
            "That is no answer to the open question." if question else "Nothing is asked."
        )

    def _own_reply(self, question: Question, given: Input) -> Choice | Throw | None:
        if isinstance(question, Choose):
            return Choice(option=question.default) if question.automatic else None
        throw = None
        if question.leading:
            throw, self.game.typed = self.game.typed, None
        if revision := self._revision(question):
            return revision
        # Dice typed in an earlier step may no longer fit, and must not block every later input.
        if throw and (throw is given.throw or _fits(question, throw)):
            return throw
        roller = self.game.state.figures.get(question.figure or "")
        if question.secret or roller is None or roller.has(Out.DEAD):
            return Throw()
        return None if throw or roller.tag.player_rolls else Throw()

    def _revision(self, question: Check | Roll) -> Throw | None:
        throw = self._revised.get(self.game.next_roll_id(question.key))
        if throw is not None and not throw.by_rule:
            what = "rerolls" if throw.reroll else "sets the dice"
            if throw.modifier:
                what = f"gives {signed(throw.modifier)}"
            text = f"The GM {what}: {question.title}."
            self.game.note(text, question.figure, kind="gm", secret=question.secret)
        return throw


def _fits(question: Check | Roll, throw: Throw) -> bool:
    try:
        return not throw.real or question.real_total(throw) is not None
    except Refused:
        return False


def run_with_defaults(procedure: Procedure[T], total: int | None = None) -> T:
    """Runs a procedure with default choices, and with seeded dice or one total for every check."""
    reply: Choice | Throw | None = None
    try:
        while True:
            question = procedure.send(reply)
            if isinstance(question, Choose):
                reply = Choice(option=question.default)
            else:
                reply = Throw(total=total if isinstance(question, Check) else None)
    except StopIteration as stop:
        result: T = stop.value
        return result
