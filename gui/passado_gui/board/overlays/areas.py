"""The template of a blast, a radius or a cone; suppression fire; and burning fuses."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter

from passado.combat.attacks.areas import Area
from passado.geometry import Hex
from passado.model.state import State
from passado_gui.board import grid
from passado_gui.board.paint.pens import (
    NO_BRUSH,
    NO_PEN,
    OFF_BLACK,
    OFF_WHITE,
    RED,
    Drawing,
    disc,
    pen,
    with_alpha,
)

_FLAME = "#ff7a1a"


def template(state: State, area: Area) -> Drawing:
    """Returns a drawing of an area, with a ring on each figure that it catches.

    A blast is shaded most strongly where it does most damage.
    """
    hexes = area.hexes(state)
    edge = grid.outline(hexes)
    rings = (0, 1, 2) if area.shape == "blast" else ()
    cores = [grid.outline([at for at in hexes if at.distance(area.origin) <= n]) for n in rings]
    caught = [figure.hex for figure in area.victims(state)]

    def paint(painter: QPainter) -> None:
        painter.setPen(NO_PEN)
        painter.setBrush(with_alpha(_FLAME, 0.17 if cores else 0.36))
        for shape in (edge, *cores):
            painter.drawPath(shape)
        painter.setBrush(NO_BRUSH)
        for stroke in (pen(with_alpha(OFF_BLACK, 0.45), 6), pen(_FLAME, 3)):
            painter.setPen(stroke)
            painter.drawPath(edge)
        disc(painter, grid.center(area.origin), 6, RED, pen(OFF_WHITE, 2))
        for at in caught:
            disc(painter, grid.center(at), 33, None, pen(_FLAME, 3, (2, 1.5)))

    return Drawing(grid.grown(grid.bounds([area.origin, *hexes, *caught]), 12), paint)


def dangers(suppressed: list[Hex], fuses: list[tuple[Hex, int]]) -> Drawing | None:
    """Returns a drawing of the ground under suppression fire, and of each fuse's seconds left."""
    if not (suppressed or fuses):
        return None
    lanes = grid.outline(suppressed)

    def paint(painter: QPainter) -> None:
        painter.setPen(pen(RED, 3, (3, 2)))
        painter.setBrush(with_alpha(RED, 0.18))
        painter.drawPath(lanes)
        font = QFont(painter.font())
        font.setPixelSize(17)
        font.setBold(True)
        painter.setFont(font)
        for at, seconds in fuses:
            disc(painter, grid.center(at), 38, None, pen(_FLAME, 3, (2, 1.5)))
            middle = grid.center(at) + QPointF(0, -40)
            disc(painter, middle, 13, _FLAME, pen(OFF_BLACK, 1.5))
            painter.setPen(pen(OFF_BLACK, 1))
            box = QRectF(middle.x() - 13, middle.y() - 13, 26, 26)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(seconds))

    return Drawing(grid.grown(grid.bounds([*suppressed, *(at for at, _ in fuses)]), 30), paint)
