"""A figure's outline, with each area tinted by how well it is guarded."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from passado_gui.theme import theme

_WIDTH, _HEIGHT = 64, 140


def _outline(*points: tuple[float, float], mirrored: bool = False) -> QPainterPath:
    """A rounded shape through the middles of a polygon's sides. X is from the center line."""
    corners = [QPointF(_WIDTH / 2 + (-x if mirrored else x), y) for x, y in points]
    path = QPainterPath((corners[-1] + corners[0]) / 2)
    for corner, following in zip(corners, [*corners[1:], corners[0]], strict=True):
        path.quadTo(corner, (corner + following) / 2)
    return path


def _pair(*points: tuple[float, float]) -> QPainterPath:
    path = _outline(*points)
    path.addPath(_outline(*points, mirrored=True))
    return path


def _oval(width: float, top: float, height: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QRectF((_WIDTH - width) / 2, top, width, height))
    return path


def _shapes() -> dict[str, QPainterPath]:
    flank = [(6, 23), (16, 24), (16, 34), (11, 56), (14, 72), (10, 74)]
    return {
        "head": _oval(17, 1, 20),
        "torso": _outline(*flank, *((-x, y) for x, y in reversed(flank))),
        "arms": _pair(
            (17, 24), (24, 26), (27, 50), (31, 74), (30, 82), (24, 80), (19, 52), (17, 34)
        ),
        "legs": _pair(
            (1, 75),
            (14, 74),
            (14, 92),
            (12, 108),
            (11, 130),
            (16, 139),
            (3, 139),
            (4, 126),
            (1, 98),
        ),
        "vitals": _oval(15, 32, 19),
    }


class BodyDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shapes = _shapes()
        self._modifiers: dict[str, int] = {}
        self.setFixedSize(_WIDTH, _HEIGHT)
        self.setAccessibleName("Body diagram")

    def show_modifiers(self, modifiers: dict[str, int]) -> None:
        self._modifiers = modifiers
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for area, shape in self._shapes.items():
                modifier = self._modifiers.get(area, 0)
                fill = QColor(
                    colors.good if modifier > 0 else colors.bad if modifier else colors.faint
                )
                fill.setAlphaF(min(1, 0.5 + 0.12 * abs(modifier)))
                painter.fillPath(shape, QColor(colors.raised))
                painter.setBrush(fill)
                edge = colors.text if modifier > 0 else colors.raised
                painter.setPen(QPen(QColor(edge), 1.2, Qt.PenStyle.SolidLine))
                painter.drawPath(shape)
