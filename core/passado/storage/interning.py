"""Makes equal parts of a loaded history one object, which more than halves its memory.

In play an event shares most of its parts with the one before. Read from a file, each has copies.
"""

from typing import Any, TypeVar

from cachetools import FIFOCache
from pydantic import BaseModel

_Model = TypeVar("_Model", bound=BaseModel)

_MODEL_CLASS = type(BaseModel)
"""Testing a class against this is far quicker than `isinstance`, which pydantic overrides."""
_MOST_REMEMBERED = 20_000
_SMALL = 8


class Interner:
    def __init__(self) -> None:
        self._seen: FIFOCache[tuple[object, ...], Any] = FIFOCache(_MOST_REMEMBERED)
        self._field_names: dict[type, set[str]] = {}

    def interned(self, model: _Model) -> _Model:
        """Returns an equal model, made of parts that were seen lately."""
        kind, fields = type(model), dict(vars(model))
        parts: list[object] = [kind]
        for name, value in fields.items():
            sort = type(value)
            if type(sort) is _MODEL_CLASS:
                fields[name] = value = self.interned(value)
                parts.append(id(value))
            elif sort is tuple and value and type(type(value[0])) is _MODEL_CLASS:
                fields[name] = value = tuple(map(self.interned, value))
                parts.append(tuple(map(id, value)))
            elif sort in (dict, list):
                parts.append(repr(value) if len(value) <= _SMALL else id(value))
            else:
                parts.append(value)
        shared: _Model | None = self._seen.get(key := tuple(parts))
        if shared is None:
            # The set of field names is most of a model's size, so all of a kind share one.
            names = self._field_names.setdefault(kind, set(fields))
            shared = self._seen[key] = kind.model_construct(names, **fields)
        return shared
