"""Fourth-edition equipment by name, and the finished sheet of a fighter who carries it."""

from passado.armory.fighter import build_sheet
from passado.armory.items import equipment_names, find_equipment

__all__ = ["build_sheet", "equipment_names", "find_equipment"]
