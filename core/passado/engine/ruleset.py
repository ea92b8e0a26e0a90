"""An optional rule, and the rules in force compiled into one table of handlers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any


class Phase(IntEnum):
    """Adjustments run phase by phase, so the order of the rules never changes a number."""

    BASE = 0
    """The edition's own."""
    ADD = 1
    REMOVE = 2
    DEPENDENT = 3
    CAP = 4


@dataclass(frozen=True)
class Handler:
    hook: object
    function: Callable[..., Any]
    phase: Phase = Phase.ADD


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


class Ruleset(dict[object, list[Callable[..., Any]]]):
    """The functions of each hook. Two rulesets are the same only if they are one object."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, handlers: Iterable[Handler]) -> None:
        for handler in sorted(handlers, key=lambda handler: handler.phase):
            self[handler.hook].append(handler.function)

    def __missing__(self, hook: object) -> list[Callable[..., Any]]:
        return self.setdefault(hook, [])
