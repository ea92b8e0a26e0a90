"""The sets of rules that the GM has saved under names of their own."""

from typing import Literal

from passado.errors import Refused
from passado.model.base import Frozen
from passado.model.state import Rules
from passado.storage.documents import read_document
from passado.storage.folder import write_document

_NAME = "presets.json"


class _Presets(Frozen):
    format: Literal[1] = 1
    presets: tuple[Rules, ...] = ()


def own_presets() -> dict[str, Rules]:
    """Returns the GM's presets by name. Raises `BadFile` if their file cannot be read."""
    return {rules.name: rules for rules in read_document(_NAME, _Presets).presets}


def keep_preset(rules: Rules) -> None:
    """Saves a preset, or raises `Refused` if another has its name in any letter case."""
    presets = own_presets()
    for name, kept in presets.items():
        if name.casefold() == rules.name.casefold() and kept != rules:
            raise Refused(
                f"You already have a preset called {name}. "
                "Pick another name, or forget that one first."
            )
    _write({**presets, rules.name: rules})


def forget_preset(name: str) -> None:
    _write({key: rules for key, rules in own_presets().items() if key != name})


def _write(presets: dict[str, Rules]) -> None:
    write_document(_NAME, _Presets(presets=tuple(presets.values())))
