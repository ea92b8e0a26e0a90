"""The things in the scene: figures, hits, and marks drawn on the ground."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsObject,
    QGraphicsRectItem,
    QGraphicsScene,
    QStyleOptionGraphicsItem,
    QWidget,
)

from passado.model.figure import Figure
from passado.wording import number
from passado_gui.board import grid
from passado_gui.board.paint.figures import HIDDEN_OPACITY, extent, paint_figure
from passado_gui.board.paint.pens import (
    GOLD,
    LILAC,
    NO_PEN,
    OFF_BLACK,
    OFF_WHITE,
    ORIGIN,
    RED,
    Drawing,
    bold,
    disc,
    glow,
    pen,
    rounded_rect,
    with_alpha,
    write,
)
from passado_gui.board.paint.plates import paint_plate
from passado_gui.faults import paints

_Shown = TypeVar("_Shown")
_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache


def _erase(item: QGraphicsItem) -> None:
    """Has the place where an item now is repainted, before it moves or shrinks.

    Qt forgets the old place if any paint comes before it handles the change, and leaves scraps.
    """
    # An empty rectangle would mean the whole scene.
    if (scene := item.scene()) and not (bounds := item.sceneBoundingRect()).isEmpty():
        scene.update(bounds)


def _reshape(item: QGraphicsItem) -> None:
    """Drops an item's cached picture before its bounds change.

    Qt would otherwise keep part of it, and show it shifted.
    """
    _erase(item)
    mode = item.cacheMode()
    item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    item.prepareGeometryChange()
    item.setCacheMode(mode)


class Mark(QGraphicsRectItem):
    """One layer of drawing, which is empty until it is given something to show."""

    def __init__(self, *, cached: bool = False) -> None:
        super().__init__()
        self._drawing: Drawing | None = None
        self.setPen(NO_PEN)
        self.hide()
        if cached:
            self.setCacheMode(_CACHED)

    def draw(self, drawing: Drawing | None) -> None:
        _reshape(self)
        self._drawing = drawing
        self.setRect(drawing.bounds if drawing else QRectF())
        self.setVisible(drawing is not None)
        self.update()

    @paints
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self._drawing is not None:
            self._drawing.paint(painter)


class Marks(Generic[_Shown]):
    """A cached mark for each of some things, so that a frame draws only those that it must."""

    def __init__(self, scene: QGraphicsScene, z: float, draw: Callable[[_Shown], Drawing]) -> None:
        self._scene, self._z, self._draw = scene, z, draw
        self.shown: dict[_Shown, Mark] = {}

    def show(self, things: Sequence[_Shown]) -> None:
        for gone in self.shown.keys() - things:
            mark = self.shown.pop(gone)
            mark.draw(None)
            self._scene.removeItem(mark)
        for thing in things:
            if thing not in self.shown:
                mark = self.shown[thing] = Mark(cached=True)
                mark.setZValue(self._z)
                self._scene.addItem(mark)
                mark.draw(self._draw(thing))


class Pose(NamedTuple):
    point: QPointF
    degrees: float
    scale: float = 1


class FigureItem(QGraphicsRectItem):
    """A figure in the scene.

    It is a rectangle item so that Qt need not call into Python for every figure's bounds on each
    frame.
    """

    def __init__(self, figure: Figure, *, ghost: bool = False) -> None:
        super().__init__(extent(figure))
        self.plate = Mark(cached=True)
        """Its plate, which follows it but is no child of it, so as to lie above other figures."""
        self._plate_rect: QRectF | None = None
        self.setPen(NO_PEN)
        self.figure = figure
        self.letters = ""
        self._ghost = ghost
        self._acting = self._chosen = False
        self._degrees = 0.0
        self._poses = [Pose(ORIGIN, 0)]
        self._motion = _animation(None, self._advance)
        self._motion.setEasingCurve(QEasingCurve.Type.InOutSine)
        self.setCacheMode(_CACHED)

    @property
    def destination(self) -> Pose:
        return self._poses[-1]

    def show_figure(self, figure: Figure, *, acting: bool = False, selected: bool = False) -> None:
        if figure is not self.figure or (acting, selected) != (self._acting, self._chosen):
            _reshape(self)
            self.figure, self._acting, self._chosen = figure, acting, selected
            self.setRect(extent(figure))
            self.update()
            self.plate.update()

    def set_letters(self, letters: str) -> None:
        self.letters = letters
        self.plate.update()

    def put_plate(self, rect: QRectF | None) -> None:
        """Sets where in the scene its plate is once it stops moving, or with None hides that."""
        rect = rect.translated(-self.destination.point) if rect else None
        if rect != self._plate_rect:
            self._plate_rect = rect
            self.plate.draw(Drawing(grid.grown(rect, 2), self._paint_plate) if rect else None)

    def _paint_plate(self, painter: QPainter) -> None:
        if self._plate_rect:
            if self.figure.tag.hidden:
                painter.setOpacity(painter.opacity() * HIDDEN_OPACITY)
            paint_plate(painter, self.figure, self.letters, self._plate_rect)

    def fade(self, opacity: float) -> None:
        self.setOpacity(opacity)
        self.plate.setOpacity(opacity)

    def put(self, pose: Pose) -> None:
        self._motion.stop()
        self._motion.setParent(None)
        self._poses = [pose]
        self._apply(pose)

    def walk(self, poses: Sequence[Pose]) -> None:
        """Animates the figure through poses from where it is now, even in mid-animation."""
        self._motion.stop()
        self._poses = [Pose(self.pos(), self._degrees, self.scale()), *poses]
        # The scene deletes its items, so the animation must be deleted with it.
        self._motion.setParent(self.scene())
        self._motion.setDuration(min(110 + 70 * len(poses), 650))
        self._motion.start()

    def _advance(self, share: float) -> None:
        if len(self._poses) < 2:
            return
        along = share * (len(self._poses) - 1)
        leg = min(int(along), len(self._poses) - 2)
        start, end, part = self._poses[leg], self._poses[leg + 1], along - leg
        turned = (end.degrees - start.degrees + 180) % 360 - 180
        self._apply(
            Pose(
                start.point + (end.point - start.point) * part,
                start.degrees + turned * part,
                start.scale + (end.scale - start.scale) * part,
            )
        )

    def _apply(self, pose: Pose) -> None:
        _erase(self)
        _erase(self.plate)
        self.setPos(pose.point)
        self.plate.setPos(pose.point)
        self.setScale(pose.scale)
        if pose.degrees != self._degrees:
            self._degrees = pose.degrees
            self.update()

    @paints
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.figure.tag.hidden and not self._ghost:
            disc(
                painter,
                ORIGIN,
                27,
                with_alpha(OFF_BLACK, 0.3),
                pen(with_alpha(OFF_BLACK, 0.7), 4.5),
            )
            disc(painter, ORIGIN, 27, None, pen(LILAC, 2.8, (0.2, 2)))
            painter.setOpacity(painter.opacity() * HIDDEN_OPACITY)
        paint_figure(
            painter, self.figure, self._degrees, acting=self._acting, selected=self._chosen
        )


class _Flash(QGraphicsObject):
    """A brief animation that removes itself when it ends."""

    def __init__(self, milliseconds: int) -> None:
        super().__init__()
        self._share = 0.0
        fading = _animation(self, self._advance)
        fading.setDuration(milliseconds)
        fading.finished.connect(self.deleteLater)
        fading.start()

    def _advance(self, share: float) -> None:
        self._share = share
        self.update()

    def boundingRect(self) -> QRectF:
        return grid.square(ORIGIN, 80)


class Ping(_Flash):
    """Rings that spread from a spot, at the same size however far the map is zoomed out."""

    def __init__(self) -> None:
        super().__init__(2600)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)

    @paints
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setOpacity(min(1, 6 * (1 - self._share)))
        for lag in (0, 0.5):
            spread = (3 * self._share + lag) % 1
            for color, width in ((OFF_BLACK, 9), (GOLD, 5)):
                ring = pen(with_alpha(color, 1 - spread**2), width * (1 - spread / 2))
                disc(painter, ORIGIN, 12 + 62 * spread, None, ring)
        disc(painter, ORIGIN, 7, GOLD, pen(OFF_BLACK, 2))


class HitFlash(_Flash):
    """A flash on a wounded figure, with the HP lost floating up unless `injury` is None."""

    def __init__(self, injury: int | None) -> None:
        super().__init__(1200)
        self.text = "" if injury is None else number(-injury)

    @paints
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        flash = min(1, 3 * self._share)
        glow(painter, ORIGIN, 34, with_alpha(RED, 0.8 * (1 - flash)))
        disc(painter, ORIGIN, 24 + 22 * flash, None, pen(with_alpha(RED, 1 - flash), 4))
        if not self.text:
            return
        painter.setOpacity(min(1, 4 * (1 - self._share)))
        painter.translate(0, -54 + 36 * (1 - self._share) ** 3)
        tag = QRectF(0, 0, 16 + 13 * len(self.text), 28)
        tag.moveCenter(ORIGIN)
        rounded_rect(painter, tag, 14, "#c42412", pen(OFF_WHITE, 2))
        write(painter, tag, self.text, bold(20), "white")


def _animation(
    owner: QGraphicsObject | None, advance: Callable[[float], None]
) -> QVariantAnimation:
    animation = QVariantAnimation(owner)
    animation.setStartValue(0.0)
    animation.setEndValue(1.0)
    animation.valueChanged.connect(advance)
    return animation
