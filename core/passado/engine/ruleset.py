"""An optional rule, and the rules in force compiled into one table of handlers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from passado.model.figure import Figure

D = TypeVar("D", contravariant=True)


class Phase(IntEnum):
    """The order in which handlers run, so that the order of the rules never changes a number."""

    BASE = 0
    """The phase of the edition's own handlers."""
    ADD = 1
    REMOVE = 2
    DEPENDENT = 3
    CAP = 4


@dataclass(frozen=True)
class Handler:
    hook: object
    function: Callable[..., Any]
    phase: Phase = Phase.ADD


class Role(Enum):
    """The part that a figure has in a hook's subject."""

    OWN = "figure"
    AGAINST = "opponent"


@dataclass(frozen=True)
class FigureHandler(Generic[D]):
    """A handler of a trait or a condition, which runs only for a figure that has it."""

    hook: object
    role: Role
    function: Callable[..., Any]
    phase: Phase

    def bound_to(self, data: D) -> Handler:
        """Returns the handler for one figure's trait or condition, which is its first argument."""
        return Handler(self.hook, partial(self.function, data), self.phase)


class HandlerSource(Protocol):
    """A source of a figure's own handlers: its traits, or its conditions."""

    def possible(self) -> Iterable[FigureHandler[Any]]:
        """Returns every handler that some figure could have."""

    def handlers(self, figure: Figure, hook: object, role: Role) -> Iterable[Handler]:
        """Returns the handlers that one figure has for a hook."""


@dataclass(frozen=True)
class Setting:
    id: str
    label: str
    default: bool = False


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    title: str
    summary: str
    source: str
    editions: tuple[int, ...] = (3, 4)
    settings: tuple[Setting, ...] = ()
    needs: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    """How Passado settles what the source leaves open."""
    hooks: tuple[Handler, ...]


class Ruleset:
    """The handlers of each hook under one set of rules. It is equal only to itself."""

    def __init__(self, handlers: Iterable[Handler], sources: Iterable[HandlerSource] = ()) -> None:
        self._hooks: dict[object, tuple[list[Handler], list[tuple[HandlerSource, Role]]]] = {}
        for handler in sorted(handlers, key=lambda handler: handler.phase):
            self._hooks.setdefault(handler.hook, ([], []))[0].append(handler)
        for source in sources:
            for hook, role in dict.fromkeys((each.hook, each.role) for each in source.possible()):
                self._hooks.setdefault(hook, ([], []))[1].append((source, role))

    def for_hook(self, hook: object) -> tuple[list[Handler], list[tuple[HandlerSource, Role]]]:
        """Returns a hook's handlers for everyone, and the sources that may add a figure's own."""
        return self._hooks.get(hook) or ([], [])
