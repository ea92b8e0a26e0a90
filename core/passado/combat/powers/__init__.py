"""Auras, death blasts, lasting areas, and other attacks that are not made in the usual way."""
