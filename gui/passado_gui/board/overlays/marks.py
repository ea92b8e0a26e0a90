"""What is drawn over the ground to explain a move, an attack or a question."""

from collections.abc import Collection, Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.route import Band, BandId, Route
from passado.wording import number
from passado_gui.board import grid
from passado_gui.board.grid import YARD, center, polar
from passado_gui.board.paint.figures import extent, paint_figure
from passado_gui.board.paint.pens import (
    GOLD,
    NO_BRUSH,
    OFF_BLACK,
    OFF_WHITE,
    RED,
    Drawing,
    bold,
    disc,
    pen,
    rounded_rect,
    saved_state,
    with_alpha,
    write,
)

BAND_COLORS: dict[BandId, str] = {
    "air": "#2fb6c9",
    "step": "#b86e00",
    "half": "#0b8a63",
    "full": "#1c68c9",
    "dash": "#8745c4",
    "brake": "#b8452a",
    "swerve": "#b86e00",
}
HANDLE_DISTANCE = 46
_ARC_COLORS = {"front": "#e9ffe9", "left": "#ffd23e", "right": "#ffd23e", "back": RED}
_LIT = "#5fe3ff"
_PATH = "#13233a"
_REFUSED = "#b3261e"


def bands(all_bands: Sequence[Band], *, vivid: bool) -> Drawing | None:
    """Returns a drawing of the movement bands: mostly outlines, but shaded if `vivid`."""
    if not all_bands:
        return None
    inner: frozenset[Hex] = frozenset()
    shapes = []
    for band in all_bands:
        if band.hexes - inner:
            edge = grid.outline(band.hexes, small_holes=vivid or len(all_bands) > 1)
            shapes.append((band.id, edge, grid.outline(band.hexes - inner) if inner else edge))
        inner |= band.hexes

    def paint(painter: QPainter) -> None:
        for band_id, edge, ring in shapes:
            # The color is strongest at the band's outer border, so the ground stays readable.
            wash = QColor(BAND_COLORS[band_id]).lighter(135)
            if vivid:
                painter.fillPath(ring, with_alpha(wash, 0.11))
            with saved_state(painter):
                # Antialiasing would not show on so faint a color, and takes three times as long.
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.setClipPath(ring)
                for depth in (10, 19, 30):
                    stroke = pen(with_alpha(wash, 0.1 if vivid else 0.06), depth)
                    stroke.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
                    painter.strokePath(edge, stroke)
        # Where two borders coincide, the smaller band's shows.
        for band_id, edge, _ in reversed(shapes):
            color = with_alpha(BAND_COLORS[band_id], 1 if vivid else 0.8)
            width = 3 if vivid else 2.2
            painter.strokePath(
                edge, pen(with_alpha(OFF_WHITE, 0.4 if vivid else 0.22), width + 2.4)
            )
            painter.strokePath(edge, pen(color, width, (2, 2) if band_id == "dash" else ()))

    return Drawing(grid.grown(grid.bounds(inner), 4), paint)


def arcs(shading: Mapping[Hex, str]) -> Drawing | None:
    """Returns a drawing of a figure's arcs, inset so that it does not cover the bands' borders."""
    if not shading:
        return None

    def paint(painter: QPainter) -> None:
        for at, arc in shading.items():
            color = _ARC_COLORS[arc]
            painter.setPen(pen(with_alpha(color, 0.5), 1.2))
            painter.setBrush(with_alpha(color, 0.16))
            painter.drawPolygon(grid.hexagon(at, 0.84))

    return Drawing(grid.bounds(shading), paint)


