"""A rule's memory."""

from typing import Any, Literal

from passado.model.base import Frozen


class Expiry(Frozen):
    """The start or the end of one of a figure's turns."""

    figure: str
    turn: int
    """Counted as `Figure.turns` counts."""
    at: Literal["start", "end"]


class Effect(Frozen):
    kind: str
    label: str = ""
    """What the GM sees, such as "shock −2". An effect without one is bookkeeping."""
    data: dict[str, Any] = {}
    """JSON values only."""
    ends: Expiry | None = None
    secret: bool = False
