"""The kinds of hook by which editions and optional rules take part in a procedure.

Calling a hook with a function makes the handler that a rule lists.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Handler, Phase

S = TypeVar("S")
V = TypeVar("V")


class Adjust(Generic[S, V]):
    """Changes a value."""

    def __call__(self, function: Callable[[Game, S, V], V], phase: Phase = Phase.ADD) -> Handler:
        return Handler(self, function, phase)

    def apply(self, game: Game, subject: S, value: V) -> V:
        for function in game.ruleset[self]:
            value = function(game, subject, value)
        return value


class Offer(Generic[S, V]):
    """Adds to a list: of options, or of reasons why something is not allowed."""

    def __call__(self, function: Callable[[Game, S], Iterable[V]]) -> Handler:
        return Handler(self, function)

    def all(self, game: Game, subject: S) -> list[V]:
        return [value for function in game.ruleset[self] for value in function(game, subject)]

    def first(self, game: Game, subject: S) -> V | None:
        return next((v for function in game.ruleset[self] for v in function(game, subject)), None)


class React(Generic[S]):
    """Acts at a named moment. A handler that asks questions is a generator."""

    def __call__(
        self, function: Callable[[Game, S], Procedure[None] | None], phase: Phase = Phase.ADD
    ) -> Handler:
        return Handler(self, function, phase)

    def run(self, game: Game, subject: S) -> Procedure[None]:
        for function in game.ruleset[self]:
            yield from function(game, subject) or ()


class Replace(Generic[S, V]):
    """Takes over a procedure, or declines by returning None."""

    def __call__(self, function: Callable[[Game, S], Procedure[V | None]]) -> Handler:
        return Handler(self, function)

    def run(self, game: Game, subject: S) -> Procedure[V | None]:
        for function in game.ruleset[self]:
            result: V | None = yield from function(game, subject)
            if result is not None:
                return result
        return None


class Provide(Generic[V]):
    """A value that every ruleset has exactly one of."""

    def __call__(self, value: V) -> Handler:
        return Handler(self, lambda: value)

    def of(self, game: Game) -> V:
        value: V = game.ruleset[self][0]()
        return value
