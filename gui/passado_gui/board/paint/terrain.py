"""Draws any part of a battlefield, so that parts drawn separately join without a seam."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.picture import Picture
from passado_gui.board import grid
from passado_gui.board.grid import RADIUS, YARD, scatter
from passado_gui.board.paint.backdrop import paint_backdrop, paint_doorway, picture_rect
from passado_gui.board.paint.guides import Guides, grid_lines, paint_guides
from passado_gui.board.paint.pens import (
    NO_PEN,
    OFF_BLACK,
    blank,
    painting,
    pen,
    saved_state,
    with_alpha,
)
from passado_gui.board.paint.props import PROPS, paint_prop
from passado_gui.board.paint.relief import paint_darkness, paint_heights
from passado_gui.board.paint.textures import FLOORS, clouds, texture
from passado_gui.board.paint.walls import (
    line_of,
    paint_labels,
    paint_part_hexes,
    paint_walls,
    trace_walls,
    walls_in,
)

INFLUENCE = 2 * YARD
"""How far from its center a hex can change the picture, by shadow or by its neighbors' floor."""

_NATURAL = (Terrain.GRASS, Terrain.ROUGH, Terrain.MUD, Terrain.SAND, Terrain.SNOW, Terrain.ICE)
_BUILT = (Terrain.FLAGSTONES, Terrain.STAIRS)
_SOLIDS = (Terrain.WALL, Terrain.ROCK, Terrain.PIT)

_Regions = dict[Terrain, set[Hex]]


def terrain_image(
    field: Battlefield, rect: QRectF, scale: float, guides: Guides = Guides.NONE
) -> QImage:
    """Returns an image of part of the scene at `scale` pixels a unit, transparent off the map."""
    return finished(ground_image(field, rect, scale, guides), field, rect, scale, guides)


def ground_image(field: Battlefield, rect: QRectF, scale: float, guides: Guides) -> QImage:
    """Returns the layers of a `terrain_image` that lie under the darkness."""
    image = blank(round(rect.width() * scale), round(rect.height() * scale))
    hexes = [at for at in _nearby(rect) if at in field]
    if not hexes and not field.picture:
        return image
    regions: _Regions = defaultdict(set)
    for at in hexes:
        terrain = field.at(at)
        regions[terrain].add(at)
        if (terrain in PROPS or terrain in _SOLIDS) and not field.picture:
            regions[_floor_under(field, at)].add(at)
    with _painting_scene(image, rect, scale) as painter:
        painter.fillRect(rect, texture(Terrain.OPEN, scale))
        walls = walls_in(field, rect)
        if field.picture:
            paint_backdrop(painter, field.picture, scale)
            for door in (wall for wall in walls if wall.open):
                paint_doorway(painter, field.picture, line_of(door), scale)
        _paint_ground(painter, regions, scale)
        _paint_pits(painter, regions[Terrain.PIT], scale)
        if not field.picture:
            _mottle(painter, rect, hexes)
        paint_heights(painter, field, hexes)
        if not field.picture:
            _paint_grid(painter, hexes, scale)
        _paint_rock(painter, regions[Terrain.ROCK], scale)
        _paint_walls(painter, regions[Terrain.WALL], scale)
        if not field.picture:
            paint_part_hexes(painter, field, walls, hexes, scale)
        paint_walls(painter, walls, traced=field.picture is not None)
        if field.picture and Guides.WALLS in guides:
            trace_walls(painter, walls)
        for prop in PROPS:
            for at in sorted(regions[prop]):
                paint_prop(painter, prop, at, scale)
    return image


def finished(
    image: QImage, field: Battlefield, rect: QRectF, scale: float, guides: Guides
) -> QImage:
    """Draws darkness, guides, labels and the map's edge on a `ground_image`, and returns it."""
    nearby = _nearby(rect)
    hexes = [at for at in nearby if at in field]
    if not hexes and not field.picture:
        return image
    with _painting_scene(image, rect, scale) as painter:
        if field.darkness:
            paint_darkness(painter, field, hexes, walls_in(field, rect))
        paint_guides(painter, field, hexes, guides)
        paint_labels(painter, field.labels.values(), rect)
        if len(hexes) < len(nearby):
            _trim(painter, rect, set(hexes), field.picture)
    return image


def _nearby(rect: QRectF) -> list[Hex]:
    return list(grid.hexes_in(grid.grown(rect, 1.25 * YARD)))


@contextmanager
def _painting_scene(image: QImage, rect: QRectF, scale: float) -> Iterator[QPainter]:
    with painting(image) as painter:
        painter.scale(scale, scale)
        painter.translate(-rect.topLeft())
        yield painter


def _floor_under(field: Battlefield, at: Hex) -> Terrain:
    """Returns the floor to draw under a prop or a wall: the commonest in the hexes around it."""
    if field.at(at) is Terrain.BANISTER:
        return Terrain.STAIRS
    around = Counter(field.at(other) for other in at.neighbors() if other in field)
    floor = max(FLOORS, key=lambda terrain: around[terrain])
    return Terrain.GRASS if not around[floor] and field.at(at) is Terrain.TREE else floor


def _paint_ground(painter: QPainter, regions: _Regions, scale: float) -> None:
    for terrain in _NATURAL:
        if regions[terrain]:
            _paint_patch(painter, regions[terrain], terrain, scale)
    if water := regions[Terrain.SHALLOWS] | regions[Terrain.DEEP_WATER]:
        shore = _blob(water)
        for width, alpha in ((17, 0.12), (10, 0.25)):
            painter.strokePath(shore, pen(with_alpha("#3c2f1c", alpha), width))
        painter.fillPath(shore, texture(Terrain.SHALLOWS, scale))
        if regions[Terrain.DEEP_WATER]:
            _paint_patch(painter, regions[Terrain.DEEP_WATER], Terrain.DEEP_WATER, scale)
        painter.strokePath(shore, pen(with_alpha("#d9efe6", 0.8), 2))
    for terrain in _BUILT:
        if regions[terrain]:
            edge = grid.outline(regions[terrain])
            painter.strokePath(edge, pen(with_alpha(OFF_BLACK, 0.22), 3.5))
            painter.fillPath(edge, texture(terrain, scale))


