"""Times the board alone on a very large map, against a bare pixmap and against a small map."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product
from statistics import median

from measuring import Act, Row, frames, idle
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView
from scenes import LARGE, MAGIC, MIDDLE, SMALL, Scene, fight_in

from passado.views.fire import is_shooter
from passado_gui.board import grid
from passado_gui.board.view import BoardView
from passado_gui.screens.map_input import MapInput
from passado_gui.state.controller import Controller

WIDTH, HEIGHT = 1280, 720
FRAMES = 200
NOTCHES = 6
PLAY_ZOOM = 0.5
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def _board(scene: Scene, zoom: float | None = PLAY_ZOOM) -> BoardView:
    """Returns a board that shows a scene at a zoom, or the whole map if `zoom` is None."""
    controller = Controller()
    controller.open(fight_in(scene))
    board = BoardView(MapInput(controller))
    board.resize(WIDTH, HEIGHT)
    board.show()
    board.show_state(controller.state, animate=False)
    board.fit_map()
    if zoom:
        board.zoom(zoom / board.magnification)
        board.centerOn(grid.center(MIDDLE))
    idle(1.5)
    return board


def _bare_pixmap() -> QGraphicsView:
    view, pixmap = QGraphicsView(), QPixmap(3 * WIDTH, 3 * HEIGHT)
    pixmap.fill(Qt.GlobalColor.darkYellow)
    view.setScene(QGraphicsScene(view))
    view.scene().addPixmap(pixmap)
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.resize(WIDTH, HEIGHT)
    view.show()
    idle(0.2)
    return view


def _pans(view: QGraphicsView, *, wander: bool = False) -> Iterator[Act]:
    """Yields frames of a pan.

    Each repaints the whole view, which is the most that a pan can cost.
    """

    def frame(by: QPoint) -> None:
        if isinstance(view, BoardView):
            view.pan(by)
        else:
            for bar, pixels in (
                (view.horizontalScrollBar(), by.x()),
                (view.verticalScrollBar(), by.y()),
            ):
                bar.setValue(bar.value() - pixels)
        view.viewport().update()

    for count in range(FRAMES):
        yield partial(frame, QPoint(7, 4) * (1 if wander or count % 20 < 10 else -1))


def _zooms(board: BoardView) -> Iterator[Row]:
    """Times turns of the wheel in, out, farther out and back, and the sharpening after each."""
    times, firsts, sharpening, bares = [], [], [], []
    pixmap = _pans(_bare_pixmap())
    for factor in (1.2, 1 / 1.2, 1 / 1.2, 1.2) * 2:
        turn = frames([partial(board.zoom, factor)] * NOTCHES, rest=2)
        times += turn
        firsts.append(turn[0])
        sharpening.append(idle(0.7))
        bares += frames(islice(pixmap, 3 * NOTCHES), rest=2)
    bare = median(bares)
    yield Row("Zoom frame", median(times), bare, 8)
    yield Row("First frame of a zoom", median(firsts), bare)
    yield Row("Longest idle slice: sharpening after a zoom", max(sharpening))


def _paths(scene: Scene) -> float:
    """Returns the median time to drag the acting figure to each hex within 5."""
    board = _board(scene)
    viewport = board.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, board.point_of(MIDDLE))
    goals = [board.point_of(at) for at in MIDDLE.within(5)]
    taken = median(frames(partial(QTest.mouseMove, viewport, goal) for goal in goals))
    QTest.mouseRelease(viewport, LEFT, PLAIN, board.point_of(MIDDLE))
    return taken


def _lines_of_fire(scene: Scene) -> float:
    """Returns the median time to select each of the five shooters nearest the middle."""
    board, shooters = _board(scene), filter(is_shooter, fight_in(scene).state.figures.values())
    picks = product(range(8), sorted(shooters, key=lambda it: it.hex.distance(MIDDLE))[:5])
    times = frames((partial(board.set_selection, [figure.id]) for _, figure in picks), rest=30)
    assert board.lines_of_fire
    return median(times)


def measure() -> Iterator[Row]:
    yield from _rows(LARGE)
    yield from (replace(row, work=f"Magic: {row.work.lower()}") for row in _rows(MAGIC))


def _rows(scene: Scene) -> Iterator[Row]:
    for work, zoom, wander in (
        ("Pan frame", PLAY_ZOOM, False),
        ("Pan frame over new ground", PLAY_ZOOM, True),
        ("Pan frame, whole map in view", None, False),
    ):
        ours, bare = _pans(_board(scene, zoom), wander=wander), _pans(_bare_pixmap())
        # Their frames alternate, so that a machine whose speed drifts is fair to each.
        times = frames(chain.from_iterable(zip(ours, bare, strict=True)), rest=2)
        yield Row(work, median(times[::2]), median(times[1::2]), 3)
    yield from _zooms(_board(scene))
    yield Row("Dragging a path", _paths(scene), _paths(SMALL), 2)
    yield Row("Lines of fire", _lines_of_fire(scene), _lines_of_fire(SMALL), 2)
