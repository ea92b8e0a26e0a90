"""The figures' plates in the scene. They lie above every figure, so that none is covered."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QRectF

from passado_gui.board import grid
from passado_gui.board.items import FigureItem
from passado_gui.board.paint.figures import Place
from passado_gui.board.paint.plate_layout import PlateSpot, arrange, plate_scale, usual_spot

_NEIGHBORHOOD = 1.2 * grid.YARD
"""How far from a plate or a face that has moved another plate may have to give way."""


class NamePlates:
    """Keeps the plates of some figures' items clear of each other."""

    def __init__(self, figures: Mapping[str, FigureItem]) -> None:
        self._figures = figures
        self._usual: dict[str, PlateSpot] = {}
        self._scale = plate_scale(1)

    def set_zoom(self, zoom: float) -> None:
        if (scale := plate_scale(zoom)) != self._scale:
            self._scale = scale
            self._usual.clear()
            self.update(self._figures)

    def update(self, changed: Iterable[str]) -> None:
        """Places the plates of figures that have changed or gone, and of their neighbors."""
        if not self._scale:
            for key in changed:
                if item := self._figures.get(key):
                    item.put_plate(None)
            return
        disturbed = QRectF()
        for key in changed:
            old, new = self._usual.get(key), self._spot_of(key)
            if new != old:
                for spot in filter(None, (old, new)):
                    disturbed = disturbed.united(spot.plate).united(spot.face)
            if new:
                self._usual[key] = new
            else:
                self._usual.pop(key, None)
        if disturbed.isNull():
            return
        # The outer ones are laid out only as obstacles, since their own neighbors are left out.
        inner, outer = (grid.grown(disturbed, rings * _NEIGHBORHOOD) for rings in (1, 2))
        near = {key: spot for key, spot in self._usual.items() if outer.intersects(spot.plate)}
        for key, rect in arrange(near).items():
            if inner.intersects(near[key].plate):
                self._figures[key].put_plate(rect)

    def _spot_of(self, key: str) -> PlateSpot | None:
        if (item := self._figures.get(key)) is None:
            return None
        pose = item.destination
        return usual_spot(item.figure, item.letters, Place(pose.point, pose.scale), self._scale)
