"""`record`, which declares the plain values that need no validation."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform, overload

T = TypeVar("T")


@overload
def record(cls: type[T], /) -> type[T]: ...
@overload
def record(*, kw_only: bool = False, eq: bool = True) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: Any = None, /, *, kw_only: bool = False, eq: bool = True) -> Any:
    """Makes a hashable dataclass that only the type checker treats as frozen.

    A frozen dataclass compiles six methods at import, and sets its fields slowly. This compiles
    only `__init__`. With `eq=False`, instances are compared by identity.
    """
    if cls is None:
        return partial(record, kw_only=kw_only, eq=eq)
    # Without a docstring, `dataclass` inspects the signature to write one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    dataclass(cls, kw_only=kw_only, eq=False, repr=False)
    methods = {"__repr__": _repr, **(_comparisons(cls) if eq else {})}
    for name in methods.keys() - vars(cls).keys():
        setattr(cls, name, methods[name])
    return cls


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _comparisons(cls: Any) -> dict[str, Callable[..., object]]:
    """Returns an `__eq__` and a `__hash__` that go by a dataclass's fields."""
    values = attrgetter(*(each.name for each in fields(cls) if each.compare))

    def equals(self: object, other: object) -> object:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    return {"__eq__": equals, "__hash__": lambda self: hash(values(self))}
