"""Keeps the terrain as square pictures, so that panning only copies pixels."""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from time import monotonic
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.walls import WallKind
from passado_gui.board import grid
from passado_gui.board.paint.backdrop import paint_backdrop
from passado_gui.board.paint.guides import Guides, guides_of
from passado_gui.board.paint.pens import blank, painting, pen, saved_state
from passado_gui.board.paint.relief import darkness_color
from passado_gui.board.paint.terrain import INFLUENCE, finished, ground_image
from passado_gui.board.paint.textures import COLORS, texture_steps
from passado_gui.board.paint.walls import label_bounds, line_of, wall_bounds

CHUNK_PIXELS = 256
_LEAST_KEPT = 4_000_000
"""The smallest size of the cache, in pixels of four bytes each."""
_VIEWS_KEPT = 3
_IDLE_SECONDS = 0.004

_LEAST_DETAILED = 0.16
"""The scale below which a hex is a few pixels, and is drawn in a flat color."""

_OVERVIEW_PIXELS = 1600
_MOST_PATCHES = 2000
_SMOOTH = Qt.TransformationMode.SmoothTransformation
_WALL_COLORS = {
    WallKind.LOW: "#77726a",
    WallKind.WINDOW: "#58b6de",
    WallKind.WALL: "#19181b",
    WallKind.DOOR: "#c9803a",
}

_K = TypeVar("_K")
_V = TypeVar("_V")
_Key = tuple[int, int]


class _Change(NamedTuple):
    """A part of the scene that must be drawn again."""

    rect: QRectF
    to_ground: bool
    """Whether it is a change to the ground, and not only to what is drawn over it."""


def _interior(field: Battlefield) -> QRectF:
    """Returns a part of the scene that the map is sure to cover."""
    return grid.grown(grid.field_rect(field), -grid.YARD)


class _Layer:
    """Cached chunks of one kind, and the part of each that is out of date."""

    def __init__(self, pixels: int) -> None:
        self._whole = QRect(0, 0, pixels, pixels)
        self.images: OrderedDict[_Key, QImage] = OrderedDict()
        self._dirty: dict[_Key, QRect] = {}

    def invalidate(self, key: _Key, pixels: QRect) -> None:
        if key in self.images:
            self._dirty[key] = self._dirty.get(key, QRect()) | (pixels & self._whole)

    def image(self, key: _Key, draw: Callable[[QRect], QImage], room: int) -> QImage:
        """Returns a chunk, with `draw` making any missing pixels. It keeps `room` chunks."""
        dirty = self._dirty.pop(key, None)
        if key not in self.images:
            self.images[key] = draw(self._whole)
        elif dirty:
            with painting(self.images[key]) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.drawImage(dirty.topLeft(), draw(dirty))
        self.images.move_to_end(key)
        while len(self.images) > room:
            self._dirty.pop(self.images.popitem(last=False)[0], None)
        return self.images[key]


class _Level:
    """The chunks of one scale."""

    def __init__(self, scale: float, guides: Guides) -> None:
        self.scale, self.guides = scale, guides
        # Zoomed out, a full-size chunk would hold so many hexes that drawing it would stutter.
        self.pixels = CHUNK_PIXELS // (1 if scale >= 0.45 else 2)
        self.side = self.pixels / scale
        self.room = _LEAST_KEPT // self.pixels**2
        """The most chunks that are cached."""
        self._finished, self._ground = _Layer(self.pixels), _Layer(self.pixels)
        self.images = self._finished.images

    def keys_in(self, rect: QRectF) -> Iterator[_Key]:
        for y in range(math.floor(rect.top() / self.side), math.ceil(rect.bottom() / self.side)):
            for x in range(
                math.floor(rect.left() / self.side), math.ceil(rect.right() / self.side)
            ):
                yield x, y

    def rect(self, key: _Key) -> QRectF:
        return QRectF(key[0] * self.side, key[1] * self.side, self.side, self.side)

    def invalidate(self, change: _Change) -> None:
        """Marks a rectangle to be redrawn, since a brush stroke is far smaller than a chunk."""
        for key in self.keys_in(change.rect):
            part = change.rect.translated(-self.rect(key).topLeft())
            pixels = QRectF(part.topLeft() * self.scale, part.size() * self.scale).toAlignedRect()
            self._finished.invalidate(key, pixels)
            if change.to_ground:
                self._ground.invalidate(key, pixels)

    def has_time_for(self, key: _Key, field: Battlefield, deadline: float) -> bool:
        """Returns whether a chunk can be begun. Its textures come first, each being slow itself."""
        near = grid.hexes_in(grid.grown(self.rect(key), INFLUENCE))
        steps = texture_steps(map(field.at, near), self.scale)
        return monotonic() < deadline and all(monotonic() < deadline for _ in steps)

    def image(self, key: _Key, field: Battlefield) -> QImage:
        def in_scene(pixels: QRect) -> QRectF:
            part = QRectF(pixels.translated(key[0] * self.pixels, key[1] * self.pixels))
            return QRectF(part.topLeft() / self.scale, part.size() / self.scale)

        def draw_ground(pixels: QRect) -> QImage:
            return ground_image(field, in_scene(pixels), self.scale, self.guides)

        def draw(pixels: QRect) -> QImage:
            if field.darkness:
                # The ground is kept, so that a light that moves has only the darkness redrawn.
                ground = self._ground.image(key, draw_ground, self.room).copy(pixels)
            else:
                ground = draw_ground(pixels)
            image = finished(ground, field, in_scene(pixels), self.scale, self.guides)
            if _interior(field).contains(self.rect(key)):
                # An opaque picture is copied, which is quicker than blending it.
                image.reinterpretAsFormat(QImage.Format.Format_RGB32)
            return image

        return self._finished.image(key, draw, self.room)


