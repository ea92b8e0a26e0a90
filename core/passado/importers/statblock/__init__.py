"""Stat blocks, typed or pasted from a book."""

from passado.importers.statblock.fighter import has_a_statblock, read_statblock, read_statblocks

__all__ = ["has_a_statblock", "read_statblock", "read_statblocks"]
