"""Hexes, facing and arcs."""

from passado.geometry.arcs import Arc, arc_of, bearing, direction_to, in_melee_arc, sides_between
from passado.geometry.hexes import COMPASS, DIRECTIONS, Hex

__all__ = [
    "COMPASS",
    "DIRECTIONS",
    "Arc",
    "Hex",
    "arc_of",
    "bearing",
    "direction_to",
    "in_melee_arc",
    "sides_between",
]