class TerrainChunks:
    """A cache of the map's terrain as square pictures."""

    def __init__(self) -> None:
        self.field = Battlefield()
        self.guides = Guides.NONE
        self._sharp = _Level(1, self.guides)
        self._stale: _Level | None = None
        self._overview: QImage | None = None
        self._overview_of = self.field
        """The map that the overview shows, whose darkness may since have changed."""
        self._fitted = QImage()

    def show(self, field: Battlefield) -> QRectF:
        """Changes the map, and returns the part of the scene that looks different."""
        old, self.field = self.field, field
        if field is old:
            return QRectF()
        changed = _differences(old, field)
        if changed is None:
            self._sharp = _Level(self._sharp.scale, self._sharp.guides)
            self._stale = self._overview = None
            return grid.grown(grid.field_rect(old).united(grid.field_rect(field)), INFLUENCE)
        whole = QRectF()
        for change in changed:
            self._stale = None
            if change.to_ground:
                self._overview = None
            self._sharp.invalidate(change)
            whole = whole.united(change.rect)
        return whole

    def covers(self, rect: QRectF) -> bool:
        return _interior(self.field).contains(rect)

    def paint(self, painter: QPainter, exposed: QRectF, scale: float, seconds: float) -> bool:
        """Draws the exposed terrain, and returns whether all of it is sharp.

        It spends only `seconds` on new chunks, and stretches older pictures for the rest.
        """
        rect = exposed.intersected(grid.grown(grid.field_rect(self.field), grid.YARD))
        if scale < _LEAST_DETAILED:
            self._paint_overview(painter, scale if seconds else None)
            return True
        guides = self.guides & guides_of(self.field)
        if (scale, guides) != (self._sharp.scale, self._sharp.guides):
            if self._sharp.images:
                self._stale = self._sharp
            self._sharp = _Level(scale, guides)
        level, all_sharp = self._sharp, True
        deadline, keys = monotonic() + seconds, list(level.keys_in(rect))
        level.room = max(level.room, _VIEWS_KEPT * len(keys))
        with saved_state(painter):
            painter.setRenderHints(painter.renderHints(), False)
            for key in keys:
                if key in level.images or level.has_time_for(key, self.field, deadline):
                    painter.drawImage(level.rect(key), level.image(key, self.field))
                else:
                    all_sharp = False
                    self._paint_placeholder(painter, level.rect(key))
        return all_sharp

    def _paint_placeholder(self, painter: QPainter, rect: QRectF) -> None:
        with saved_state(painter):
            painter.setClipRect(rect)
            self._paint_overview(painter)
            if self._stale is not None:
                for key in self._stale.keys_in(rect):
                    if key in self._stale.images:
                        painter.drawImage(self._stale.rect(key), self._stale.images[key])

    def _paint_overview(self, painter: QPainter, scale: float | None = None) -> None:
        """Draws the whole map in flat colors.

        Given a `scale`, it caches a copy at that size, which is quicker to draw. Without one it is
        a placeholder, which is not drawn again for a light that has moved.
        """
        outdated = scale is not None and self._overview_of.darkness is not self.field.darkness
        if self._overview is None or outdated:
            self._overview = self._fitted = overview(self.field)
            self._overview_of = self.field
        rect = grid.field_rect(self.field)
        if scale is not None:
            size = (rect.size() * scale).toSize()
            if self._fitted.size() != size:
                self._fitted = self._overview.scaled(size, mode=_SMOOTH)
            rect.setSize(QSizeF(self._fitted.size()) / scale)
        with saved_state(painter):
            painter.setRenderHints(painter.renderHints(), False)
            painter.drawImage(rect, self._overview if scale is None else self._fitted)

    def prepare(self, wanted: list[QRectF], scale: float) -> bool:
        """Draws one missing chunk of `wanted`, in their order. Returns False if none is left."""
        level = self._sharp
        if level.scale != scale:
            return False
        keys = [key for rect in wanted for key in level.keys_in(rect & grid.field_rect(self.field))]
        keys = list(dict.fromkeys(keys))[: level.room]
        key = next((key for key in keys if key not in level.images), None)
        if key is None:
            return False
        # Mark the wanted chunks as recently used, so that none of them is evicted.
        for kept in filter(level.images.__contains__, keys):
            level.images.move_to_end(kept)
        if level.has_time_for(key, self.field, monotonic() + _IDLE_SECONDS):
            level.image(key, self.field)
        return True


