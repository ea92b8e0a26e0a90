"""The board: draws the state it is shown, and tells its host what the GM does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from passado.combat.attacks.areas import Area
from passado.combat.space.lighting import lit_map
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.route import Band
from passado.model.state import State
from passado.views.fire import FireLine, is_shooter
from passado_gui.board import grid
from passado_gui.board.drops import DropTarget
from passado_gui.board.host import BoardHost
from passado_gui.board.hud import Hud
from passado_gui.board.layers import Layer
from passado_gui.board.overlays import marks
from passado_gui.board.overlays.areas import template
from passado_gui.board.paint import guides, still_picture
from passado_gui.board.paint.guides import Guides
from passado_gui.board.tools.base import PlayTool, Tool
from passado_gui.board.tools.brushes import Brush
from passado_gui.board.tools.editing import tool_for
from passado_gui.board.tools.gestures import Gesture, MoveGesture, PanGesture, Pointer, ToolContext
from passado_gui.board.tooltips import hex_tip

_FOG_THICKNESS = 0.66
_STEP_AND_REACH = 2
"""The yards within which an attack with a throwable weapon is taken to be a blow."""


@dataclass
class _Press:
    button: Qt.MouseButton
    gesture: Gesture
    dragging: bool = False
    pointer: Pointer | None = None
    """Where the drag last was."""


def _next_actor_hex(state: State) -> Hex | None:
    """Returns the hex of the figure that is likely to act next."""
    done = {*state.gone, *(turn.figure for turn in state.turns)}
    order = (state[who] for who in sorted(state.order, key=done.__contains__))
    return next((figure.hex for figure in order if not figure.out), None)


def _aims_at(actor: Figure, other: Figure) -> bool:
    return other.side != actor.side and not other.out and is_shooter(actor)


class BoardView(DropTarget):
    door_menu_requested = Signal(int, QPoint)
    figure_menu_requested = Signal(str, QPoint)
    """Emitted on a right-click, with the figure's id and the position on the screen."""

    def __init__(self, host: BoardHost) -> None:
        super().__init__(host)
        self.hud = Hud(self)
        self._context = ToolContext(host, self._scene, self, self.hud)
        self._tool: Tool = PlayTool(self._context)
        self._press: _Press | None = None
        self._brush: Brush | None = None
        self._hovered: str | None = None
        self._pointed_at: Hex | None = None
        self._bands: tuple[Band, ...] = ()
        self.layers: frozenset[Layer] = frozenset()
        """The layers that the GM has switched on."""
        self._attack: tuple[str | None, str | None] = (None, None)
        self._scrolling = QTimer(self, singleShot=True, interval=30)
        self._scrolling.timeout.connect(self._scroll_at_edge)
        self.setAccessibleName("Battle map")
        self._given: State | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.viewport().setMouseTracking(True)
        self.fit()

    def show_state(self, state: State, *, animate: bool = True) -> None:
        if state is not self._given:
            self._given, state = state, state.without_fled()
            if not (self._press and self._press.gesture.outlives_state):
                self.cancel_drag()
            if not self._playing:
                self._scene.spot.draw(None)
            self._scene.show_state(state, animate=animate)
            self.expect(_next_actor_hex(state))
            self.show_ground(lit_map(state))
        self._ask_host()

    def set_selection(self, ids: Sequence[str]) -> None:
        self._scene.select(ids)
        self._show_selection()
        self._show_fire()

    def set_attack(self, attacker_id: str | None, target_id: str | None) -> None:
        self._attack = (attacker_id, target_id)
        self._show_fire()
        # A line of fire does the arrow's work.
        shooting = any(line.start == self._hex_of(attacker_id) for line in self.lines_of_fire)
        self._scene.aim(None if shooting else attacker_id, None if self._read_only else target_id)

    def _hex_of(self, figure_id: str | None) -> Hex | None:
        figure = self._scene.state.figures.get(figure_id or "")
        return figure.hex if figure else None

    def switch_layer(self, layer: Layer) -> None:
        """Shows a layer all the time, or again only when it is wanted."""
        self.layers ^= {layer}
        self._ask_host()

    def _show_fire(self) -> None:
        """Shows the lines of fire that are wanted.

        That is one line for an attack or for a foe that the acting shooter is pointed at, and all
        of a hovered or selected shooter's.
        """
        scene, state = self._scene, self._scene.state
        if scene.ghosts:
            return
        attacker, target, hovered, selected = (
            state.figures.get(who or "")
            for who in (*self._attack, self._hovered, next(iter(scene.selection), None))
        )
        actor, always = state.actor, Layer.FIRE in self.layers
        wanted = attacker if always else None, hovered, selected, actor if always else None
        shooter = next((figure for figure in wanted if figure and is_shooter(figure)), None)
        if not (self._playing or self._read_only):
            scene.fire.clear()
        elif attacker and target and not always:
            far = attacker.hex.distance(target.hex) > _STEP_AND_REACH
            if is_shooter(attacker, or_thrower=far):
                scene.fire.show_between(state, attacker, target)
            else:
                scene.fire.clear()
        elif actor and hovered and not always and _aims_at(actor, hovered):
            scene.fire.show_between(state, actor, hovered)
        elif shooter:
            scene.fire.show_from(state, shooter, self._attack[1])
        else:
            scene.fire.clear()

    def _hover(self, figure_id: str | None, at: Hex | None) -> None:
        if at != self._pointed_at:
            self._pointed_at = at
            self._show_near_guides()
        if figure_id != self._hovered:
            self._hovered = figure_id
            self._show_fire()
            self._show_legend()

    def _show_near_guides(self) -> None:
        field, at = self._scene.state.battlefield, self._pointed_at
        drawing = None if at is None else guides.around(field, at, ~self._guides)
        if drawing or self._scene.near_guides.isVisible():
            self._scene.near_guides.draw(drawing)

    @property
    def _guides(self) -> Guides:
        """Returns the guides that are drawn over the whole map."""
        if self._brush is not None and not self._read_only:
            return Guides.ALL
        hexes = Guides.HEXES if Layer.HEXES in self.layers else Guides.NONE
        return hexes | (Guides.HEIGHTS if Layer.HEIGHTS in self.layers else Guides.NONE)

    def _show_bands(self) -> None:
        """Shows the mover's main band, or all of them and the guides within while it is dragged."""
        scene, dragged = self._scene, isinstance(self._dragged, MoveGesture)
        if not self._playing or self._host.mover() is None:
            self._bands = ()
        elif dragged or Layer.BANDS in self.layers:
            self._bands = tuple(self._host.bands())
        else:
            self._bands = tuple(filter(None, [self._host.main_band()]))
        scene.show_bands(self._bands, vivid=dragged)
        reach = self._bands[-1].hexes if dragged and self._bands else ()
        scene.guides.draw(guides.over(scene.state.battlefield, reach, ~self._guides))
        self._show_legend()

    def _show_legend(self) -> None:
        on_mover = self._hovered is not None and self._hovered == self._host.mover()
        wanted = on_mover or isinstance(self._dragged, MoveGesture) or Layer.BANDS in self.layers
        self.hud.show_bands(self._bands if wanted else ())

    def light(self, hexes: Iterable[Hex], chosen: Hex | None = None) -> None:
        """Makes hexes glow. A click on one goes to the host, whoever stands there."""
        self._scene.lit_hexes = frozenset(hexes)
        self._scene.lit.draw(marks.lit(self._scene.lit_hexes, chosen))

    def show_area(self, area: Area | None) -> None:
        self._scene.area.draw(template(self._scene.state, area) if area else None)

    def show_fog(self, shown: State | None) -> None:
        """Shades what the players cannot see, given the state that they are shown."""
        self._scene.show_fog(shown, _FOG_THICKNESS)

    def ping(self, at: Hex) -> None:
        self._scene.ping(at)

    def set_brush(self, brush: Brush | None) -> None:
        """Edits or measures the map, or with None goes back to playing."""
        if brush != self._brush:
            self._brush = brush
            self._change_tool()

    def set_read_only(self, banner: str | None) -> None:
        """Allows only panning and zooming, under a banner. None allows everything again."""
        self.hud.show_banner(banner)
        if self._read_only != (banner is not None):
            self._read_only = banner is not None
            self._scene.lit.setOpacity(0 if self._read_only else 1)
            self._change_tool()

    def set_empty_hint(self, text: str | None) -> None:
        self.hud.show_hint(text)

    def say(self, text: str) -> None:
        """Shows plain text for a few seconds, clear of the figures if it can be."""
        self.hud.say(text, [self.point_of(f.hex) for f in self._scene.state.figures.values()])

    def fit(self) -> None:
        self.frame(still_picture.close_frame(self._scene.state))

    def fit_fighters(self) -> None:
        self.frame(still_picture.close_frame(self._scene.state, steeds=False))

    @property
    def lines_of_fire(self) -> Sequence[FireLine]:
        return self._scene.fire.shown

    def fit_map(self) -> None:
        self.frame(grid.field_rect(self._scene.state.battlefield))

    def turn_ghost(self, sides: int) -> bool:
        """Turns the dragged figure clockwise by hex sides. Returns False if none is dragged."""
        return self._dragged is not None and self._dragged.turn(sides)

    def switch_gait(self) -> bool:
        return self._dragged is not None and self._dragged.switch_gait()

    def change_altitude(self, yards: int) -> bool:
        return self._dragged is not None and self._dragged.change_altitude(yards)

    def add_waypoint(self) -> bool:
        return self._dragged is not None and self._dragged.add_waypoint()

    def cancel_drag(self) -> bool:
        """Cancels a drag, or the buttons that followed one. Returns False if there was neither."""
        gesture, offered = self._dragged, self.hud.offer is not None
        self._press = None
        if gesture is not None:
            gesture.cancel()
            self.viewport().unsetCursor()
            self._scene.show_handles()
            self._show_bands()
        self._context.clear()
        self._show_fire()
        return gesture is not None or offered

    @property
    def _dragged(self) -> Gesture | None:
        return self._press.gesture if self._press and self._press.dragging else None

    @property
    def _playing(self) -> bool:
        return isinstance(self._tool, PlayTool)

    def _change_tool(self) -> None:
        self.cancel_drag()
        self._scene.spot.draw(None)
        if self._read_only:
            self._tool = Tool(self._context)
        elif self._brush is not None:
            self._tool = tool_for(self._context, self._brush)
        else:
            self._tool = PlayTool(self._context)
        self._ask_host()

    def _ask_host(self) -> None:
        """Redraws the bands, arcs and handles from what the host now allows."""
        self.show_guides(self._guides)
        self._show_near_guides()
        self._show_bands()
        self._scene.show_asked_route(self._host.asked_route() if self._playing else None)
        self._show_selection()
        self.set_attack(*self._attack)

    def _show_selection(self) -> None:
        scene = self._scene
        chosen = [who for who in scene.selection if who in scene.state.figures]
        single = chosen[0] if len(chosen) == 1 and self._playing else None
        scene.arcs.draw(marks.arcs(self._host.arcs(single)) if single else None)
        scene.offer_handles(self._host.mover() if self._playing else None, single)

    def _pointer(self, event: QMouseEvent | QWheelEvent) -> Pointer:
        return Pointer(
            event.position().toPoint(),
            self.scene_point(event.position()),
            ctrl=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier),
            shift=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier),
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pointer, button = self._pointer(event), event.button()
        if self._press and button != self._press.button and event.buttons() & self._press.button:
            if button == Qt.MouseButton.RightButton:
                self.add_waypoint()
            return
        self.cancel_drag()
        if button == Qt.MouseButton.LeftButton:
            self._press = _Press(button, self._tool.press(pointer))
            if self._press.gesture.eager:
                self._drag(self._press, pointer)
            return
        figure = None if self._read_only else self._scene.figure_at(pointer.point)
        door = None if self._read_only else self._tool.door_at(pointer)
        if figure and button == Qt.MouseButton.RightButton:
            self.figure_menu_requested.emit(figure.id, event.globalPosition().toPoint())
        elif door is not None and button == Qt.MouseButton.RightButton:
            self.door_menu_requested.emit(door, event.globalPosition().toPoint())
        else:
            # Other buttons pan, so that the map can be moved while a brush is active.
            self._press = _Press(button, PanGesture(self._context, pointer))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if self._press is None:
            self.viewport().setCursor(self._tool.hover(pointer))
            figure = self._scene.figure_at(pointer.point)
            self._hover(figure.id if figure else None, pointer.hex)
        else:
            self._drag(self._press, pointer)

    def _drag(self, press: _Press, pointer: Pointer) -> None:
        if not press.dragging:
            moved = (pointer.pixel - press.gesture.start.pixel).manhattanLength()
            if moved < QApplication.startDragDistance() and not press.gesture.eager:
                return
            press.dragging = True
            self._scene.hide_handles()
            self._scene.spot.draw(None)
            self.viewport().setCursor(press.gesture.cursor)
            if isinstance(press.gesture, MoveGesture):
                self._show_bands()
        press.gesture.drag(pointer)
        press.pointer = pointer
        if not isinstance(press.gesture, PanGesture):
            moving = isinstance(press.gesture, MoveGesture)
            self._hover(self._hovered, None if moving else pointer.hex)
        if not (isinstance(press.gesture, PanGesture) or self._scrolling.isActive()):
            self._scrolling.start()

    def _scroll_at_edge(self) -> None:
        if not (self._press and self._press.pointer):
            return
        pointer = self._press.pointer
        if self.scroll_toward(pointer.pixel):
            point = self.scene_point(QPointF(pointer.pixel))
            self._drag(self._press, replace(pointer, point=point))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, pointer = self._press, self._pointer(event)
        if press is None or event.button() != press.button:
            return
        self._drag(press, pointer)
        # The host may show a new state before it returns.
        self._press = None
        if press.dragging:
            press.gesture.drop()
            if isinstance(press.gesture, MoveGesture):
                self._show_bands()
                self._hover(None, None)
        elif press.button == Qt.MouseButton.LeftButton:
            self._tool.click(press.gesture.start)
        self.viewport().setCursor(self._tool.hover(pointer))

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        if self._dragged is not None:
            self._dragged.drag(self._pointer(event))
        elif self.hud.offer is not None:
            self.cancel_drag()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at = grid.hex_at(self.mapToScene(event.pos()))
            tip = "" if self._press else hex_tip(self._scene.state, at)
            within = self.mapFromScene(grid.square(grid.center(at), grid.YARD / 2)).boundingRect()
            QToolTip.showText(event.globalPos(), tip, self.viewport(), within)
            return True
        return super().viewportEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None, None)
        self._scene.spot.draw(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.hud.arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange):
            self.viewport().update()
        super().changeEvent(event)
