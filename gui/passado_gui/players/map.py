"""The players' map, which follows the action."""

from PySide6.QtCore import QEasingCurve, QPoint, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QMouseEvent, QResizeEvent

from passado.geometry import Hex
from passado.player_view.party_memory import View
from passado_gui.board import grid
from passado_gui.board.camera import Camera
from passado_gui.board.paint.fog import FOG_COLOR
from passado_gui.board.paint.guides import Guides, around
from passado_gui.board.scene import BoardScene

_FEWEST_YARDS, _MOST_YARDS = 11, 22
"""The limits of the view's shorter side.

With more yards, a figure could not be made out from across a table.
"""
_GLIDE_MS = 420


class PlayerMap(Camera):
    most_fitted_zoom = 3.0

    def __init__(self) -> None:
        super().__init__()
        self._view = View()
        self._scene = BoardScene(self)
        self.setScene(self._scene)
        self.zoomed.connect(self._scene.plates.set_zoom)
        self._scene.show_fog(self._view.state)
        self._placed = False
        self._held: QPoint | None = None
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._glide.valueChanged.connect(self._center)
        self.setAccessibleName("The players’ map")

    @property
    def surround(self) -> str:
        return FOG_COLOR

    @property
    def gliding(self) -> bool:
        return self._glide.state() == QVariantAnimation.State.Running

    def reset_camera(self) -> None:
        self._placed = False

    def show_view(self, view: View, *, animate: bool) -> None:
        old, self._view, state = self._view, view, view.state
        self._scene.show_state(state, animate=animate and self._placed)
        self._scene.show_fog(state)
        self.show_ground(state.battlefield)
        # With no pointer here, a picture's hexes show round whoever is acting.
        near = around(state.battlefield, state.actor.hex, Guides.HEXES) if state.actor else None
        self._scene.near_guides.draw(near)
        arranging = old.state.phase == "setup" and old.state.figures != state.figures
        if (
            arranging
            or not self._placed
            or (state.figures.keys() - old.state.figures.keys() and self._room_to_widen())
        ):
            self.fit()
        elif view.focus and view.focus != old.focus:
            self._follow()
        self._placed = bool(state.figures)

    def fit(self) -> None:
        """Shows everyone in sight or, if they are too far apart, the action."""
        everyone, room = self._everyone(), self.viewport().size()
        width, height = max(room.width(), 1), max(room.height(), 1)
        wide, tall = width / min(width, height), height / min(width, height)
        needed = max(everyone.height() / tall, everyone.width() / wide) / grid.YARD + 2
        span = max(_FEWEST_YARDS, min(needed, _MOST_YARDS)) * grid.YARD
        scattered = needed > _MOST_YARDS and self._view.state.figures
        rect = QRectF(0, 0, span * wide, span * tall)
        rect.moveCenter((self._action(rect) if scattered else everyone).center())
        self._glide.stop()
        self.frame(rect)

    def _follow(self) -> None:
        """Pans to the action, or zooms out if it no longer fits the view."""
        action = self._action(self._shown())
        whole = all(action.contains(grid.center(at)) for at in self._view.focus)
        if whole or not self._room_to_widen():
            self._bring(action)
        else:
            self.fit()

    def _everyone(self) -> QRectF:
        state = self._view.state
        hexes = [at for figure in state.figures.values() for at in figure.hexes]
        if not hexes and state.fog:
            hexes = list(state.fog.known)
        return grid.grown(grid.bounds(hexes or [Hex(0, 0)]), 1.5 * grid.YARD)

    def _room_to_widen(self) -> bool:
        shown = self._shown()
        close = min(shown.width(), shown.height()) < (_MOST_YARDS - 1) * grid.YARD
        return close and not shown.contains(self._everyone())

    def ping(self, at: Hex) -> None:
        self._scene.ping(at)
        self._bring(_around(at))

    def _action(self, room: QRectF) -> QRectF:
        """Returns a rectangle round as much of the action as fits in `room`, the latest first."""
        figures = sorted(
            self._view.state.figures.values(), key=lambda figure: not figure.tag.player
        )
        hexes = self._view.focus or [figure.hex for figure in figures[:1]] or [Hex(0, 0)]
        rect = _around(hexes[-1])
        for at in reversed(hexes):
            wider = rect.united(_around(at))
            if wider.width() <= room.width() and wider.height() <= room.height():
                rect = wider
        return rect

    def _shown(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def _bring(self, wanted: QRectF) -> None:
        """Pans smoothly to a rectangle, unless it is already in view."""
        self._glide.stop()
        if not self._shown().contains(wanted):
            self._glide.blockSignals(True)
            self._glide.setStartValue(self._shown().center())
            self._glide.setEndValue(wanted.center())
            self._glide.blockSignals(False)
            self._glide.start()

    def _center(self, point: QPointF) -> None:
        self.pan(self.viewport().rect().center() - self.mapFromScene(point))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and event.buttons():
            self.pan(event.position().toPoint() - self._held)
            self._held = event.position().toPoint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Passes a double click on to the window, which goes full screen."""
        event.ignore()


def _around(at: Hex) -> QRectF:
    return grid.square(grid.center(at), 1.8 * grid.YARD)
