"""GURPS Character Assistant 5 files, and exports for Fantasy Grounds."""

from passado.importers.xmlsheets.assistant import read_gca5
from passado.importers.xmlsheets.grounds import read_fantasy_grounds

__all__ = ["read_fantasy_grounds", "read_gca5"]
