"""Cuts the memory that a loaded history takes to about two fifths.

In play an event shares most of its parts with the one before. Read from a file, each has copies.
"""

from typing import Any, TypeVar

from pydantic import BaseModel

_Model = TypeVar("_Model", bound=BaseModel)

_MODEL_CLASS = type(BaseModel)
"""Testing a class against this is far quicker than `isinstance`, which pydantic overrides."""
_MOST_REMEMBERED = 20_000
_SMALL = 8


class Sharing:
    def __init__(self) -> None:
        self._seen: dict[tuple[object, ...], Any] = {}
        self._names: dict[type, set[str]] = {}

    def of(self, model: _Model) -> _Model:
        """An equal model, made of parts seen lately. The one given must be nobody else's."""
        kind, fields = type(model), vars(model)
        key: list[object] = [kind]
        for name, value in fields.items():
            sort = type(value)
            if type(sort) is _MODEL_CLASS:
                fields[name] = value = self.of(value)
                key.append(id(value))
            elif sort is tuple and value and type(type(value[0])) is _MODEL_CLASS:
                fields[name] = value = tuple(map(self.of, value))
                key.append(tuple(map(id, value)))
            elif sort in (dict, list):
                key.append(repr(value) if len(value) <= _SMALL else id(value))
            else:
                key.append(value)
        # pydantic's record of which fields were given is most of a model's size, and is not used.
        names = self._names.setdefault(kind, model.__pydantic_fields_set__)
        object.__setattr__(model, "__pydantic_fields_set__", names)
        if len(self._seen) > _MOST_REMEMBERED:
            self._seen.clear()
        shared: _Model = self._seen.setdefault(tuple(key), model)
        return shared
