"""The base of every stored type, and of the records that rules pass to each other."""

from typing import Self

from pydantic import BaseModel, ConfigDict

_new, _set = object.__new__, object.__setattr__


def _no_such_field(value: object, changes: dict[str, object]) -> TypeError:
    unknown = min(changes.keys() - vars(value).keys())
    return TypeError(f"{type(value).__name__} has no field {unknown!r}.")


class Copyable:
    """The base of a record that is copied too often for `dataclasses.replace`."""

    def but(self, **changes: object) -> Self:
        """Returns a copy with some fields changed. It checks their names, but not their values."""
        own, copy = self.__dict__, _new(type(self))
        copy.__dict__ = fields = own | changes
        if len(fields) > len(own):
            raise _no_such_field(self, changes)
        return copy


class Frozen(BaseModel):
    # Building validators lazily keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """Returns a copy with some fields changed. It checks their names, but not their values."""
        # This is what `model_copy` does, in a third of the time. Every event comes through here.
        own, copy = self.__dict__, _new(type(self))
        fields = own | changes
        if len(fields) > len(own):
            raise _no_such_field(self, changes)
        _set(copy, "__dict__", fields)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy
