"""Draws the height of the ground, and darkness."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from passado.combat.space.ledges import is_ledge
from passado.geometry import Hex
from passado.model.battlefield import PITCH_DARK, Battlefield
from passado.model.walls import Wall
from passado_gui.board import grid
from passado_gui.board.paint.pens import (
    pen,
    saved_state,
    with_alpha,
)
from passado_gui.board.paint.walls import cut_hexes, cut_off_parts


def darkness_color(level: int) -> QColor:
    """Returns the shade for a level of darkness. Even the darkest lets the GM see the map."""
    return with_alpha("#070b24", 0.1 + 0.56 * level / PITCH_DARK)


def _levels(layer: Mapping[Hex, int], hexes: Sequence[Hex]) -> dict[int, set[Hex]]:
    levels: dict[int, set[Hex]] = defaultdict(set)
    for at in hexes:
        levels[layer.get(at, 0)].add(at)
    return dict(sorted(levels.items()))


def paint_heights(painter: QPainter, field: Battlefield, hexes: Sequence[Hex]) -> None:
    levels = _levels(field.elevation, hexes) if field.elevation else {}
    if not any(levels):
        return
    for feet, level in levels.items():
        shape = grid.outline(level)
        wash = with_alpha("#fff6dc" if feet > 0 else "#120c04", min(0.4, 0.07 * abs(feet) ** 0.6))
        painter.fillPath(shape, wash)
        steps, ledges = QPainterPath(), QPainterPath()
        for at in level:
            for side, to in enumerate(at.neighbors()):
                if field.height(to) > feet and to in field:
                    corners = grid.hexagon(at)
                    edge = QLineF(corners.at(side), corners.at((side + 1) % 6))
                    path = ledges if is_ledge(field, at, to) else steps
                    path.moveTo(edge.p1())
                    path.lineTo(edge.p2())
        with saved_state(painter):
            painter.setClipPath(shape)
            for path, depths in ((steps, (6, 13)), (ledges, (8, 15, 23, 32))):
                for depth in depths:
                    painter.strokePath(path, pen(with_alpha("#120c04", 0.13), depth))
        painter.strokePath(steps, pen(with_alpha("#2a2318", 0.7), 1.6))
        painter.strokePath(ledges, pen("#2a2318", 4))


def paint_darkness(
    painter: QPainter, field: Battlefield, hexes: Sequence[Hex], walls: Sequence[Wall]
) -> None:
    """Shades dark hexes. The shade ends at a room's walls, even where they cut through a hex."""
    levels = _levels(field.darkness, hexes)
    shapes = {level: grid.outline(region) for level, region in levels.items() if level}
    if not shapes:
        return
    for at, cuts in cut_hexes((wall for wall in walls if wall.tall), hexes).items():
        taken, here = QPainterPath(), field.darkness.get(at, 0)
        for part, across in cut_off_parts(at, cuts):
            there = field.darkness.get(across, 0)
            if there == here:
                continue
            part, taken = part - taken, taken | part
            # With the even-odd fill rule, the part is cut from one path and added to the other.
            for level in filter(None, (here, there)):
                shapes.setdefault(level, QPainterPath()).addPath(part)
    for level, shape in shapes.items():
        painter.fillPath(shape, darkness_color(level))
