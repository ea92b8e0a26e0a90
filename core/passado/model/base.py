"""The base of every stored type, and of those that rules pass to each other."""

from dataclasses import dataclass
from typing import Self, TypeVar, dataclass_transform

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")

_SET_FIELDS, _SET_GIVEN, _SET_EXTRA, _SET_PRIVATE = (
    vars(BaseModel)[slot].__set__
    for slot in (
        "__dict__",
        "__pydantic_fields_set__",
        "__pydantic_extra__",
        "__pydantic_private__",
    )
)


@dataclass_transform(kw_only_default=True, frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A dataclass that the type checker holds frozen. A truly frozen one is slow to make."""
    return dataclass(kw_only=True, unsafe_hash=True)(cls)


class Frozen(BaseModel):
    # Building validators lazily keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. It validates nothing."""
        # As `model_copy` does, in a third of the time. Every event comes through here.
        copy = object.__new__(type(self))
        _SET_FIELDS(copy, self.__dict__ | changes)
        _SET_GIVEN(copy, self.__pydantic_fields_set__)
        _SET_EXTRA(copy, None)
        _SET_PRIVATE(copy, None)
        return copy
