"""The base of every stored type, and of the records that rules pass to each other."""

from typing import Self

from pydantic import BaseModel, ConfigDict

_new = object.__new__
_set_fields, _set_fields_set, _set_extra, _set_private = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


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
        _set_fields(copy, fields)
        _set_fields_set(copy, self.__pydantic_fields_set__)
        _set_extra(copy, None)
        _set_private(copy, None)
        return copy
