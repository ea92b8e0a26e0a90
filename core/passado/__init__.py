"""Passado's rules core. The names in `__all__` are its public interface; the rest is internal."""

from passado.combat.attack import Attack
from passado.combat.choosing import ChooseManeuver
from passado.combat.movement import Move
from passado.combat.overrides import Remark
from passado.combat.staging import AddFigure
from passado.combat.turns import EndTurn, StartFight
from passado.errors import BadFile, PassadoError, Refused
from passado.fight import Fight
from passado.geometry import Hex
from passado.importers import read_sheet, read_sheets

__all__ = [
    "AddFigure",
    "Attack",
    "BadFile",
    "ChooseManeuver",
    "EndTurn",
    "Fight",
    "Hex",
    "Move",
    "PassadoError",
    "Refused",
    "Remark",
    "StartFight",
    "read_sheet",
    "read_sheets",
]
