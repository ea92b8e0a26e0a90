"""Keeping what is worked out from a frozen value with that value, where it cannot go stale."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from passado.model.base import Frozen

R = TypeVar("R")
F = TypeVar("F", bound=Frozen)
Ts = TypeVarTuple("Ts")

_RECENT = 3


class WithMemo(Frozen):
    """A frozen value with room for results. A copy has none, and none is stored or compared."""

    __slots__ = ("_memo",)


M = TypeVar("M", bound=WithMemo)

_slot = vars(WithMemo)["_memo"]
_memo_of, _set_memo = _slot.__get__, _slot.__set__


def memoized(function: Callable[[M, *Ts], R]) -> Callable[[M, *Ts], R]:
    """Makes a function run once for each sheet or figure, and for any further hashable values.

    Callers share the result.
    """

    @wraps(function)
    def once(owner: M, *more: *Ts) -> R:
        key = (function, more) if more else function
        try:
            result: R = _memo_of(owner)[key]
            return result
        except AttributeError:
            _set_memo(owner, {})
        except KeyError:
            pass
        result = _memo_of(owner)[key] = function(owner, *more)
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
