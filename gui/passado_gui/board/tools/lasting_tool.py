"""The tool with which the GM lays a lasting area, places a light, or removes either."""

from PySide6.QtCore import Qt

from passado.combat.gm.lasting import LayLasting, PlaceLight, RemoveLasting, removable_at
from passado.combat.space.lasting import hexes_around
from passado.engine.command import Command
from passado.geometry import Hex
from passado.model.lasting import AreaKind
from passado.views.lasting import ShownArea
from passado_gui.board.hud import HudLine
from passado_gui.board.overlays import marks
from passado_gui.board.paint.lasting import area_drawing
from passado_gui.board.tools.base import Tool
from passado_gui.board.tools.brushes import LastingBrush
from passado_gui.board.tools.gestures import Pointer, ToolContext


class LastingTool(Tool):
    def __init__(self, context: ToolContext, brush: LastingBrush) -> None:
        super().__init__(context)
        self._brush = brush
        self._shown: tuple[object, Hex] | None = None

    def _command(self, at: Hex) -> Command:
        brush = self._brush
        if isinstance(brush.what, AreaKind):
            return LayLasting(
                what=brush.what,
                at=at,
                radius=brush.radius,
                seconds=brush.seconds,
                penalty=brush.penalty,
            )
        if brush.what == "light":
            return PlaceLight(at=at, radius=brush.radius, darkness=brush.penalty)
        return RemoveLasting(at=at)

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        context, state, at, brush = self.context, self.context.scene.state, pointer.hex, self._brush
        if self._shown and self._shown[0] is state and self._shown[1] == at:
            return Qt.CursorShape.CrossCursor
        self._shown, drawing = (state, at), None
        if isinstance(brush.what, AreaKind) and (hexes := hexes_around(state, at, brush.radius)):
            area = ShownArea(brush.what, frozenset(hexes), brush.penalty, brush.seconds)
            drawing = area_drawing(area)
        context.scene.spot.draw(drawing or marks.spot(at))
        if brush.what == "remove" and (found := removable_at(state, at)):
            context.hud.callout.write([HudLine(f"Remove the {found[2]}", size=14, strong=True)])
            context.put_beside(context.hud.callout, at, at)
        else:
            context.hud.callout.hide()
        return Qt.CursorShape.CrossCursor

    def click(self, pointer: Pointer) -> None:
        self.context.scene.spot.draw(None)
        self.context.hud.callout.hide()
        self.context.host.edit(self._command(pointer.hex))
