"""Character files from other tools, and typed stat blocks, read into sheets."""

from passado.importers.imported import Imported
from passado.importers.sheets import read_sheet, read_sheets
from passado.importers.statblock import read_statblock

__all__ = ["Imported", "read_sheet", "read_sheets", "read_statblock"]