def _changed(old: Mapping[_K, _V], new: Mapping[_K, _V]) -> list[_K]:
    if old is new:
        return []
    changed = [key for key, was in old.items() if (now := new.get(key)) is not was and now != was]
    return changed + list(new.keys() - old.keys())


def _differences(old: Battlefield, new: Battlefield) -> list[_Change] | None:
    """Returns the parts of the scene that must be drawn again, or None for all of it."""
    if (old.columns, old.rows, old.picture) != (new.columns, new.rows, new.picture):
        return None
    ground = {*_changed(old.terrain, new.terrain), *_changed(old.elevation, new.elevation)}
    hexes = ground.union(_changed(old.darkness, new.darkness))
    walls, labels = _changed(old.walls, new.walls), _changed(old.labels, new.labels)
    if len(hexes) + len(walls) > _MOST_PATCHES:
        return None
    rects = [(grid.square(grid.center(at), INFLUENCE), at in ground) for at in hexes]
    for field in (old, new):
        rects += [(wall_bounds(field.walls[key]), True) for key in walls if key in field.walls]
        rects += [(label_bounds(field.labels[key]), False) for key in labels if key in field.labels]
    drawn = grid.grown(grid.field_rect(new), INFLUENCE)
    return [_Change(rect & drawn, to_ground) for rect, to_ground in rects]


def overview(field: Battlefield) -> QImage:
    """Returns an image of the whole map in flat colors, with its picture and walls."""
    whole = grid.field_rect(field)
    scale = min(_LEAST_DETAILED, _OVERVIEW_PIXELS / max(whole.width(), whole.height()))
    image = blank(math.ceil(whole.width() * scale), math.ceil(whole.height() * scale))
    inset = grid.RADIUS - grid.COLUMN / 2
    columns = whole.adjusted(inset, 0, -inset, 0)
    with painting(image) as painter:
        painter.scale(image.width() / whole.width(), image.height() / whole.height())
        painter.translate(-whole.topLeft())
        painter.fillRect(columns, QColor(COLORS[Terrain.OPEN]))
        if field.picture:
            paint_backdrop(painter, field.picture, scale)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        painter.drawImage(columns, _dots(field, field.terrain, lambda kind: QColor(COLORS[kind])))
        for kind, color in _WALL_COLORS.items():
            painter.setPen(pen(color, 1.6 / scale))
            painter.drawLines([line_of(wall) for wall in field.walls.values() if wall.kind is kind])
        painter.drawImage(columns, _dots(field, field.darkness, darkness_color))
    return image


def _dots(field: Battlefield, layer: Mapping[Hex, _V], color: Callable[[_V], QColor]) -> QImage:
    """Returns a tiny image of one layer of the map.

    Each hex is two pixels, one above the other, since odd columns are half a hex lower.
    """
    colors = {value: color(value).rgba() for value in set(layer.values())}
    image = QImage(field.columns, 2 * field.rows + 1, QImage.Format.Format_ARGB32)
    image.fill(0)
    for at, value in layer.items():
        if at in field:
            x, y = at.q + field.columns // 2, 2 * (at.r + field.rows // 2) + at.q
            image.setPixel(x, y, colors[value])
            image.setPixel(x, y + 1, colors[value])
    return image
