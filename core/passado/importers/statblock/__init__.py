"""Stat blocks, typed or pasted from a book."""

from passado.importers.statblock.fighter import read_statblock

__all__ = ["read_statblock"]
