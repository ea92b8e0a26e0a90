"""The map's background picture, decoded once and cached at several sizes."""

from collections import OrderedDict
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from passado.model.picture import Image, Picture
from passado_gui.board.grid import YARD
from passado_gui.board.paint.pens import saved_state
from passado_gui.widgets.image_decoding import decoded

_MOST_PIXELS = 64_000_000
"""The most pixels decoded: 256 MB.

A larger picture is shown scaled down, and stays whole in the fight file.
"""
_SMALLEST = 256
_MOST_KEPT = 8
_DOOR_DEPTH = 0.3 * YARD
"""How far a painted door is taken to reach to each side of its line."""

_worker = ThreadPoolExecutor(1, "pictures")
_cache: OrderedDict[str, tuple[int, Future[list[QImage]]]] = OrderedDict()
_lock = Lock()


def mipmaps(picture: Picture) -> Future[list[QImage]]:
    """Returns a future of the picture at each size, largest first and each half the last.

    The list is empty if the picture is damaged.
    """
    digest = picture.image.digest
    with _lock:
        if digest not in _cache:
            pixels = min(picture.width * picture.height, _MOST_PIXELS)
            while _cache and (
                len(_cache) >= _MOST_KEPT
                or pixels + sum(held for held, _ in _cache.values()) > 2 * _MOST_PIXELS
            ):
                _cache.popitem(last=False)
            _cache[digest] = pixels, _worker.submit(_make_mipmaps, picture.image)
        _cache.move_to_end(digest)
        return _cache[digest][1]


def _make_mipmaps(image: Image) -> list[QImage]:
    levels = [decoded(image.data, _MOST_PIXELS)]
    if levels[0].isNull():
        return []
    while min(levels[-1].width(), levels[-1].height()) > _SMALLEST:
        levels.append(
            levels[-1].scaled(
                levels[-1].size() / 2,
                Qt.AspectRatioMode.IgnoreAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
        )
    return levels


def picture_rect(picture: Picture) -> QRectF:
    left, top, right, bottom = (YARD * edge for edge in picture.box)
    return QRectF(QPointF(left, top), QPointF(right, bottom))


def paint_backdrop(painter: QPainter, picture: Picture, scale: float) -> None:
    """Draws the background picture, first waiting for it if it is still being decoded."""
    if not (levels := mipmaps(picture).result()):
        return
    width, height = (side * picture.pixel * YARD for side in (picture.width, picture.height))
    image = next((level for level in levels[::-1] if level.width() >= width * scale), levels[0])
    with saved_state(painter):
        painter.translate(QPointF(*picture.center) * YARD)
        painter.rotate(90 if picture.turned else 0)
        painter.drawImage(QRectF(-width / 2, -height / 2, width, height), image)


def paint_doorway(painter: QPainter, picture: Picture, door: QLineF, scale: float) -> None:
    """Covers a door that the picture shows shut with the floor from each side of it."""
    normal = door.normalVector().unitVector()
    for side in (1, -1):
        out = (normal.p2() - normal.p1()) * side
        # The halves overlap a little, so that no seam of the door shows between them.
        near, far = door.translated(-out), door.translated(out * _DOOR_DEPTH)
        half = QPainterPath()
        half.addPolygon(QPolygonF([near.p1(), near.p2(), far.p2(), far.p1()]))
        with saved_state(painter):
            painter.setClipPath(half)
            painter.translate(-out * _DOOR_DEPTH)
            paint_backdrop(painter, picture, scale)
