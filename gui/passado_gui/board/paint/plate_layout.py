"""Where the figures' plates go, so that none covers another or a figure's face."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from passado.model.figure import Figure
from passado.views.looks import look_of, scale_of
from passado_gui.board import grid
from passado_gui.board.paint.bodies import rear
from passado_gui.board.paint.figures import SOUTHWARD, Place, lie
from passado_gui.board.paint.plates import PLATE_HEIGHT, plate_width

_LEAST_ZOOM = 0.27
"""The zoom below which a plate could not be made out, and is not worth its time."""
_SCALES = 0.95, 1.65
"""The least and the most scene units to a unit of the plate, which is otherwise a pixel."""
_WIDEST = 84
_REACH = 37
"""How far from a figure's center its plate may reach."""
_FACE = 11
_GAP = 2
_CELL = 2 * grid.YARD


class PlateSpot(NamedTuple):
    """Where a figure's plate goes if nothing is in the way."""

    plate: QRectF
    face: QRectF
    """The middle of the figure's token."""
    out: bool
    """Whether the figure is out of the fight, so that its plate and its face matter least."""


def plate_scale(zoom: float) -> float:
    """Returns the scale of the plates at a zoom, or 0 if they are not shown."""
    least, most = _SCALES
    return 0 if zoom < _LEAST_ZOOM else max(least, min(most, 0.88 / zoom))


def usual_spot(figure: Figure, letters: str, place: Place, scale: float) -> PlateSpot:
    """Returns a plate's spot at the figure's back, where it hides neither weapon nor facing."""
    big, degrees = figure.sheet.hexes > 1, 60 * figure.facing
    size = 1 if big else scale_of(figure) * place.scale
    width = plate_width(figure, letters)
    scale = min(scale, _WIDEST / width)
    half = scale * PLATE_HEIGHT / 2
    out = min(17 * size + half, _REACH - half)
    aside = place.point - grid.center(figure.hex)
    spot = QPointF(grid.polar(degrees + 180, 4).x(), -out if figure.facing in SOUTHWARD else out)
    if big:
        spot = rear(figure) + QPointF(0, spot.y())
    elif figure.rider:
        spot = -spot
    elif place.scale < 1 and abs(aside.y()) > 1:
        # In a shared hex, it goes on the side away from the others.
        spot = QPointF(0, out if aside.y() > 0 else -out)
    elif figure.posture.sprawled and look_of(figure).person:
        spot = grid.polar(lie(figure, degrees) + 180, 36 * size if figure.sprawl else 28)
    plate = QRectF(0, 0, scale * width, 2 * half)
    plate.moveCenter(place.point + spot)
    return PlateSpot(plate, grid.square(place.point, _FACE * min(size, 1)), bool(figure.out))


def arrange(usual: Mapping[str, PlateSpot]) -> dict[str, QRectF]:
    """Returns each plate's rectangle, by figure id: the nearest to its usual one that is clear."""
    taken: dict[tuple[int, int], list[tuple[str, QRectF]]] = defaultdict(list)

    def take(owner: str, rect: QRectF) -> None:
        middle = rect.center()
        taken[int(middle.x() // _CELL), int(middle.y() // _CELL)].append((owner, rect))

    for key, each in usual.items():
        if not each.out:
            take(key, each.face)
    found = {}
    for key, each in sorted(usual.items(), key=lambda pair: pair[1].out):
        middle = each.plate.center()
        x, y = int(middle.x() // _CELL), int(middle.y() // _CELL)
        cells = product((x - 1, x, x + 1), (y - 1, y, y + 1))
        others = [rect for cell in cells for owner, rect in taken.get(cell, ()) if owner != key]
        blocked = any(map(each.plate.intersects, others))
        found[key] = _moved_clear(each, others) if blocked else each.plate
        take(key, grid.grown(found[key], _GAP))
    return found


def _moved_clear(usual: PlateSpot, others: list[QRectF]) -> QRectF:
    """Returns a clear spot close to both a plate's usual one and its figure, or else the usual."""

    def remoteness(spot: QRectF) -> float:
        middle = spot.center()
        moved = grid.length(middle - usual.plate.center())
        return moved + 1.5 * grid.length(middle - usual.face.center())

    others = [*others, grid.grown(usual.face, -_GAP)]
    spots = sorted(_spots(usual, others), key=remoteness)
    return next((spot for spot in spots if not any(map(spot.intersects, others))), usual.plate)


def _spots(usual: PlateSpot, others: list[QRectF]) -> Iterator[QRectF]:
    """Yields spots for a plate: against each side of what is in its way, and round its figure."""
    plate, face = usual.plate, usual.face
    for other in filter(plate.intersects, others):
        past = grid.grown(other, 0.1)
        yield plate.translated(past.left() - plate.right(), 0)
        yield plate.translated(past.right() - plate.left(), 0)
        yield plate.translated(0, past.top() - plate.bottom())
        yield plate.translated(0, past.bottom() - plate.top())
    across, down = (face.width() + plate.width()) / 2, (face.height() + plate.height()) / 2
    for x, y in product((-1, -0.5, 0, 0.5, 1), (-1, 0, 1)):
        yield plate.translated(face.center() - plate.center() + QPointF(x * across, y * down))
