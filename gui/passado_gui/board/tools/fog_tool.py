"""The tool that reveals ground to the players, or hides it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from passado.combat.gm.fog import room
from passado.geometry import Hex
from passado.model.battlefield import Veil
from passado_gui.board import grid
from passado_gui.board.overlays import marks
from passado_gui.board.paint.pens import LILAC, OFF_BLACK, OFF_WHITE, Drawing, pen, with_alpha
from passado_gui.board.tools.base import Tool
from passado_gui.board.tools.brushes import FILL, FogBrush
from passado_gui.board.tools.gestures import Gesture, Pointer, ToolContext

_COLORS = {Veil.REVEALED: OFF_WHITE, Veil.HIDDEN: OFF_BLACK, Veil.BY_SIGHT: LILAC}


class FogTool(Tool):
    def __init__(self, context: ToolContext, brush: FogBrush) -> None:
        super().__init__(context)
        self._brush = brush

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        self.context.scene.spot.draw(marks.spot(pointer.hex, self._brush.size // 2))
        return Qt.CursorShape.CrossCursor

    def press(self, pointer: Pointer) -> Gesture:
        if self._brush.size == FILL:
            return super().press(pointer)
        return _FogGesture(self.context, pointer, self._brush)

    def click(self, pointer: Pointer) -> None:
        if hexes := room(self.context.scene.state.battlefield, pointer.hex):
            self.context.host.edit(self._brush.command(hexes))


class _FogGesture(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    eager = True

    def __init__(self, context: ToolContext, start: Pointer, brush: FogBrush) -> None:
        super().__init__(context, start)
        self._brush = brush
        self._last = start.hex
        self._wiped: set[Hex] = set()

    def drag(self, pointer: Pointer) -> None:
        crossed = [*(pair[0] for pair in self._last.between(pointer.hex)), pointer.hex]
        self._last, count = pointer.hex, len(self._wiped)
        self._wiped.update(at for middle in crossed for at in middle.within(self._brush.size // 2))
        if len(self._wiped) == count:
            return
        shape = grid.outline(self._wiped)

        def paint(painter: QPainter) -> None:
            painter.fillPath(shape, with_alpha(_COLORS[self._brush.veil], 0.4))
            painter.strokePath(shape, pen(OFF_WHITE, 2))

        self.context.scene.pointer.draw(Drawing(grid.grown(shape.boundingRect(), 4), paint))

    def drop(self) -> None:
        self.cancel()
        self.context.host.edit(self._brush.command(sorted(self._wiped)))
