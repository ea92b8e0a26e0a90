"""Keeping what is worked out from a frozen value with that value, where it cannot go stale."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from passado.model.base import Frozen

R = TypeVar("R")
F = TypeVar("F", bound=Frozen)
Ts = TypeVarTuple("Ts")

_RECENT = 3


class WithMemo(Frozen):
    """A frozen value with room for results. A copy has none, and none is stored or compared."""

    __slots__ = ("_memo",)

    # Pydantic would make a private attribute of the annotation, and those are slow to read.
    if TYPE_CHECKING:
        _memo: dict[Hashable, Any]
    else:

        def __getattr__(self, name: str) -> Any:
            """Makes the room for results, when it is first asked for."""
            if name != "_memo":
                return super().__getattr__(name)
            object.__setattr__(self, name, memo := {})
            return memo


M = TypeVar("M", bound=WithMemo)

_MISSING: Any = object()


def memoized(function: Callable[[M, *Ts], R]) -> Callable[[M, *Ts], R]:
    """Makes a function run once for each sheet or figure, and for any further hashable values.

    Callers share the result.
    """

    @wraps(function)
    def once(owner: M, *more: *Ts) -> R:
        key = (function, more) if more else function
        result: R = owner._memo.get(key, _MISSING)
        if result is _MISSING:
            result = owner._memo[key] = function(owner, *more)
        return result

    return once


def for_recent(function: Callable[[F], R]) -> Callable[[F], R]:
    """Keeps a function's results for the last few values, such as maps, told apart by identity.

    It is for results too large to keep with every map in a fight's history.
    """
    recent: deque[tuple[F, R]] = deque(maxlen=_RECENT)

    @wraps(function)
    def once(value: F) -> R:
        for known, result in recent:
            if known is value:
                return result
        recent.appendleft((value, result := function(value)))
        return result

    return once
