"""What the pointer does on the map. One tool is active at a time."""

from PySide6.QtCore import Qt

from passado.combat.gm.edit_map import SwingDoor
from passado.model.walls import WallKind
from passado_gui.board import grid
from passado_gui.board.paint.token import TOKEN_RADIUS
from passado_gui.board.tools.gestures import Carry, Desk, Gesture, Lasso, Move, Pan, Pointer, Spin


class Tool:
    """This one only looks around, which is all that the past allows."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.OpenHandCursor

    def press(self, pointer: Pointer) -> Gesture:
        """The gesture that begins if the pointer goes on to move."""
        return Pan(self.desk, pointer)

    def click(self, pointer: Pointer) -> None:
        """A press that was released where it began."""

    def door_at(self, pointer: Pointer) -> int | None:
        walls = self.desk.scene.state.battlefield.wall_index
        return walls.nearest(pointer.yards, self.desk.grip, WallKind.DOOR)

    def swing_door(self, pointer: Pointer) -> bool:
        if (door := self.door_at(pointer)) is not None:
            self.desk.host.edit(SwingDoor(door=door))
        return door is not None


class PlayTool(Tool):
    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        scene = self.desk.scene
        scene.show_handles(pointer.point)
        if scene.handle_at(pointer.point):
            return Qt.CursorShape.OpenHandCursor
        on_door = self.door_at(pointer) is not None
        if on_door or pointer.hex in scene.lit_hexes or scene.figure_at(pointer.point):
            return Qt.CursorShape.PointingHandCursor
        return Qt.CursorShape.ArrowCursor

    def press(self, pointer: Pointer) -> Gesture:
        desk, state = self.desk, self.desk.scene.state
        if pointer.shift:
            return Lasso(desk, pointer)
        if turned := desk.scene.handle_at(pointer.point):
            return Spin(desk, pointer, turned)
        held = desk.scene.figure_at(pointer.point)
        if held is None:
            return Pan(desk, pointer)
        by_the_rules = state.phase == "fighting" and not pointer.ctrl
        if by_the_rules and held.id == desk.host.mover():
            return Move(desk, pointer, held)
        chosen = desk.scene.selection if held.id in desk.scene.selection else ()
        others = [state.figures[who] for who in chosen if who != held.id and who in state.figures]
        return Carry(desk, pointer, [held, *others], ask=by_the_rules)

    def click(self, pointer: Pointer) -> None:
        scene, host = self.desk.scene, self.desk.host
        figure = scene.figure_at(pointer.point)
        token = scene.point_of(figure.id) if figure else None
        on_token = token is not None and grid.length(token - pointer.point) <= TOKEN_RADIUS
        if not on_token and pointer.hex not in scene.lit_hexes and self.swing_door(pointer):
            return
        if figure is None or pointer.hex in scene.lit_hexes:
            host.click_hex(pointer.hex)
        elif not pointer.shift:
            host.click_figure(figure.id)
        elif figure.id in scene.selection:
            host.select([who for who in scene.selection if who != figure.id])
        else:
            host.select([*scene.selection, figure.id])
