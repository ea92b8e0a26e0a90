"""An optional rule, and the rules in force compiled into one table of handlers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from passado.model.figure import Figure
from passado.records import record

D = TypeVar("D", contravariant=True)


class Phase(IntEnum):
    """The order in which handlers run, so that the order of the rules never changes a number."""

    BASE = 0
    """The phase of the edition's own handlers."""
    ADD = 1
    REMOVE = 2
    DEPENDENT = 3
    CAP = 4


class Handler(NamedTuple):
    hook: object
    function: Callable[..., Any]
    phase: Phase = Phase.ADD


class Role(StrEnum):
    """The part that a figure has in a hook's subject."""

    OWN = "figure"
    AGAINST = "opponent"


@record
class FigureHandler(Generic[D]):
    """A handler of a trait or a condition, which runs only for a figure that has it."""

    hook: object
    role: Role
    function: Callable[..., Any]
    phase: Phase

    def bound_to(self, data: D) -> Handler:
        """Returns the handler for one figure's trait or condition, which is its first argument."""
        return Handler(self.hook, partial(self.function, data), self.phase)


HandlerTable = Mapping[tuple[object, Role], Sequence[Handler]]
"""The handlers of one figure's traits and conditions, by hook and role."""


@record
class Setting:
    id: str
    label: str
    default: bool = False


@record(kw_only=True)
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

    def __init__(
        self, handlers: Iterable[Handler], handlers_of: Callable[[Figure], HandlerTable]
    ) -> None:
        self.shared: defaultdict[object, list[Handler]] = defaultdict(list)
        """The handlers that run for everyone, by hook, in order of phase."""
        for handler in sorted(handlers, key=lambda handler: handler.phase):
            self.shared[handler.hook].append(handler)
        self.handlers_of = handlers_of
