"""The drags on the map that move and turn figures, each from its press to its release."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtWidgets import QWidget

from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.figure import Figure
from passado.model.route import Gait, Route
from passado_gui.board import grid
from passado_gui.board.camera import Camera
from passado_gui.board.host import BoardHost
from passado_gui.board.hud import Hud, Obstacles
from passado_gui.board.overlays import marks
from passado_gui.board.scene import BoardScene


@dataclass(frozen=True)
class ToolContext:
    """The parts of the board that tools and gestures work with."""

    host: BoardHost
    scene: BoardScene
    camera: Camera
    hud: Hud

    @property
    def wall_tolerance(self) -> float:
        """Returns the distance in yards within which the pointer counts as on a wall."""
        return max(0.16, 7 / self.camera.magnification / grid.YARD)

    def put_beside(self, card: QWidget, *way: Hex) -> None:
        """Moves a card beside the last of some hexes, clear of them and of the figures."""
        gap = round(0.75 * grid.YARD * self.camera.magnification)
        camera, state = self.camera, self.scene.state
        seen = grid.grown(camera.mapToScene(camera.viewport().rect()).boundingRect(), grid.YARD)
        foes: list[QPoint] = []
        others: list[QPoint] = []
        for figure in state.figures.values():
            if not figure.out and seen.contains(grid.center(figure.hex)):
                friend = state.actor is not None and figure.side == state.actor.side
                (others if friend else foes).extend(map(camera.point_of, figure.hexes))
        self.hud.put_beside(card, Obstacles([*map(camera.point_of, way)], foes, others, gap))

    def clear(self) -> None:
        """Takes away whatever a gesture was showing."""
        self.scene.clear_drag()
        self.hud.callout.hide()
        self.hud.close_offer()


@dataclass(frozen=True)
class Pointer:
    pixel: QPoint
    point: QPointF
    """The position in the scene."""
    ctrl: bool = False
    shift: bool = False

    @property
    def hex(self) -> Hex:
        return grid.hex_at(self.point)

    @property
    def yards(self) -> Point:
        return grid.yards(self.point)


class Gesture:
    """One drag, from press to release.

    `turn`, `switch_gait` and `add_waypoint` handle keys, and return whether the key applies to this
    gesture.
    """

    cursor = Qt.CursorShape.ClosedHandCursor
    eager = False
    """Whether it starts on the press, without waiting to see if that is only a click."""
    outlives_state = False
    """Whether it still makes sense after the fight has changed under it."""

    def __init__(self, context: ToolContext, start: Pointer) -> None:
        self.context = context
        self.start = start

    def drag(self, pointer: Pointer) -> None:
        """Follows the pointer. It is called at least once before `drop`."""

    def drop(self) -> None:
        """Commits the gesture, when the button is released."""

    def cancel(self) -> None:
        self.context.clear()

    def turn(self, sides: int) -> bool:
        return False

    def switch_gait(self) -> bool:
        return False

    def change_altitude(self, yards: int) -> bool:
        return False

    def add_waypoint(self) -> bool:
        return False


class PanGesture(Gesture):
    outlives_state = True

    def drag(self, pointer: Pointer) -> None:
        camera = self.context.camera
        camera.pan(pointer.pixel - camera.mapFromScene(self.start.point))


class LassoGesture(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    _rect = QRectF()

    def drag(self, pointer: Pointer) -> None:
        self._rect = QRectF(self.start.point, pointer.point).normalized()
        self.context.scene.pointer.draw(marks.lasso(self._rect))

    def drop(self) -> None:
        self.cancel()
        self.context.host.select(
            [
                figure.id
                for figure in self.context.scene.state.figures.values()
                if any(self._rect.contains(grid.center(at)) for at in figure.hexes)
            ]
        )


class MoveGesture(Gesture):
    """A drag that moves the acting figure by the rules."""

    def __init__(self, context: ToolContext, start: Pointer, figure: Figure) -> None:
        super().__init__(context, start)
        self._figure = figure
        self._waypoints: list[Hex] = []
        self._goal = figure.hex
        self._gait = Gait.CHEAPEST
        self._facing: int | None = None
        self._altitude: int | None = None
        self._route: Route | None = None

    @property
    def _way(self) -> list[Hex]:
        arrived = self._waypoints[-1:] == [self._goal]
        return [*self._waypoints] if arrived else [*self._waypoints, self._goal]

    @property
    def _end_facing(self) -> int:
        if self._facing is not None:
            return self._facing
        strides = self._route.strides if self._route else ()
        return strides[-1].facing if strides else self._figure.facing

    @property
    def _end_altitude(self) -> int:
        strides = self._route.strides if self._route else ()
        planned = strides[-1].altitude if strides else self._altitude
        return self._figure.altitude if planned is None else planned

    def change_altitude(self, yards: int) -> bool:
        self._altitude = max(0, self._end_altitude + yards)
        self._plan()
        return True

    def drag(self, pointer: Pointer) -> None:
        goal = _shifted(self._figure.hex, self.start.hex, pointer.hex)
        if self._route is None or goal != self._goal:
            self._goal = goal
            self._plan()

    def _plan(self) -> None:
        route = self._route = self.context.host.route(
            self._way, self._gait, self._facing, self._altitude
        )
        scene, origin = self.context.scene, self._figure.hex
        scene.path.draw(marks.path(origin, route, self._waypoints))
        there = self._figure.but(altitude=self._end_altitude)
        scene.show_ghost(there, self._goal, self._end_facing)
        scene.fire.show_at(scene.state, there.but(hex=self._goal, sprawl=None))
        scene.pointer.draw(marks.total(self._goal, self._end_facing, route))
        self.context.hud.explain(route, keys=True)
        passed = (stride.hex for stride in route.strides)
        self.context.put_beside(self.context.hud.callout, origin, *passed, self._goal)

    def drop(self) -> None:
        self.cancel()
        if self._way != [self._figure.hex] or self._end_altitude != self._figure.altitude:
            self.context.host.move(self._way, self._gait, self._facing, self._altitude)
        elif self._end_facing != self._figure.facing:
            self.context.host.face(self._figure.id, self._end_facing)

    def turn(self, sides: int) -> bool:
        self._facing = (self._end_facing + sides) % 6
        self._plan()
        return True

    def switch_gait(self) -> bool:
        if self._route is not None:
            self._gait, self._facing = self._route.other_gait, None
            self._plan()
        return True

    def add_waypoint(self) -> bool:
        if self._way != [self._figure.hex]:
            self._waypoints = self._way
            self._plan()
        return True


class RepositionGesture(Gesture):
    """A drag that moves figures free of the rules.

    The first of them is the one under the pointer.
    """

    def __init__(
        self, context: ToolContext, start: Pointer, figures: Sequence[Figure], *, ask: bool
    ) -> None:
        super().__init__(context, start)
        self._figures = figures
        self._ask = ask
        self._over = start.hex
        self._sides = 0

    def _goal(self, figure: Figure) -> Hex:
        return _shifted(figure.hex, self.start.hex, self._over)

    def drag(self, pointer: Pointer) -> None:
        self._over = pointer.hex
        self._ask = self._ask and not pointer.ctrl
        self._show()

    def _show(self) -> None:
        for figure in self._figures:
            facing = (figure.facing + self._sides) % 6
            self.context.scene.show_ghost(figure, self._goal(figure), facing)

    def turn(self, sides: int) -> bool:
        self._sides = (self._sides + sides) % 6
        self._show()
        return True

    def drop(self) -> None:
        if not self._ask or self._over == self.start.hex or self.context.scene.state.turn is None:
            self._reposition()
            return
        # With no mover there is a question open, and nobody could act now.
        acting = {"Act now": self._act} if self.context.host.mover() else {}
        offer = self.context.hud.open_offer({"Reposition": self._reposition, **acting})
        held = self._figures[0]
        self.context.put_beside(offer, held.hex, self._goal(held))

    def _reposition(self) -> None:
        self.cancel()
        if self._over != self.start.hex:
            self.context.host.reposition(
                {figure.id: self._goal(figure) for figure in self._figures}
            )
        if self._sides:
            for figure in self._figures:
                self.context.host.face(figure.id, (figure.facing + self._sides) % 6)

    def _act(self) -> None:
        self.cancel()
        self.context.host.act_now(self._figures[0].id, self._goal(self._figures[0]))


class TurnGesture(Gesture):
    """A drag that turns a figure by its handle."""

    def __init__(self, context: ToolContext, start: Pointer, figure: Figure) -> None:
        super().__init__(context, start)
        self._figure = figure
        self._facing = figure.facing

    def drag(self, pointer: Pointer) -> None:
        at = self._figure.hex
        facing = round(grid.heading(pointer.point - grid.center(at)) / 60) % 6
        self.context.scene.show_ghost(self._figure, at, facing)
        self.context.scene.pointer.draw(marks.handle(grid.center(at), facing))
        if facing != self._facing and self._figure.id == self.context.host.mover():
            self.context.hud.explain(
                self.context.host.route([at], Gait.CHEAPEST, facing), keys=False
            )
            self.context.put_beside(self.context.hud.callout, at, at.neighbor(3))
        self._facing = facing

    def drop(self) -> None:
        self.cancel()
        if self._facing != self._figure.facing:
            self.context.host.face(self._figure.id, self._facing)


def _shifted(at: Hex, grabbed: Hex, now: Hex) -> Hex:
    """Returns `at` shifted as far as the pointer has moved, so any hex of a figure can be held."""
    return Hex(at.q + now.q - grabbed.q, at.r + now.r - grabbed.r)
