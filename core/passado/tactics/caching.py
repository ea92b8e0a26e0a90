"""Caches for suggested turns. A key is a whole value less named fields, so new fields count."""

from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from typing import Any, Generic, TypeVar

from cachetools import FIFOCache

from passado.geometry import Hex
from passado.model.base import Frozen
from passado.model.battlefield import Battlefield
from passado.model.figure import Figure
from passado.model.memo import memoized
from passado.model.sheet import Sheet

T = TypeVar("T")

_PLAIN = frozenset((str, int, bool, float, type(None)))


class Cache(Generic[T]):
    """A cache of results by key, which drops the oldest when it is full."""

    def __init__(self, size: int) -> None:
        self._results: FIFOCache[Hashable, T] = FIFOCache(size)

    def get(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Returns the result for a key, working it out if it is not kept."""
        try:
            return self._results[key]
        except KeyError:
            result = self._results[key] = work_out()
            return result


class _ByIdentity:
    """Stands in a key for a large frozen value, and keeps it alive so that its id is not reused."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.value is self.value


def key_of(value: Any, without: tuple[str, ...] = ()) -> Hashable:
    """Returns a key that is equal only for equal values, ignoring the fields named in `without`."""
    kind = type(value)
    if kind in _PLAIN:
        plain: Hashable = value
        return plain
    if kind is Sheet or kind is Battlefield:
        return _ByIdentity(value)
    if kind is tuple or kind is list:
        return tuple([key_of(each) for each in value])
    if kind is Hex:
        return tuple(value)
    if kind is Figure and not without:
        return _key_of_figure(value)
    if kind is dict:
        return tuple([(key, key_of(each)) for key, each in value.items()])
    if isinstance(value, Frozen) or is_dataclass(value):
        return _key_of_fields(value, without)
    hashable: Hashable = value
    return hashable


def _key_of_fields(value: object, without: tuple[str, ...] = ()) -> Hashable:
    fields = vars(value).items()
    return tuple([v if type(v) in _PLAIN else key_of(v) for n, v in fields if n not in without])


_key_of_figure: Callable[[Figure], Hashable] = memoized(_key_of_fields)
