"""A figure's outline, with each area tinted by its guard or by what a blow there would do."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from passado.model.sheet import Part
from passado.views.body import BodyShape
from passado_gui.faults import paints
from passado_gui.widgets.theme import theme

_WIDTH, _HEIGHT = 64, 140
_WING = (8, 48), (36, 52), (32, 88), (8, 76)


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


def _human() -> dict[str, QPainterPath]:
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


def _limb(width: float, *points: tuple[float, float], paired: bool = True) -> QPainterPath:
    """Returns a band through some points, and its mirror image if it is `paired`."""
    middle = QPainterPath()
    for side in (1, -1) if paired else (1,):
        first, *rest = (QPointF(_WIDTH / 2 + side * x, y) for x, y in points)
        middle.moveTo(first)
        for bend, end in zip(rest[::2], rest[1::2], strict=True):
            middle.quadTo(bend, end)
    stroker = QPainterPathStroker()
    stroker.setWidth(width)
    stroker.setCapStyle(Qt.PenCapStyle.RoundCap)
    return stroker.createStroke(middle).simplified()


def _legs(count: int) -> QPainterPath:
    """Returns legs seen from above: the front ones reach forward, and the hind ones back."""
    pairs, path = min(5, (count + 1) // 2), QPainterPath()
    for pair in range(pairs):
        along = pair / (pairs - 1) if pairs > 1 else 1
        hip, foot = 48 + 40 * along, 24 + 90 * along
        path.addPath(_limb(7 if pairs < 3 else 4, (8, hip), (25, hip), (26, foot)))
    return path


def _beast(body: BodyShape) -> dict[str, QPainterPath]:
    """Returns the areas of a body that is not upright, seen from above."""
    if body.legs or body.wings:
        torso = _oval(28, 32, 70)
    elif body.head:
        coils = (0, 34), (0, 46), (9, 58), (24, 78), (0, 90), (-26, 104), (4, 130)
        torso = _limb(14, *coils, paired=False)
    else:
        torso = _outline((0, 22), (30, 38), (24, 70), (36, 108), (0, 122), (-34, 104), (-28, 44))
    shapes = {"legs": _legs(body.legs), "arms": QPainterPath(), "torso": torso}
    if body.arms:
        shapes["arms"] = _limb(6, (6, 38), (20, 32), (17, 8))
    if body.head:
        shapes["head"] = _outline((4, 2), (11, 22), (7, 38), (-7, 38), (-11, 22), (-4, 2))
    if body.vitals:
        shapes["vitals"] = _oval(11, 40, 16).translated(0 if body.legs or body.wings else 2, 0)
    return shapes


@cache
def _shapes(body: BodyShape) -> dict[str, QPainterPath]:
    """Returns the shape of each area of a guard. Wings and a tail count as arms."""
    shapes = _human() if body.upright else _beast(body)
    if body.wings:
        span = ((8, 26), (18, 2), (36, 0), (30, 26)) if body.upright else _WING
        shapes["arms"] |= _pair(*span)
    if body.tail and (body.legs or body.wings):
        root = 74 if body.upright else 98
        shapes["arms"] |= _limb(4, (0, root), (-3, 120), (2, 136), paired=False)
    return shapes


@cache
def _parts() -> dict[str, QPainterPath]:
    """Returns each body part's shape, the small ones last so that they are drawn on top."""
    areas = _human()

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
        self._shapes = _shapes(BodyShape())
        self._modifiers: dict[str, int] = {}
        self._heat: dict[str, float] = {}
        self.setFixedSize(_WIDTH * height // _HEIGHT, height)
        self.setAccessibleName("Body diagram")

    def show_guard(self, body: BodyShape, modifiers: dict[str, int]) -> None:
        """Draws a body, with each area tinted by the modifier to defending it."""
        self._shapes, self._modifiers = _shapes(body), modifiers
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
