"""The tool that reveals ground to the players, or hides it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from passado.combat.gm.fog import room
from passado.geometry import Hex
from passado.model.battlefield import Veil
from passado_gui.board import grid
from passado_gui.board.overlays import marks
from passado_gui.board.paint.pens import CHALK, INK, VEIL, Drawing, pen, tint
from passado_gui.board.tools.base import Tool
from passado_gui.board.tools.brushes import FILL, FogBrush
from passado_gui.board.tools.gestures import Desk, Gesture, Pointer

_COLORS = {Veil.REVEALED: CHALK, Veil.HIDDEN: INK, Veil.BY_SIGHT: VEIL}


class FogTool(Tool):
    def __init__(self, desk: Desk, brush: FogBrush) -> None:
        super().__init__(desk)
        self._brush = brush

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        self.desk.scene.spot.draw(marks.spot(pointer.hex, self._brush.size // 2))
        return Qt.CursorShape.CrossCursor

    def press(self, pointer: Pointer) -> Gesture:
        if self._brush.size == FILL:
            return super().press(pointer)
        return _Wipe(self.desk, pointer, self._brush)

    def click(self, pointer: Pointer) -> None:
        if hexes := room(self.desk.scene.state.battlefield, pointer.hex):
            self.desk.host.edit(self._brush.command(hexes))


class _Wipe(Gesture):
    cursor = Qt.CursorShape.CrossCursor
    eager = True

    def __init__(self, desk: Desk, start: Pointer, brush: FogBrush) -> None:
        super().__init__(desk, start)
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
            painter.fillPath(shape, tint(_COLORS[self._brush.veil], 0.4))
            painter.strokePath(shape, pen(CHALK, 2))

        self.desk.scene.pointer.draw(Drawing(grid.grown(shape.boundingRect(), 4), paint))

    def drop(self) -> None:
        self.cancel()
        self.desk.host.edit(self._brush.command(sorted(self._wiped)))
