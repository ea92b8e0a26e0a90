"""Passado's rules core. The names in `__all__` are its public interface; the rest is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "AddFigure",
    "Attack",
    "BadFile",
    "Cast",
    "ChooseManeuver",
    "Dismount",
    "EndTurn",
    "Fight",
    "Flee",
    "Hex",
    "Mount",
    "Move",
    "PassadoError",
    "Refused",
    "Remark",
    "StartFight",
    "Use",
    "read_sheet",
    "read_sheets",
]

if TYPE_CHECKING:
    from passado.combat.attack import Attack
    from passado.combat.gm.overrides import Remark
    from passado.combat.gm.setup import AddFigure
    from passado.combat.maneuvers.move import Move
    from passado.combat.maneuvers.use_item import Use
    from passado.combat.planning.choose_maneuver import ChooseManeuver
    from passado.combat.riding.mounting import Dismount, Mount
    from passado.combat.sequence.fleeing import Flee
    from passado.combat.sequence.turns import EndTurn, StartFight
    from passado.errors import BadFile, PassadoError, Refused
    from passado.fight import Fight
    from passado.geometry import Hex
    from passado.importers.sheets import read_sheet, read_sheets
    from passado.magic.casting import Cast
else:
    # Each loads when it is first asked for, so that the first screen need not wait for the rules.
    _HOMES = {
        "AddFigure": "passado.combat.gm.setup",
        "Attack": "passado.combat.attack",
        "BadFile": "passado.errors",
        "Cast": "passado.magic.casting",
        "ChooseManeuver": "passado.combat.planning.choose_maneuver",
        "Dismount": "passado.combat.riding.mounting",
        "EndTurn": "passado.combat.sequence.turns",
        "Fight": "passado.fight",
        "Flee": "passado.combat.sequence.fleeing",
        "Hex": "passado.geometry",
        "Mount": "passado.combat.riding.mounting",
        "Move": "passado.combat.maneuvers.move",
        "PassadoError": "passado.errors",
        "Refused": "passado.errors",
        "Remark": "passado.combat.gm.overrides",
        "StartFight": "passado.combat.sequence.turns",
        "Use": "passado.combat.maneuvers.use_item",
        "read_sheet": "passado.importers.sheets",
        "read_sheets": "passado.importers.sheets",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'passado' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