def lit(hexes: Collection[Hex], chosen: Hex | None) -> Drawing | None:
    """Returns a drawing of hexes that can be picked, with a tick on the chosen one."""
    if not hexes:
        return None

    def paint(painter: QPainter) -> None:
        for at in hexes:
            shape = grid.hexagon(at, 0.9)
            painter.setBrush(NO_BRUSH)
            for width, alpha in ((15, 0.16), (9, 0.3)):
                painter.setPen(pen(with_alpha(_LIT, alpha), width))
                painter.drawPolygon(shape)
            painter.setPen(pen(with_alpha(_PATH, 0.7), 4.6))
            painter.drawPolygon(shape)
            painter.setPen(pen(OFF_WHITE if at == chosen else _LIT, 3))
            painter.setBrush(
                with_alpha(_LIT, 0.85) if at == chosen else with_alpha("#c9f6ff", 0.45)
            )
            painter.drawPolygon(shape)
            if at == chosen:
                tick = [center(at) + QPointF(x, y) for x, y in ((-9, 1), (-3, 7), (9, -7))]
                painter.setPen(pen(_PATH, 4))
                painter.drawPolyline(QPolygonF(tick))

    return Drawing(grid.grown(grid.bounds(hexes), 8), paint)


def pixel_of(painter: QPainter) -> float:
    """Returns the scene units in one pixel, for marks that keep their size on screen.

    The result is capped, so that they shrink when the map is zoomed far out.
    """
    return 1 / max(painter.worldTransform().m11(), 0.3)


def spot(at: Hex, radius: int = 0) -> Drawing:
    """Returns a highlight of the hexes that a drop or a brush would land on."""
    shape = grid.outline(set(at.within(radius)))

    def paint(painter: QPainter) -> None:
        painter.fillPath(shape, with_alpha(OFF_WHITE, 0.25))
        for rim in (pen(with_alpha(OFF_BLACK, 0.6), 5), pen(OFF_WHITE, 2.6)):
            painter.strokePath(shape, rim)

    return Drawing(grid.grown(shape.boundingRect(), 4), paint)


def lasso(rect: QRectF) -> Drawing:
    def paint(painter: QPainter) -> None:
        rounded_rect(
            painter, rect, 3, with_alpha(OFF_WHITE, 0.2), pen(with_alpha(OFF_BLACK, 0.5), 3.4)
        )
        rounded_rect(painter, rect, 3, with_alpha(OFF_WHITE, 0), pen(OFF_WHITE, 1.6, (4, 3)))

    return Drawing(grid.grown(rect, 4), paint)


def path(start: Hex, route: Route, waypoints: Sequence[Hex]) -> Drawing:
    """Returns a drawing of a route.

    Each hex shows the points spent on leaving it, so a turn counts where it is made.
    """
    stops = [(start, 0.0)]
    for stride, cost in zip(route.strides, route.costs, strict=False):
        if stride.hex == stops[-1][0]:
            stops.pop()
        stops.append((stride.hex, cost))
    line = QPainterPath()
    line.addPolygon(QPolygonF([center(at) for at, _ in stops]))
    color = _REFUSED if route.refusal else _PATH
    starts = (start, *(stride.hex for stride in route.strides))
    feats = [
        QLineF(center(at), center(s.hex))
        for at, s in zip(starts, route.strides, strict=False)
        if s.feat
    ]

    def paint(painter: QPainter) -> None:
        painter.strokePath(line, pen(with_alpha(OFF_WHITE, 0.75), 7))
        painter.strokePath(line, pen(color, 4, (1.5, 2) if route.refusal else ()))
        painter.setPen(pen(GOLD, 6, (0.1, 1.6)))
        painter.drawLines(feats)
        for at, cost in stops[1:-1]:
            _paint_cost(painter, center(at), cost, color, GOLD if at in waypoints else OFF_WHITE)

    return Drawing(grid.bounds(at for at, _ in stops), paint)


def total(at: Hex, facing: int, route: Route) -> Drawing | None:
    """Returns a drawing of a route's total cost, beside the figure's ghost."""
    if not route.costs:
        return None
    point = center(at) + polar(60 * facing + 90, 27)
    color = _REFUSED if route.refusal else BAND_COLORS[route.band] if route.band else _PATH
    return Drawing(
        grid.square(point, 22),
        lambda painter: _paint_cost(painter, point, route.costs[-1], color, OFF_WHITE),
    )


