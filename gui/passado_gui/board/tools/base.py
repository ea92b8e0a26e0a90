"""What the pointer does on the map. One tool is active at a time."""

from PySide6.QtCore import Qt

from passado.combat.gm.edit_map import SwingDoor
from passado.model.walls import WallKind
from passado_gui.board import grid
from passado_gui.board.paint.token import TOKEN_RADIUS
from passado_gui.board.tools.gestures import (
    Gesture,
    LassoGesture,
    MoveGesture,
    PanGesture,
    Pointer,
    RepositionGesture,
    ToolContext,
    TurnGesture,
)


class Tool:
    """The base tool, which only pans. It is used as it is when looking at a past step."""

    def __init__(self, context: ToolContext) -> None:
        self.context = context

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor

    def press(self, pointer: Pointer) -> Gesture:
        """Returns the gesture that begins if the pointer goes on to move."""
        return PanGesture(self.context, pointer)

    def click(self, pointer: Pointer) -> None:
        """Handles a press that was released where it began."""

    def door_at(self, pointer: Pointer) -> int | None:
        walls = self.context.scene.state.battlefield.wall_index
        return walls.nearest(pointer.yards, self.context.wall_tolerance, WallKind.DOOR)

    def swing_door(self, pointer: Pointer) -> bool:
        """Opens or closes the door under the pointer. Returns whether there was one."""
        if (door := self.door_at(pointer)) is not None:
            self.context.host.edit(SwingDoor(door=door))
        return door is not None


class PlayTool(Tool):
    """The tool for ordinary play: it selects, moves, turns and attacks."""

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        scene = self.context.scene
        scene.show_handles(pointer.point)
        if scene.handle_at(pointer.point):
            return Qt.CursorShape.OpenHandCursor
        on_door = self.door_at(pointer) is not None
        if on_door or pointer.hex in scene.lit_hexes or scene.figure_at(pointer.point):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def press(self, pointer: Pointer) -> Gesture:
        context, state = self.context, self.context.scene.state
        if pointer.shift:
            return LassoGesture(context, pointer)
        if turned := context.scene.handle_at(pointer.point):
            return TurnGesture(context, pointer, turned)
        held = context.scene.figure_at(pointer.point)
        if held is None:
            return PanGesture(context, pointer)
        if held.rider in state.figures and held.id != context.host.mover():
            held = state[held.rider]
        by_the_rules = state.phase == "fighting" and not pointer.ctrl
        if by_the_rules and held.id == context.host.mover():
            return MoveGesture(context, pointer, held)
        chosen = context.scene.selection if held.id in context.scene.selection else ()
        others = [state.figures[who] for who in chosen if who != held.id and who in state.figures]
        return RepositionGesture(context, pointer, [held, *others], ask=by_the_rules)

    def click(self, pointer: Pointer) -> None:
        scene, host = self.context.scene, self.context.host
        figure = scene.figure_at(pointer.point)
        token = scene.point_of(figure.id) if figure else None
        on_token = token is not None and grid.length(token - pointer.point) <= TOKEN_RADIUS
        door = None if on_token or pointer.hex in scene.lit_hexes else self.door_at(pointer)
        if door is not None:
            if pointer.ctrl:
                host.edit(SwingDoor(door=door))
            else:
                host.use_door(door)
            return
        if figure is None or pointer.hex in scene.lit_hexes:
            host.click_hex(pointer.hex)
        elif not pointer.shift:
            host.click_figure(figure.id)
        elif figure.id in scene.selection:
            host.select([who for who in scene.selection if who != figure.id])
        else:
            host.select([*scene.selection, figure.id])
