"""All that the board asks of the controller."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from passado.engine.command import Command
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.route import Band, Gait, Route

STOCK_MIME = "application/x-passado-stock"
"""A drag from the roster. Its data is the stock fighter's id, in UTF-8."""


class BoardHost(Protocol):
    """Whatever the rules refuse, the host tells the GM; the board just redraws."""

    def mover(self) -> str | None:
        """The figure that a drag would move by the rules, if there is one just now."""

    def bands(self) -> Sequence[Band]:
        """The mover's bands, smallest first."""

    def route(self, waypoints: Sequence[Hex], gait: Gait, facing: int | None) -> Route:
        """The mover's way through the waypoints, ending in `facing` if one is given."""

    def arcs(self, figure_id: str) -> dict[Hex, str]:
        """The hexes to shade round a figure: each "front", "left", "right" or "back"."""

    def move(self, waypoints: Sequence[Hex], gait: Gait, facing: int | None) -> None: ...

    def reposition(self, places: dict[str, Hex]) -> None:
        """Puts figures somewhere else, free of the rules, as one step."""

    def face(self, figure_id: str, facing: int) -> None:
        """Turns a figure: the mover by the rules, anyone else freely."""

    def act_now(self, figure_id: str, toward: Hex) -> None:
        """Gives a figure its turn at once, and moves it to a hex if the rules allow."""

    def click_figure(self, figure_id: str) -> None: ...

    def click_hex(self, at: Hex) -> None:
        """A click on empty ground, or on any hex that is lit."""

    def select(self, figure_ids: Sequence[str]) -> None: ...

    def edit(self, command: Command) -> None:
        """One whole change to the map, such as a brush stroke."""

    def write_label(self, at: Point, label: int | None) -> None:
        """Asks for the words of a new label, or of the one with that id."""

    def scale_picture(self, a: Point, b: Point, by_hexes: bool) -> None:
        """Asks how far it is between two points on the picture."""

    def drop_stock(self, stock_id: str, at: Hex) -> None: ...

    def drop_files(self, paths: Sequence[Path], at: Hex) -> None: ...
