"""The base of every stored type, and of the records that rules pass to each other."""

from dataclasses import dataclass
from typing import Self, TypeVar, dataclass_transform

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """Makes a dataclass that only the type checker treats as frozen, since real ones are slow."""
    return dataclass(kw_only=True, unsafe_hash=True)(cls)


class Frozen(BaseModel):
    # Building validators lazily keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """Returns a copy with some fields changed. It checks their names, but not their values."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {min(unknown)!r}.")
        return self.model_copy(update=changes)
