"""The base of every stored type."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Building validators lazily keeps start-up short.
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. It validates nothing."""
        return self.model_copy(update=changes)
