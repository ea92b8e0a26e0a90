"""A view of the ground that pans and zooms."""

import math

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QInputDevice,
    QKeyEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QPixmapCache,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from passado.geometry import Hex
from passado.model.battlefield import Battlefield
from passado_gui.board import grid
from passado_gui.board.paint.backdrop import mipmaps
from passado_gui.board.paint.chunks import CHUNK_PIXELS, TerrainChunks
from passado_gui.board.paint.guides import Guides
from passado_gui.board.paint.pens import painting
from passado_gui.faults import paints
from passado_gui.widgets.theme import theme

_SMALL_MAP_ZOOM = 0.3
_MOST_ZOOM = 3.0
_NOTCH = 120
_EDGE = 8
_NEAR = 200
"""The distance in pixels beyond the view's edge within which a hex counts as near."""
_HEX, _AROUND = 0.58 * grid.YARD, 1.5 * grid.YARD
"""How far from its center a hex reaches, alone and with its neighbors."""
_FASTEST_SCROLL = 8
_SETTLE_MS = 130
_BETWEEN_CHUNKS_MS = 5
_SHARPENING_SECONDS = 0.008
_FIGURE_CACHE_KB = 96 * 1024


class Camera(QGraphicsView):
    """A view that draws the map's terrain, and pans and zooms."""

    zoomed = Signal(float)
    """Emitted with the magnification, once a zoom has ended."""
    most_fitted_zoom = 1.1

    def __init__(self) -> None:
        super().__init__()
        self._chunks = TerrainChunks()
        self._framed: QRectF | None = None
        self._snapshot: tuple[QPixmap, QRectF] | None = None
        self._drawing_in_slices = False
        self._expected: Hex | None = None
        self._zooming = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._zooming.timeout.connect(self._end_zoom)
        self._sharpening = QTimer(self, singleShot=True, interval=0)
        self._sharpening.timeout.connect(self.viewport().update)
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._use_idle_time)
        self._ground = Battlefield()
        self._awaiting = QTimer(self, singleShot=True, interval=50)
        self._awaiting.timeout.connect(self._retry_ground)
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _FIGURE_CACHE_KB))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )

    @property
    def magnification(self) -> float:
        return self.transform().m11()

    @property
    def surround(self) -> str:
        """Returns the color beyond the map's edge."""
        return theme().backdrop

    def show_ground(self, field: Battlefield) -> None:
        self._ground = field
        if field.picture and not mipmaps(field.picture).done():
            # The map is shown without its picture until that is decoded, so input never waits.
            field = field.but(picture=None)
            self._awaiting.start()
        changed = self._chunks.show(field)
        if not changed.isEmpty():
            self._limit_panning()
            self.viewport().update(self.mapFromScene(changed).boundingRect())

    def show_guides(self, guides: Guides) -> None:
        """Sets the guides that are drawn over the whole map."""
        if guides != self._chunks.guides:
            self._chunks.guides, self._drawing_in_slices = guides, True
            self.viewport().update()

    def _retry_ground(self) -> None:
        self.show_ground(self._ground)

    def frame(self, rect: QRectF) -> None:
        """Fits a part of the scene in the view.

        It is refitted on each resize until the GM pans or zooms.
        """
        room = self.viewport().size()
        scale = min(room.width() / rect.width(), room.height() / rect.height())
        self._magnify(min(scale, self.most_fitted_zoom))
        self.centerOn(self._middle_for(rect))
        self._framed, self._drawing_in_slices = rect, False
        self._end_zoom()

    def _middle_for(self, rect: QRectF) -> QPointF:
        """Returns the middle of a view that holds a rectangle, and the least beyond the map."""
        field = grid.field_rect(self._chunks.field).united(rect)
        half = QRectF(self.viewport().rect()).size() / (2 * self.magnification)

        def within(wanted: float, low: float, high: float, reach: float) -> float:
            fits = high - low <= 2 * reach
            return (low + high) / 2 if fits else max(low + reach, min(high - reach, wanted))

        return QPointF(
            within(rect.center().x(), field.left(), field.right(), half.width()),
            within(rect.center().y(), field.top(), field.bottom(), half.height()),
        )

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        """Zooms by a factor about a point of the viewport, by default its middle."""
        if about is None:
            about = QRectF(self.viewport().rect()).center()
        held = self.scene_point(about)
        if self._snapshot is None and self.isVisible():
            seen = self.mapToScene(self.viewport().rect()).boundingRect()
            self._snapshot = (self.viewport().grab(), seen)
        self._zooming.start()
        self._magnify(self.magnification * factor)
        self.pan((about - self.viewportTransform().map(held)).toPoint())

    def pan(self, by: QPoint) -> None:
        """Slides the map by some pixels."""
        self._framed, self._drawing_in_slices = None, True
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setValue(across.value() - by.x())
        down.setValue(down.value() - by.y())

    def ensure_visible(self, at: Hex, *others: Hex, neighbors: bool = True) -> None:
        """Pans just enough to show a hex, its `neighbors`, and as many other hexes as fit.

        A hex that is far off is centered.
        """
        # In a fitted view, a figure at the edge must not push those at the other edge out.
        fitted = self._framed is not None and self._framed.contains(grid.center(at))
        wanted = grid.square(grid.center(at), _AROUND if neighbors and not fitted else _HEX)
        room = QRectF(self.viewport().rect()).size() / self.magnification
        for other in others:
            wider = wanted.united(grid.square(grid.center(other), _HEX))
            if wider.width() <= room.width() and wider.height() <= room.height():
                wanted = wider
        if not self.viewport().rect().contains(self.mapFromScene(wanted).boundingRect()):
            self._drawing_in_slices = True
            if self._is_far(at):
                self.centerOn(wanted.center())
            else:
                self.ensureVisible(wanted, 8, 8)
            if self._framed is not None:
                # Keep fitting on resize, or a view that was briefly small would stay zoomed out.
                middle = self.mapToScene(self.viewport().rect().center())
                self._framed = self._framed.translated(middle - self._framed.center())

    def expect(self, at: Hex | None) -> None:
        """Sets a hex that may soon be shown, so that its terrain is drawn ahead in idle time."""
        self._expected = at

    def _is_far(self, at: Hex) -> bool:
        near = grid.grown(QRectF(self.viewport().rect()), _NEAR)
        return not near.contains(QPointF(self.point_of(at)))

    def scroll_toward(self, pixel: QPoint) -> bool:
        """Pans a little if a drag is at or past the view's edge. Returns whether it panned."""

        def speed(at: int, size: int) -> int:
            past = max(_EDGE, min(size - _EDGE, at)) - at
            return max(-_FASTEST_SCROLL, min(_FASTEST_SCROLL, past))

        room = self.viewport()
        by = QPoint(speed(pixel.x(), room.width()), speed(pixel.y(), room.height()))
        if not by.isNull():
            self.pan(by)
        return not by.isNull()

    def center_hex(self) -> Hex:
        return grid.hex_at(self.mapToScene(self.viewport().rect().center()))

    def point_of(self, at: Hex) -> QPoint:
        """Returns the center of a hex, in the viewport."""
        return self.mapFromScene(grid.center(at))

    def scene_point(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def _magnify(self, scale: float) -> None:
        """Sets the zoom, going out no farther than shows the whole map with a margin."""
        room, field = self.viewport().size(), grid.field_rect(self._chunks.field)
        whole = min(max(room.width(), 1) / field.width(), max(room.height(), 1) / field.height())
        scale = max(min(0.8 * whole, _SMALL_MAP_ZOOM), min(_MOST_ZOOM, scale))
        self.setTransform(QTransform.fromScale(scale, scale))
        self._limit_panning()

    def _limit_panning(self) -> None:
        """Limits panning so that any hex can be centered but the map never leaves the view."""
        across = self.viewport().width() / 2 / self.magnification
        down = self.viewport().height() / 2 / self.magnification
        field = grid.field_rect(self._chunks.field)
        self.setSceneRect(field.adjusted(-across, -down, across, down))

    def _end_zoom(self) -> None:
        self._snapshot = None
        self.zoomed.emit(self.magnification)
        self.viewport().update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        if self._snapshot is None:
            super().paintEvent(event)
            return
        # Drawing every figure afresh at each step of a zoom would make it stutter.
        pixmap, seen = self._snapshot
        with painting(self.viewport()) as painter:
            painter.setTransform(self.viewportTransform())
            if not seen.contains(exposed := self.mapToScene(event.rect()).boundingRect()):
                self._paint_ground(painter, exposed, seconds=0)
            painter.drawPixmap(seen, pixmap, QRectF(pixmap.rect()))

    @paints
    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        seconds = _SHARPENING_SECONDS if self._drawing_in_slices else math.inf
        if not self._paint_ground(painter, QRectF(rect), seconds):
            self._sharpening.start()
        # A small repaint may be sharp while the rest of the view still waits to be.
        self._drawing_in_slices = self._sharpening.isActive()
        self._idle.start(_SETTLE_MS)

    def _use_idle_time(self) -> None:
        """Draws one chunk of terrain that may soon come into view, and schedules the next."""
        seen = self.mapToScene(self.viewport().rect()).boundingRect()
        scale = self.magnification * self.devicePixelRatioF()
        wanted = [seen, grid.grown(seen, CHUNK_PIXELS / scale)]
        if self._expected is not None and self._is_far(self._expected):
            wanted.insert(1, seen.translated(grid.center(self._expected) - seen.center()))
        if self.isVisible() and self._chunks.prepare(wanted, scale):
            self._idle.start(_BETWEEN_CHUNKS_MS)

    def _paint_ground(self, painter: QPainter, rect: QRectF, seconds: float) -> bool:
        if not self._chunks.covers(rect):
            painter.fillRect(rect, QColor(self.surround))
        scale = self.magnification * self.devicePixelRatioF()
        return self._chunks.paint(painter, rect, scale, seconds)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._limit_panning()
        super().resizeEvent(event)
        if self._framed is not None:
            self.frame(self._framed)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Where there is no native pinch, one arrives as a wheel with Ctrl held.
        pinched = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if _is_touchpad_scroll(event) and not pinched:
            pixels = event.pixelDelta()
            self.pan(event.angleDelta() / 2 if pixels.isNull() else pixels)
        elif event.angleDelta().y():
            self.zoom(1.2 ** (event.angleDelta().y() / _NOTCH), event.position())
        event.accept()

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(1 + event.value(), event.position())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Passes every key on to the window."""
        event.ignore()


def _is_touchpad_scroll(event: QWheelEvent) -> bool:
    turned = event.angleDelta()
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or turned.x():
        return True
    # Some systems call every mouse a touchpad, but only a wheel turns by whole notches.
    return event.deviceType() == QInputDevice.DeviceType.TouchPad and turned.y() % _NOTCH != 0