def _paint_cost(painter: QPainter, point: QPointF, cost: float, fill: str, edge: str) -> None:
    text = number(cost)
    rect = grid.square(point, 10.5).adjusted(-3 * max(len(text) - 2, 0), 0, 0, 0)
    rect.moveCenter(point)
    rounded_rect(painter, rect, 10.5, fill, pen(edge, 3 if edge == GOLD else 1.5))
    write(painter, rect, text, bold(12), "white")


def planned_move(figure: Figure, route: Route) -> Drawing:
    """Returns a drawing of a route, with a ghost of the figure and the total cost at its end."""
    end = route.strides[-1]
    ghost = figure.but(hex=end.hex, facing=end.facing, sprawl=None)
    line, cost = path(figure.hex, route, ()), total(end.hex, end.facing, route)

    def paint(painter: QPainter) -> None:
        line.paint(painter)
        with saved_state(painter):
            painter.translate(center(end.hex))
            painter.setOpacity(0.75)
            paint_figure(painter, ghost, 60 * end.facing)
        if cost:
            cost.paint(painter)

    return Drawing(
        line.bounds.united(grid.grown(extent(ghost), 6).translated(center(end.hex))), paint
    )


def reticle(target: QPointF, size: float = 1) -> Drawing:
    shape, ring = QPainterPath(), grid.square(target, 32 * size)
    for quarter in (0, 90, 180, 270):
        shape.arcMoveTo(ring, quarter + 16)
        shape.arcTo(ring, quarter + 16, 58)
        shape.moveTo(target + polar(quarter, 30 * size))
        shape.lineTo(target + polar(quarter, 39 * size))
    return _in_red(shape, QPainterPath())


def arrow(start: QPointF, target: QPointF) -> Drawing | None:
    """Returns a drawing of an arrow that curves round figures between, or None if none fits."""
    if grid.length(target - start) <= 1.1 * YARD:
        return None
    way = grid.heading(target - start)
    bow = min(grid.length(target - start) / YARD - 1, 1)
    tail = start + polar(way - 25 * bow, 22 + 8 * bow)
    tip = target + polar(way + 180 + 25 * bow, 19 + 15 * bow)
    bend = (tail + tip) / 2 + polar(way - 90, 26 * bow)
    arrival = grid.heading(tip - bend)
    shaft, head = QPainterPath(tail), QPainterPath()
    shaft.quadTo(bend, tip - polar(arrival, 7))
    barbs = [tip + polar(arrival + side, 14) for side in (150, 210)]
    head.addPolygon(QPolygonF([tip, *barbs, tip]))
    return _in_red(shaft, head)


def _in_red(line: QPainterPath, solid: QPainterPath) -> Drawing:
    def paint(painter: QPainter) -> None:
        for color, width in ((OFF_WHITE, 6), (RED, 3.4)):
            for shape in (line, solid):
                painter.strokePath(shape, pen(color, width))
        painter.fillPath(solid, QColor(RED))

    return Drawing(grid.grown(line.boundingRect(), 18), paint)


def handle(middle: QPointF, facing: int) -> Drawing:
    """Returns a drawing of the knob that turns a figure, with an arrowhead on each side."""
    ahead = 60 * facing

    def paint(painter: QPainter) -> None:
        barbs = QPainterPath()
        for way in (-1, 1):
            barbs.moveTo(middle + polar(ahead + 14 * way, HANDLE_DISTANCE + 3.5))
            barbs.lineTo(middle + polar(ahead + 21 * way, HANDLE_DISTANCE))
            barbs.lineTo(middle + polar(ahead + 15.5 * way, HANDLE_DISTANCE - 3.5))
        painter.strokePath(barbs, pen(with_alpha(OFF_BLACK, 0.75), 4.2))
        painter.strokePath(barbs, pen(OFF_WHITE, 2))
        knob = middle + polar(ahead, HANDLE_DISTANCE)
        disc(painter, knob, 6, OFF_WHITE, pen(with_alpha(OFF_BLACK, 0.8), 1.4))
        disc(painter, knob, 2.2, OFF_BLACK)

    return Drawing(grid.square(middle, HANDLE_DISTANCE + 10), paint)
