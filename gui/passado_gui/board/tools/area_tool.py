"""The tool with which the GM lays an area of damage."""

from PySide6.QtCore import Qt

from passado.combat.attacks.areas import LayArea
from passado.geometry import Hex
from passado.views.shots import caught_in
from passado_gui.board.hud import HudLine
from passado_gui.board.overlays import marks
from passado_gui.board.overlays.areas import template
from passado_gui.board.tools.base import Tool
from passado_gui.board.tools.brushes import AreaBrush
from passado_gui.board.tools.gestures import Pointer, ToolContext


class AreaTool(Tool):
    """Lays an area with a click. A cone takes two: where it starts, and where it ends."""

    def __init__(self, context: ToolContext, brush: AreaBrush) -> None:
        super().__init__(context)
        self._brush = brush
        self._apex: Hex | None = None
        self._shown: tuple[object, Hex] | None = None

    def _command(self, at: Hex) -> LayArea | None:
        brush, apex = self._brush, self._apex
        if brush.damage is None or (brush.shape == "cone" and apex in (None, at)):
            return None
        start, toward = (apex, at) if apex else (at, None)
        return LayArea(
            shape=brush.shape, at=start, toward=toward, radius=brush.radius, damage=brush.damage
        )

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        context, state, at = self.context, self.context.scene.state, pointer.hex
        if self._shown and self._shown[0] is state and self._shown[1] == at:
            return Qt.CursorShape.CrossCursor
        self._shown = state, at
        command = self._command(at) if at in state.battlefield else None
        context.scene.spot.draw(template(state, command.area) if command else marks.spot(at))
        if command:
            caught = HudLine(caught_in(state, command.area), "highlight", 12)
            context.hud.callout.write([HudLine(str(command.damage), size=14, strong=True), caught])
            context.put_beside(context.hud.callout, command.at, at)
        else:
            context.hud.callout.hide()
        return Qt.CursorShape.CrossCursor

    def click(self, pointer: Pointer) -> None:
        command = self._command(pointer.hex)
        starts = self._brush.shape == "cone" and self._apex is None
        self._apex = pointer.hex if starts else None
        if self._brush.damage is None:
            self.context.hud.say("First type the damage, such as 3d+1.")
        elif command:
            self.context.scene.spot.draw(None)
            self.context.hud.callout.hide()
            self.context.host.edit(command)