def _paint_patch(painter: QPainter, hexes: set[Hex], terrain: Terrain, scale: float) -> None:
    """Draws ground that fades into what surrounds it."""
    shape, brush = _blob(hexes), texture(terrain, scale)
    for width, opacity in ((13, 0.25), (8, 0.35), (4, 0.55)):
        painter.setOpacity(opacity)
        painter.strokePath(shape, pen(brush, width))
    painter.setOpacity(1)
    painter.fillPath(shape, brush)


def _blob(hexes: set[Hex]) -> QPainterPath:
    """Returns a region's outline, rounded and a little uneven."""
    path = QPainterPath()
    for loop in grid.borders(hexes):
        points = [
            grid.corner_point(corner) + grid.polar(360 * scatter(*corner), 5) for corner in loop
        ]
        path.moveTo((points[-1] + points[0]) / 2)
        for point, after in zip(points, [*points[1:], points[0]], strict=True):
            path.quadTo(point, (point + after) / 2)
        path.closeSubpath()
    return path


def _mottle(painter: QPainter, rect: QRectF, hexes: list[Hex]) -> None:
    """Draws faint blotches, so that the textures do not seem to repeat."""
    painter.setOpacity(0.06)
    painter.fillRect(rect, clouds(2.7 * YARD, 31))
    painter.setOpacity(1)
    shape = grid.hexagon(Hex(0, 0))
    shades = [
        with_alpha(color, alpha) for color in ("#fff8e6", "#201608") for alpha in (0.015, 0.035)
    ]
    with saved_state(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(NO_PEN)
        for at in hexes:
            painter.setBrush(shades[int(scatter(*at, 1) * len(shades))])
            painter.drawConvexPolygon(shape.translated(grid.center(at)))


def _paint_grid(painter: QPainter, hexes: list[Hex], scale: float) -> None:
    # The grid fades as it gets finer, or it would darken a map seen from afar.
    width, strength = max(1 / scale, 0.9), min(1, math.sqrt(scale))
    painter.setPen(pen(with_alpha("#1d160c", 0.26 * strength), width))
    painter.drawLines(grid_lines(hexes))


def _paint_pits(painter: QPainter, hexes: set[Hex], scale: float) -> None:
    if not hexes:
        return
    mouth = _blob(hexes)
    painter.strokePath(mouth, pen(with_alpha("#3c2f1c", 0.3), 9))
    painter.fillPath(mouth, texture(Terrain.PIT, scale))
    with saved_state(painter):
        painter.setClipPath(mouth)
        for depth in (10, 20, 30, 40):
            painter.strokePath(mouth.translated(-3, -4), pen(with_alpha("#7a6647", 0.22), depth))
    painter.strokePath(mouth, pen("#241a0e", 2))


def _paint_rock(painter: QPainter, hexes: set[Hex], scale: float) -> None:
    if not hexes:
        return
    top = QPainterPath()
    for loop in grid.borders(hexes):
        jagged = [grid.corner_point(c) + grid.polar(360 * scatter(*c), 7) for c in loop]
        top.addPolygon(QPolygonF(jagged))
        top.closeSubpath()
    for distance in (3, 7, 11):
        painter.fillPath(top.translated(distance * 0.8, distance), with_alpha("#120c04", 0.15))
    painter.fillPath(top, texture(Terrain.ROCK, scale))
    with saved_state(painter):
        painter.setClipPath(top)
        for depth in (9, 20):
            painter.strokePath(top, pen(with_alpha("#9b9284", 0.3), depth))
    painter.strokePath(top, pen("#1d1a16", 2.5))


def _paint_walls(painter: QPainter, hexes: set[Hex], scale: float) -> None:
    if not hexes:
        return
    top = grid.outline(hexes)
    for distance in (2, 4.5, 7, 9.5, 12):
        painter.fillPath(top.translated(distance * 0.8, distance), with_alpha("#120c04", 0.1))
    painter.strokePath(top, pen(with_alpha("#120c04", 0.13), 9))
    painter.fillPath(top, texture(Terrain.WALL, scale))
    with saved_state(painter):
        painter.setClipPath(top)
        painter.strokePath(top, pen("#1f1e21", 13))
        painter.strokePath(top, pen("#6d6b6c", 10.5))
        painter.strokePath(top.translated(QPointF(1.3, 1.6)), pen(with_alpha("#b9b5ac", 0.55), 2))
    painter.strokePath(top, pen("#19181b", 2))


def _trim(painter: QPainter, rect: QRectF, hexes: set[Hex], picture: Picture | None) -> None:
    """Erases what is off the map, and outlines the map. A picture keeps its straight edge."""
    edge = grid.outline(hexes)
    if picture:
        frame = QPainterPath()
        frame.addRect(picture_rect(picture))
        edge = frame | grid.outline({at for at in hexes if not frame.contains(grid.center(at))})
    beyond = QPainterPath(edge)
    beyond.addRect(grid.grown(rect.united(edge.boundingRect()), INFLUENCE + RADIUS))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
    painter.fillPath(beyond, with_alpha(OFF_BLACK))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    painter.strokePath(edge, pen(with_alpha("#2a2318", 0.8), 2.5))
