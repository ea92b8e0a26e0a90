"""The effects that the GM has given to spells, kept for every fight."""

from typing import Literal

from pydantic import Field

from passado.model.base import Frozen
from passado.model.spell import OwnEffect
from passado.storage.documents import read_document
from passado.storage.folder import write_document

_NAME = "spell-effects.json"


class _Effects(Frozen):
    format: Literal[1] = 1
    effects: dict[str, OwnEffect] = Field(default_factory=dict)


def kept_effects() -> dict[str, OwnEffect]:
    """Returns the kept effects by spell. Raises `BadFile` if their file cannot be read."""
    return read_document(_NAME, _Effects).effects


def keep_effect(key: str, effect: OwnEffect | None) -> None:
    """Keeps a spell's effect in place of any earlier one, or with None forgets it."""
    others = {name: each for name, each in kept_effects().items() if name != key}
    write_document(_NAME, _Effects(effects=others | ({key: effect} if effect else {})))
