"""What the map shows only when it is wanted, unless the GM switches it on."""

from enum import StrEnum


class Layer(StrEnum):
    """A layer of the map. Its value is its name in the View menu."""

    BANDS = "Every movement band"
    FIRE = "Lines of fire"
    HEIGHTS = "Heights"
    HEXES = "Hexes on a picture"
