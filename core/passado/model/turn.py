"""What a figure has done so far in its turn."""

from typing import Any, Literal

from passado.geometry import Hex
from passado.model.base import Frozen

StrideKind = Literal["forward", "sidestep", "back", "turn", "rise", "vertical"]
"""The kinds of stride. A "rise" spends a step on kneeling or standing up in place."""


class Stride(Frozen):
    """One hex moved or one hex side turned, with where it leaves the figure."""

    kind: StrideKind
    hex: Hex
    facing: int
    cost: float
    altitude: int | None = None
    """The altitude that it leaves a flyer at. None if it does not change it."""
    feat: str = ""
    """The jump, climb or other feat that it takes, if any. It may then cross several hexes."""


class Blow(Frozen):
    """An attack that the figure has still to make this turn."""

    feint: bool = False
    foe: str | None = None
    """The id of the foe that it must be aimed at, if that is settled."""
    not_foe: str | None = None
    weapon: str | None = None
    """The id of the weapon that it must use, if that is settled."""
    options: dict[str, int] = {}
    """Attack options that it inherits from the blow before."""


class Interrupted(Frozen):
    """A command to go on with once a waiting figure has acted."""

    at: Hex
    """Where its figure stood. If it has been moved, the command is dropped."""
    command: dict[str, Any]
    dice: dict[str, Any] | None
    """A throw that was typed with the command."""


class Turn(Frozen):
    figure: str
    start: Hex
    start_facing: int = 0
    maneuver: str | None = None
    """The id of its maneuver. None until one is chosen, or what the figure does leaves no doubt."""
    acted: bool = False
    """Whether the maneuver has been used, and so cannot be changed."""
    path: tuple[Stride, ...] = ()
    moved_before_acting: int = 0
    """How many of the path's strides came before the action."""
    blows: tuple[Blow, ...] = ()
    used: tuple[str, ...] = ()
    """Ids of the options taken this turn."""
    only: tuple[str, ...] | None = None
    """The maneuvers left to a figure whose Wait has been triggered. None on a normal turn."""
    interrupted: Interrupted | None = None
    earlier: int = 0
    """How many maneuvers the figure has already taken in this turn, if it gets several."""
