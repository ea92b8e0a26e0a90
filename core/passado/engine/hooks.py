"""The kinds of hook by which editions, optional rules, traits and conditions take part in play.

`HOOK(function)` makes a handler for an edition or an optional rule, which runs for everyone.
`HOOK.own(function)` makes one for a trait or a condition, which runs when the figure that has it
is the one acting, and `HOOK.against(function)` one that runs when that figure is the opponent.
Those functions take the trait or the condition as a first argument.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from passado.engine.game import Game, Procedure
from passado.engine.ruleset import FigureHandler, Handler, Phase, Role
from passado.model.figure import Figure

S = TypeVar("S")
V = TypeVar("V")
D = TypeVar("D")

_PHASE = attrgetter("phase")


class Hook(Generic[S]):
    """A place where rules take part, each being handed a subject of type `S`.

    `figure` and `opponent` find, in a subject, those whose traits and conditions take part too.
    Each returns a figure or its id.
    """

    def __init__(
        self,
        figure: Callable[[S], Figure | str] | None = None,
        opponent: Callable[[S], Figure | str] | None = None,
    ) -> None:
        finders = {Role.OWN: figure, Role.AGAINST: opponent}
        self._finders = {role: find for role, find in finders.items() if find}
        self._taken: list[tuple[tuple[object, Role], Callable[[S], Any]]] = []
        """The key and the finder of each role that some trait or condition has a handler for."""

    def _handlers(self, game: Game, subject: S) -> list[Handler]:
        """Returns the ruleset's handlers with those of the figures involved, in order of phase."""
        ruleset = game.ruleset
        handlers = ruleset.shared[self]
        for key, find in self._taken:
            found = find(subject)
            if own := ruleset.handlers_of(game[found] if type(found) is str else found).get(key):
                handlers = [*handlers, *own]
                handlers.sort(key=_PHASE)
        return handlers

    def has_handlers(self, game: Game, subject: S) -> bool:
        """Returns whether any rule, trait or condition would take part."""
        return bool(self._handlers(game, subject))

    def _for(self, role: Role, function: Callable[..., Any], phase: Phase) -> FigureHandler[Any]:
        if role not in self._finders:
            raise TypeError(f"{function} cannot take part in a hook that has no {role.value}.")
        taken = {role, *(each for (_, each), _ in self._taken)}
        self._taken = [((self, it), find) for it, find in self._finders.items() if it in taken]
        return FigureHandler(self, role, function, phase)


class Adjust(Hook[S], Generic[S, V]):
    """A hook whose handlers each change a value in turn."""

    def __call__(self, function: Callable[[Game, S, V], V], phase: Phase = Phase.ADD) -> Handler:
        return Handler(self, function, phase)

    def own(
        self, function: Callable[[D, Game, S, V], V], phase: Phase = Phase.ADD
    ) -> FigureHandler[D]:
        return self._for(Role.OWN, function, phase)

    def against(
        self, function: Callable[[D, Game, S, V], V], phase: Phase = Phase.ADD
    ) -> FigureHandler[D]:
        return self._for(Role.AGAINST, function, phase)

    def apply(self, game: Game, subject: S, value: V) -> V:
        for handler in self._handlers(game, subject):
            value = handler.function(game, subject, value)
        return value


class Offer(Hook[S], Generic[S, V]):
    """A hook whose handlers add to a list: of options, or of reasons why something is barred."""

    def __call__(self, function: Callable[[Game, S], Iterable[V]]) -> Handler:
        return Handler(self, function)

    def own(self, function: Callable[[D, Game, S], Iterable[V]]) -> FigureHandler[D]:
        return self._for(Role.OWN, function, Phase.ADD)

    def against(self, function: Callable[[D, Game, S], Iterable[V]]) -> FigureHandler[D]:
        return self._for(Role.AGAINST, function, Phase.ADD)

    def all(self, game: Game, subject: S) -> list[V]:
        offered: list[V] = []
        for handler in self._handlers(game, subject):
            offered += handler.function(game, subject)
        return offered

    def first(self, game: Game, subject: S) -> V | None:
        offer: V
        for handler in self._handlers(game, subject):
            for offer in handler.function(game, subject):
                return offer
        return None


class React(Hook[S]):
    """A hook whose handlers act at a named moment. One that asks questions is a generator."""

    def __call__(
        self, function: Callable[[Game, S], Procedure[None] | None], phase: Phase = Phase.ADD
    ) -> Handler:
        return Handler(self, function, phase)

    def own(
        self, function: Callable[[D, Game, S], Procedure[None] | None], phase: Phase = Phase.ADD
    ) -> FigureHandler[D]:
        return self._for(Role.OWN, function, phase)

    def against(
        self, function: Callable[[D, Game, S], Procedure[None] | None], phase: Phase = Phase.ADD
    ) -> FigureHandler[D]:
        return self._for(Role.AGAINST, function, phase)

    def run(self, game: Game, subject: S) -> Procedure[None]:
        for handler in self._handlers(game, subject):
            yield from handler.function(game, subject) or ()


class Notify(Hook[S]):
    """A hook whose handlers act at a moment when no question can be asked."""

    def __call__(self, function: Callable[[Game, S], None]) -> Handler:
        return Handler(self, function)

    def own(self, function: Callable[[D, Game, S], None]) -> FigureHandler[D]:
        return self._for(Role.OWN, function, Phase.ADD)

    def run(self, game: Game, subject: S) -> None:
        for handler in self._handlers(game, subject):
            handler.function(game, subject)


class Replace(Hook[S], Generic[S, V]):
    """A hook whose handlers may take over a procedure. One declines by returning None."""

    def __call__(self, function: Callable[[Game, S], Procedure[V | None]]) -> Handler:
        return Handler(self, function)

    def own(self, function: Callable[[D, Game, S], Procedure[V | None]]) -> FigureHandler[D]:
        return self._for(Role.OWN, function, Phase.ADD)

    def run(self, game: Game, subject: S) -> Procedure[V | None]:
        for handler in self._handlers(game, subject):
            result: V | None = yield from handler.function(game, subject)
            if result is not None:
                return result
        return None


class Provide(Generic[V]):
    """A value that every ruleset has exactly one of."""

    def __call__(self, value: V) -> Handler:
        return Handler(self, lambda: value)

    def of(self, game: Game) -> V:
        value: V = game.ruleset.shared[self][0].function()
        return value
