"""The tools that make and measure a map."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from passado.combat.gm.edit_map import Build, Erase, opening_in, region
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.events import Painted
from passado.model.walls import Wall, WallKind
from passado.views.fire import measured
from passado_gui.board import grid
from passado_gui.board.hud import HudLine
from passado_gui.board.overlays import marks
from passado_gui.board.paint.pens import (
    GOLD,
    OFF_BLACK,
    OFF_WHITE,
    RED,
    Drawing,
    disc,
    pen,
    with_alpha,
)
from passado_gui.board.paint.walls import label_bounds, line_of, paint_walls, wall_bounds
from passado_gui.board.tools.area_tool import AreaTool
from passado_gui.board.tools.base import Tool
from passado_gui.board.tools.brushes import (
    FILL,
    AreaBrush,
    Brush,
    FogBrush,
    GroundBrush,
    LastingBrush,
    WallBrush,
    WallShape,
)
from passado_gui.board.tools.fog_tool import FogTool
from passado_gui.board.tools.gestures import Gesture, Pointer, ToolContext
from passado_gui.board.tools.lasting_tool import LastingTool
from passado_gui.board.tools.wall_placement import segments, snapped

_CROSS = Qt.CursorShape.CrossCursor


def tool_for(context: ToolContext, brush: Brush) -> Tool:
    if isinstance(brush, GroundBrush):
        return _GroundTool(context, brush)
    if isinstance(brush, FogBrush):
        return FogTool(context, brush)
    if isinstance(brush, AreaBrush):
        return AreaTool(context, brush)
    if isinstance(brush, LastingBrush):
        return LastingTool(context, brush)
    if isinstance(brush, WallBrush):
        return _WallTool(context, brush.kind, brush.shape) if brush.kind else _Eraser(context)
    if brush == "label":
        return _LabelTool(context)
    return _Ruler(context) if brush == "ruler" else _ScaleTool(context, by_hexes=brush == "hexes")


class _GroundTool(Tool):
    def __init__(self, context: ToolContext, brush: GroundBrush) -> None:
        super().__init__(context)
        self._brush = brush

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        scene = self.context.scene
        on_map = pointer.hex in scene.state.battlefield
        scene.spot.draw(marks.spot(pointer.hex, self._brush.size // 2) if on_map else None)
        return _CROSS

    def press(self, pointer: Pointer) -> Gesture:
        if self._brush.size == FILL:
            return super().press(pointer)
        return _PaintGesture(self.context, pointer, self._brush)

    def click(self, pointer: Pointer) -> None:
        if hexes := region(self.context.scene.state.battlefield, pointer.hex, self._brush.layer):
            self.context.host.edit(self._brush.command(hexes))


class _PaintGesture(Gesture):
    cursor = _CROSS
    eager = True

    def __init__(self, context: ToolContext, start: Pointer, brush: GroundBrush) -> None:
        super().__init__(context, start)
        self._brush = brush
        self._last = start.hex
        self._painted: dict[Hex, object] = {}

    def drag(self, pointer: Pointer) -> None:
        scene, brush = self.context.scene, self._brush
        field, radius = scene.state.battlefield, brush.size // 2
        # A quick drag skips hexes, which would leave gaps in a wall.
        crossed = [*(pair[0] for pair in self._last.between(pointer.hex)), pointer.hex]
        self._last = pointer.hex
        scene.pointer.draw(marks.spot(pointer.hex, radius) if pointer.hex in field else None)
        under = (
            at
            for middle in crossed
            for at in middle.within(radius)
            if brush.layer != "darkness" or not field.wall_index.parts(middle, at)
        )
        if fresh := [at for at in under if at in field and at not in self._painted]:
            self._painted |= dict.fromkeys(fresh, brush.value)
            preview = Painted().but(**{brush.layer: self._painted}).apply(scene.state)
            self.context.camera.show_ground(preview.battlefield)

    def drop(self) -> None:
        # The preview stays until the host has answered, so an accepted stroke is drawn once.
        if self._painted:
            self.context.host.edit(self._brush.command(list(self._painted)))
        self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self.context.camera.show_ground(self.context.scene.state.battlefield)


class _WallTool(Tool):
    def __init__(self, context: ToolContext, kind: WallKind, shape: WallShape) -> None:
        super().__init__(context)
        self.kind = kind
        self._opens = kind in (WallKind.DOOR, WallKind.WINDOW)
        self.shape: WallShape = "line" if self._opens and shape == "room" else shape

    def snap(self, pointer: Pointer) -> Point:
        shape = "free" if pointer.shift else self.shape
        return snapped(self.context.scene.state.battlefield, pointer.yards, shape)

    def _opening(self, pointer: Pointer) -> Wall | None:
        """Returns the door or window that a click would set into the wall under the pointer."""
        field = self.context.scene.state.battlefield
        key = (
            field.wall_index.nearest(pointer.yards, 2 * self.context.wall_tolerance)
            if self._opens
            else None
        )
        if key is None or field.walls[key].kind is self.kind:
            return None
        return opening_in(field.walls[key], pointer.yards, self.kind)

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        opening = self._opening(pointer)
        point = grid.point(self.snap(pointer))
        self.context.scene.spot.draw(
            _wall_preview([opening]) if opening else _measuring_line(point, point)
        )
        return _CROSS

    def press(self, pointer: Pointer) -> Gesture:
        return _WallGesture(self.context, pointer, self)

    def click(self, pointer: Pointer) -> None:
        if opening := self._opening(pointer):
            self.context.host.edit(Build(walls=(opening,)))
        else:
            self.swing_door(pointer)


class _WallGesture(Gesture):
    cursor = _CROSS

    def __init__(self, context: ToolContext, start: Pointer, tool: _WallTool) -> None:
        super().__init__(context, start)
        self._tool = tool
        self._from = tool.snap(start)
        self._walls: list[Wall] = []

    def drag(self, pointer: Pointer) -> None:
        tool = self._tool
        pieces = segments(self._from, tool.snap(pointer), "free" if pointer.shift else tool.shape)
        self._walls = [Wall(a=_rounded(a), b=_rounded(b), kind=tool.kind) for a, b in pieces]
        self.context.scene.pointer.draw(_wall_preview(self._walls))

    def drop(self) -> None:
        self.cancel()
        if self._walls:
            self.context.host.edit(Build(walls=tuple(self._walls)))


def _rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


class _Eraser(Tool):
    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        field = self.context.scene.state.battlefield
        key = field.wall_index.nearest(pointer.yards, self.context.wall_tolerance)
        self.context.scene.spot.draw(None if key is None else _erase_preview([field.walls[key]]))
        return _CROSS

    def press(self, pointer: Pointer) -> Gesture:
        return _EraseGesture(self.context, pointer)


class _EraseGesture(Gesture):
    cursor = _CROSS
    eager = True

    def __init__(self, context: ToolContext, start: Pointer) -> None:
        super().__init__(context, start)
        self._last = start.yards
        self._erased: set[int] = set()

    def drag(self, pointer: Pointer) -> None:
        field = self.context.scene.state.battlefield
        if (
            key := field.wall_index.nearest(pointer.yards, self.context.wall_tolerance)
        ) is not None:
            self._erased.add(key)
        self._erased.update(field.wall_index.along(self._last, pointer.yards, 0.02))
        self._last = pointer.yards
        self.context.scene.pointer.draw(_erase_preview([field.walls[key] for key in self._erased]))

    def drop(self) -> None:
        self.cancel()
        if self._erased:
            self.context.host.edit(Erase(walls=tuple(sorted(self._erased))))


class _LabelTool(Tool):
    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.IBeamCursor

    def click(self, pointer: Pointer) -> None:
        labels = self.context.scene.state.battlefield.labels
        under = (key for key in labels if label_bounds(labels[key]).contains(pointer.point))
        key = next(under, None)
        self.context.host.write_label(pointer.yards, key)
        # Until the next press or step, it shows where the words that are being typed will go.
        at = pointer.point if key is None else grid.point(labels[key].at)
        self.context.scene.pointer.draw(_measuring_line(at, at))


class _Ruler(Tool):
    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        self.context.scene.spot.draw(marks.spot(pointer.hex))
        return _CROSS

    def press(self, pointer: Pointer) -> Gesture:
        return _MeasureGesture(self.context, pointer)


class _MeasureGesture(Gesture):
    """A drag that measures a distance. The result stays until the next press."""

    cursor = _CROSS

    def drag(self, pointer: Pointer) -> None:
        context, a, b = self.context, self.start.hex, pointer.hex
        headline, remarks = measured(context.scene.state, a, b)
        context.scene.pointer.draw(_measuring_line(grid.center(a), grid.center(b)))
        lines = [HudLine(remark, "highlight", 12) for remark in remarks]
        context.hud.callout.write([HudLine(headline, size=14, strong=True), *lines])
        context.put_beside(context.hud.callout, a, b)


class _ScaleTool(Tool):
    def __init__(self, context: ToolContext, *, by_hexes: bool) -> None:
        super().__init__(context)
        self._by_hexes = by_hexes

    def hover(self, pointer: Pointer) -> Qt.CursorShape:
        return _CROSS

    def press(self, pointer: Pointer) -> Gesture:
        if self.context.scene.state.battlefield.picture is None:
            return super().press(pointer)
        return _ScaleGesture(self.context, pointer, by_hexes=self._by_hexes)


class _ScaleGesture(Gesture):
    cursor = _CROSS

    def __init__(self, context: ToolContext, start: Pointer, *, by_hexes: bool) -> None:
        super().__init__(context, start)
        self._by_hexes = by_hexes
        self._end = start

    def drag(self, pointer: Pointer) -> None:
        self._end = pointer
        self.context.scene.pointer.draw(_measuring_line(self.start.point, pointer.point))

    def drop(self) -> None:
        self.context.host.scale_picture(self.start.yards, self._end.yards, self._by_hexes)


def _bounds(walls: list[Wall]) -> QRectF:
    rect = QRectF()
    for wall in walls:
        rect = rect.united(wall_bounds(wall))
    return rect


def _wall_preview(walls: list[Wall]) -> Drawing:
    def paint(painter: QPainter) -> None:
        painter.setPen(pen(with_alpha(GOLD, 0.7), 21))
        painter.drawLines([line_of(wall) for wall in walls])
        paint_walls(painter, walls)

    return Drawing(_bounds(walls), paint)


def _erase_preview(walls: list[Wall]) -> Drawing:
    def paint(painter: QPainter) -> None:
        painter.setPen(pen(with_alpha(RED, 0.75), 18))
        painter.drawLines([line_of(wall) for wall in walls])

    return Drawing(_bounds(walls), paint)


def _measuring_line(start: QPointF, end: QPointF) -> Drawing:
    def paint(painter: QPainter) -> None:
        pixel = marks.pixel_of(painter)
        for color, width in ((with_alpha(OFF_BLACK, 0.8), 5), (with_alpha(GOLD), 2.5)):
            painter.setPen(pen(color, width * pixel))
            painter.drawLine(QLineF(start, end))
        for point in (start, end):
            disc(painter, point, 5 * pixel, OFF_WHITE, pen(OFF_BLACK, 1.5 * pixel))

    return Drawing(grid.grown(QRectF(start, end).normalized(), 30), paint)
