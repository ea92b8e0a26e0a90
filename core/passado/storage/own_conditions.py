"""The conditions of the GM's own that are kept for reuse."""

from typing import Literal

from passado.combat.gm.conditions import Afflict
from passado.errors import Refused
from passado.model.base import Frozen
from passado.storage.documents import read_document
from passado.storage.folder import write_document

_NAME = "conditions.json"


class _Conditions(Frozen):
    format: Literal[1] = 1
    conditions: tuple[Afflict, ...] = ()
    """Each is the command that gives it, with no figure."""


def own_conditions() -> dict[str, Afflict]:
    """Returns the kept conditions by name. Raises `BadFile` if their file cannot be read."""
    return {each.condition: each for each in read_document(_NAME, _Conditions).conditions}


def keep_condition(command: Afflict) -> None:
    """Keeps a condition. Raises `Refused` if a different one has its name."""
    kept, new = own_conditions(), command.but(figure="")
    if kept.setdefault(new.condition, new) != new:
        raise Refused(f"Another condition is kept as “{new.condition}”. Forget it, or rename this.")
    write_document(_NAME, _Conditions(conditions=tuple(kept.values())))


def forget_condition(name: str) -> None:
    rest = (each for key, each in own_conditions().items() if key != name)
    write_document(_NAME, _Conditions(conditions=tuple(rest)))
