"""GURPS Character Assistant 5 files, and exports for Fantasy Grounds."""

from passado.importers.xmlsheets.fantasy_grounds import read_fantasy_grounds
from passado.importers.xmlsheets.gca import read_gca5

__all__ = ["read_fantasy_grounds", "read_gca5"]
