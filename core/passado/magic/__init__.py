"""Spells: reading them off a sheet, casting them, and what they do."""
