"""Keeps the terrain as square pictures, so that panning only copies pixels."""

import math
from collections import OrderedDict
from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from passado.model.battlefield import Battlefield, Terrain
from passado_gui.board import grid
from passado_gui.board.ink import blank, painting, saved
from passado_gui.board.terrain import INFLUENCE, terrain_image
from passado_gui.board.textures import COLORS

_PIXELS = 384
_MOST_KEPT = 220
"""About 130 MB, and more than twice what a 4K screen shows."""

_LEAST_DETAILED = 0.16
"""Below this scale a hex is a few pixels, and a flat color says all there is to say."""

_Key = tuple[int, int]


class _Level:
    """The chunks of one scale."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.side = _PIXELS / scale
        self.images: OrderedDict[_Key, QImage] = OrderedDict()
        self._spoiled: dict[_Key, QRect] = {}

    def keys_in(self, rect: QRectF) -> Iterator[_Key]:
        for y in range(math.floor(rect.top() / self.side), math.ceil(rect.bottom() / self.side)):
            for x in range(
                math.floor(rect.left() / self.side), math.ceil(rect.right() / self.side)
            ):
                yield x, y

    def rect(self, key: _Key) -> QRectF:
        return QRectF(key[0] * self.side, key[1] * self.side, self.side, self.side)

    def spoil(self, rect: QRectF) -> None:
        """Notes a part to draw again. A dab of the brush is far smaller than a chunk."""
        for key in self.keys_in(rect):
            if key in self.images:
                part = rect.translated(-self.rect(key).topLeft())
                pixels = QRectF(part.topLeft() * self.scale, part.size() * self.scale)
                within = pixels.toAlignedRect() & self.images[key].rect()
                self._spoiled[key] = self._spoiled.get(key, QRect()) | within

    def image(self, key: _Key, field: Battlefield) -> QImage:
        spoiled = self._spoiled.pop(key, None)
        if key not in self.images:
            self.images[key] = terrain_image(field, self.rect(key), self.scale)
        elif spoiled:
            pixels = QRectF(spoiled.translated(key[0] * _PIXELS, key[1] * _PIXELS))
            part = QRectF(pixels.topLeft() / self.scale, pixels.size() / self.scale)
            with painting(self.images[key]) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.drawImage(spoiled.topLeft(), terrain_image(field, part, self.scale))
        self.images.move_to_end(key)
        return self.images[key]


class TerrainChunks:
    def __init__(self) -> None:
        self.field = Battlefield()
        self._sharp = _Level(1)
        self._stale: _Level | None = None
        self._overview: QImage | None = None

    def show(self, field: Battlefield) -> QRectF:
        """Changes the map, and returns the part of the scene that looks different."""
        old, self.field = self.field, field
        if field is old:
            return QRectF()
        if (field.columns, field.rows) != (old.columns, old.rows):
            self._sharp.images.clear()
            self._stale = self._overview = None
            return grid.grown(grid.field_rect(old).united(grid.field_rect(field)), INFLUENCE)
        changed = {at for at, _ in old.terrain.items() ^ field.terrain.items()}
        if not changed:
            return QRectF()
        self._stale = self._overview = None
        for at in changed:
            self._sharp.spoil(grid.square(grid.center(at), INFLUENCE))
        return grid.grown(grid.bounds(changed), INFLUENCE)

    def paint(self, painter: QPainter, exposed: QRectF, scale: float, seconds: float) -> bool:
        """Returns whether all of it is sharp.

        It spends only `seconds` on new chunks, and stretches older pictures for the rest.
        """
        rect = exposed.intersected(grid.grown(grid.field_rect(self.field), 2))
        if scale < _LEAST_DETAILED:
            self._paint_overview(painter)
            return True
        if scale != self._sharp.scale:
            if self._sharp.images:
                self._stale = self._sharp
            self._sharp = _Level(scale)
        level, finished = self._sharp, True
        deadline = monotonic() + seconds
        with saved(painter):
            painter.setRenderHints(painter.renderHints(), False)
            for key in level.keys_in(rect):
                if key in level.images or monotonic() < deadline:
                    painter.drawImage(level.rect(key), level.image(key, self.field))
                else:
                    finished = False
                    self._paint_stand_in(painter, level.rect(key))
        while len(level.images) > _MOST_KEPT:
            level.images.popitem(last=False)
        return finished

    def _paint_stand_in(self, painter: QPainter, rect: QRectF) -> None:
        with saved(painter):
            painter.setClipRect(rect)
            self._paint_overview(painter)
            if self._stale is not None:
                for key in self._stale.keys_in(rect):
                    if key in self._stale.images:
                        painter.drawImage(self._stale.rect(key), self._stale.images[key])

    def _paint_overview(self, painter: QPainter) -> None:
        if self._overview is None:
            self._overview = _overview(self.field)
        inset = grid.RADIUS - grid.COLUMN / 2
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
            rect = grid.field_rect(self.field).adjusted(inset, 0, -inset, 0)
            painter.drawImage(rect, self._overview)


def _overview(field: Battlefield) -> QImage:
    """Each hex is two pixels, one above the other, since odd columns are half a hex lower."""
    colors = {terrain: QColor(color).rgba() for terrain, color in COLORS.items()}
    image = blank(field.columns, 2 * field.rows + 1)
    image.fill(colors[Terrain.OPEN])
    for at, terrain in field.terrain.items():
        if at in field:
            x, y = at.q + field.columns // 2, 2 * (at.r + field.rows // 2) + at.q
            image.setPixel(x, y, colors[terrain])
            image.setPixel(x, y + 1, colors[terrain])
    return image
