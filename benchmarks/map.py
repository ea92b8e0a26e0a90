"""Times the board on a very large map, against a small one and against a bare pixmap.

python benchmarks/map.py
"""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView

from passado import AddFigure, Fight, Hex, StartFight
from passado.armory import build_sheet
from passado.combat.mapping import UseMap
from passado.combat.turns import Reorder
from passado.model.battlefield import Battlefield, Terrain
from passado.model.walls import Wall, WallKind
from passado_gui.board import grid
from passado_gui.board.view import BoardView
from passado_gui.controller import Controller
from passado_gui.map_host import MapHost

WIDTH, HEIGHT = 1280, 720
FRAMES = 200
PLAY_ZOOM = 0.5
LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def staged(side: int, walls: int, figures: int) -> Fight:
    """Archers, with walls and terrain strewn at random. The first acts, in the middle."""
    dice = Random(1)
    field = Battlefield(columns=side, rows=side)
    hexes = [at for at in field.hexes() if at != Hex(0, 0)]
    ground = [Terrain.GRASS] * 6 + [Terrain.MUD, Terrain.ROUGH, Terrain.BARREL, Terrain.TREE]
    terrain = {at: dice.choice(ground) for at in dice.sample(hexes, len(hexes) // 5)}

    def wall() -> Wall:
        x, y = (place + dice.uniform(-0.5, 0.5) for place in dice.choice(hexes).center)
        end = x + dice.uniform(-1, 1), y + dice.uniform(-1, 1)
        return Wall(a=(x, y), b=end, kind=dice.choice(list(WallKind)))

    fight = Fight.new(seed=1)
    fight.do(
        UseMap(battlefield=field.but(terrain=terrain, walls={n: wall() for n in range(walls)}))
    )
    sheet = build_sheet("Archer", equipment=["Regular Bow"], skills={"Bow": 12})
    for count, at in enumerate([Hex(0, 0), *dice.sample(hexes, figures - 1)]):
        fight.do(AddFigure(sheet=sheet, hex=at, side=("Blue", "Red")[count % 2]))
    fight.do(Reorder(order=tuple(fight.state.figures)))
    fight.do(StartFight())
    return fight


def board_of(fight: Fight, zoom: float | None = PLAY_ZOOM) -> BoardView:
    """With no zoom, it shows the whole map."""
    controller = Controller()
    controller.open(fight)
    board = BoardView(MapHost(controller))
    board.resize(WIDTH, HEIGHT)
    board.show()
    board.show_state(fight.state, animate=False)
    board.fit_map()
    if zoom:
        board.zoom(zoom / board.magnification)
        board.centerOn(grid.center(Hex(0, 0)))
    QTest.qWait(1500)
    return board


def timed(acts: Iterable[Callable[[], object]], rest: int = 0) -> list[float]:
    """Milliseconds from each act until it is painted. `rest` is idle time before the next."""
    times = []
    for act in acts:
        start = process_time()
        act()
        QApplication.sendPostedEvents()
        QApplication.sendPostedEvents()
        times.append(1000 * (process_time() - start))
        QTest.qWait(rest)
    return times


def pans(view: QGraphicsView, *, wander: bool = False) -> Iterator[Callable[[], None]]:
    """Every frame repaints the whole view, which is the most that a pan can cost."""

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


def bare_pixmap() -> list[float]:
    pixmap, scene = QPixmap(3 * WIDTH, 3 * HEIGHT), QGraphicsScene()
    pixmap.fill(Qt.GlobalColor.darkYellow)
    scene.addPixmap(pixmap)
    view = QGraphicsView(scene)
    view.setFrameShape(QFrame.Shape.NoFrame)
    view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    view.resize(WIDTH, HEIGHT)
    view.show()
    QTest.qWait(200)
    return timed(pans(view), rest=2)


def paths(fight: Fight) -> list[float]:
    """The acting figure is dragged over every hex within 5."""
    board = board_of(fight)
    viewport = board.viewport()
    QTest.mousePress(viewport, LEFT, PLAIN, board.point_of(Hex(0, 0)))
    goals = [board.point_of(at) for at in Hex(0, 0).within(5)]
    return timed(partial(QTest.mouseMove, viewport, goal) for goal in goals)


def lines_of_fire(fight: Fight) -> list[float]:
    """Each of the ten shooters nearest the middle is selected in turn."""
    board = board_of(fight)
    near = sorted(fight.state.figures.values(), key=lambda figure: figure.hex.distance(Hex(0, 0)))
    picks = product(range(8), near[:10])
    times = timed((partial(board.set_selection, [figure.id]) for _, figure in picks), rest=30)
    assert board.lines_of_fire
    return times


def report(name: str, large: list[float], base: list[float], most: float) -> bool:
    ratio, worst = median(large) / median(base), quantiles(large, n=20)[-1]
    verdict = "holds" if ratio <= most else "FAILS"
    times = f"{median(large):8.2f}{worst:8.2f}{median(base):10.2f}"
    print(f"{name:26}{times}{ratio:7.2f}{most:7g}  {verdict}")
    return ratio <= most


def main() -> int:
    large, small = staged(150, 5000, 200), staged(30, 200, 10)
    print("150 × 150 hexes, 5,000 walls, 200 figures; milliseconds")
    print(f"{'':26}{'median':>8}{'95th':>8}{'baseline':>10}{'ratio':>7}{'limit':>7}")
    held = []
    for name, zoom, wander in (
        ("Pan", PLAY_ZOOM, False),
        ("Pan over new ground", PLAY_ZOOM, True),
        ("Pan, whole map in view", None, False),
    ):
        times = timed(pans(board_of(large, zoom), wander=wander), rest=2)
        held.append(report(name, times, bare_pixmap(), 3))
    held.append(report("Path", paths(large), paths(small), 2))
    held.append(report("Lines of fire", lines_of_fire(large), lines_of_fire(small), 2))
    return 0 if all(held) else 1


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        application = QApplication([])
        sys.exit(main())
