"""A figure's outline, with each area tinted by its guard or by what a blow there would do."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from passado.model.sheet import Part
from passado_gui.faults import paints
from passado_gui.widgets.theme import theme

_WIDTH, _HEIGHT = 64, 140


def _outline(*points: tuple[float, float], mirrored: bool = False) -> QPainterPath:
    """Returns a rounded shape through the middles of a polygon's sides.

    X is measured from the center line.
    """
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


def _parts() -> dict[str, QPainterPath]:
    """Returns each body part's shape, the small ones last so that they are drawn on top."""
    areas = _shapes()

    def cut(area: str, top: float, bottom: float, half: float = _WIDTH) -> QPainterPath:
        band = QPainterPath()
        band.addRect(QRectF(_WIDTH / 2 - half, top, 2 * half, bottom - top))
        return areas[area] & band

    return {
        Part.NECK: _oval(9, 17, 11),
        Part.TORSO: areas["torso"],
        Part.ARM: areas["arms"],
        Part.LEG: areas["legs"],
        Part.FACE: areas["head"],
        Part.SKULL: cut("head", 0, 8),
        Part.EYE: cut("head", 9, 13, 6),
        Part.VITALS: areas["vitals"],
        Part.GROIN: _oval(13, 66, 13),
        Part.HAND: cut("arms", 70, _HEIGHT),
        Part.FOOT: cut("legs", 128, _HEIGHT),
    }


class BodyDiagram(QWidget):
    def __init__(self, height: int = _HEIGHT) -> None:
        super().__init__()
        self._shapes = _shapes()
        self._modifiers: dict[str, int] = {}
        self._heat: dict[str, float] = {}
        self.setFixedSize(_WIDTH * height // _HEIGHT, height)
        self.setAccessibleName("Body diagram")

    def show_modifiers(self, modifiers: dict[str, int]) -> None:
        self._modifiers = modifiers
        self.update()

    def show_heat(self, heat: dict[str, float]) -> None:
        """Tints each `Part` by a share from 0 to 1."""
        self._shapes, self._heat = _parts(), heat
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(self.height() / _HEIGHT, self.height() / _HEIGHT)
            for area, shape in self._shapes.items():
                modifier = self._modifiers.get(area, 0)
                fill = QColor(
                    colors.good if modifier > 0 else colors.bad if modifier else colors.faint
                )
                fill.setAlphaF(min(1, 0.5 + 0.12 * abs(modifier)))
                if area in self._heat:
                    fill = QColor(colors.good)
                    fill.setAlphaF(0.12 + 0.88 * self._heat[area] ** 2)
                painter.fillPath(shape, QColor(colors.raised))
                painter.setBrush(fill)
                edge = colors.text if modifier > 0 else colors.raised
                painter.setPen(QPen(QColor(edge), 1.2, Qt.PenStyle.SolidLine))
                painter.drawPath(shape)
