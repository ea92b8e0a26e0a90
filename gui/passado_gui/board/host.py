"""The interface through which the board reaches the controller."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from passado.engine.command import Command
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.route import Band, Gait, Route

STOCK_MIME = "application/x-passado-stock"
"""The MIME type of a drag from the roster. Its data is the fighter's key, in UTF-8."""


class BoardHost(Protocol):
    """What the board asks about the fight, and where it sends the GM's gestures.

    The host tells the GM of any refusal; the board only redraws.
    """

    def mover(self) -> str | None:
        """Returns the id of the figure that a drag would move by the rules, or None."""

    def main_band(self) -> Band | None:
        """Returns the one band that the map shows at rest."""

    def asked_route(self) -> Route | None:
        """Returns the acting figure's route, if the open question is whether to take it."""

    def bands(self) -> Sequence[Band]:
        """Returns the hexes that the mover can reach with each kind of move, smallest first."""

    def route(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None = None
    ) -> Route:
        """Returns the mover's route through the waypoints, ending in `facing` if one is given."""

    def arcs(self, figure_id: str) -> dict[Hex, str]:
        """Returns the hexes round a figure, each as "front", "left", "right" or "back"."""

    def move(
        self, waypoints: Sequence[Hex], gait: Gait, facing: int | None, altitude: int | None = None
    ) -> None: ...

    def reposition(self, places: dict[str, Hex]) -> None:
        """Puts figures somewhere else, free of the rules, as one step."""

    def face(self, figure_id: str, facing: int) -> None:
        """Turns a figure: the mover by the rules, anyone else freely."""

    def act_now(self, figure_id: str, toward: Hex) -> None:
        """Gives a figure its turn at once, and moves it to a hex if the rules allow."""

    def use_door(self, door: int) -> None:
        """Opens or shuts a door, by the rules if the mover is beside it."""

    def click_figure(self, figure_id: str) -> None: ...

    def click_hex(self, at: Hex) -> None:
        """Handles a click on empty ground, or on any hex that is lit."""

    def select(self, figure_ids: Sequence[str]) -> None: ...

    def edit(self, command: Command) -> None:
        """Applies one whole change to the map, such as a brush stroke."""

    def write_label(self, at: Point, label: int | None) -> None:
        """Asks for the words of a new label, or of the one with that id."""

    def scale_picture(self, a: Point, b: Point, by_hexes: bool) -> None:
        """Asks how far it is between two points on the picture."""

    def drop_stock(self, stock_id: str, at: Hex) -> None: ...

    def drop_files(self, paths: Sequence[Path], at: Hex) -> None: ...
