"""Shows who could strike a dragged figure next turn, from where, and with what chance."""

from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from passado.analysis.threats import Danger, dangers
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.route import Route
from passado.wording import percent
from passado_gui.board import grid
from passado_gui.board.items import Mark
from passado_gui.board.paint.figures import free_spot
from passado_gui.board.paint.pens import (
    OFF_WHITE,
    RED,
    Drawing,
    bold,
    disc,
    pen,
    rounded_rect,
    with_alpha,
    write,
)
from passado_gui.board.view import BoardView
from passado_gui.panels.side.threat_list import threat_list
from passado_gui.state.idle_worker import IdleWorker

_MOST_FOES = 24
_TAG = QRectF(-22, -10, 44, 20)
_ASIDE = QPointF(48, 0)


class ThreatOverlay:
    def __init__(self, board: BoardView, show_list: Callable[[QWidget | None], None]) -> None:
        self._board, self._show_list = board, show_list
        self._mark = Mark()
        self._mark.setZValue(19)
        board.scene().addItem(self._mark)
        self.idle_worker = IdleWorker(board, pause=50)

    def consider(self, game: Game, route: Route | None) -> None:
        """Works out the threats at a route's end.

        It waits until the pointer rests, so that the drag stays quick.
        """
        # The callout keeps avoiding the last hex's foes, who probably threaten this hex too.
        self._reset()
        if route:
            self.idle_worker.begin(self._calculate(game, route))

    def clear(self) -> None:
        self._reset()
        self._board.hud.avoid(())

    def _reset(self) -> None:
        self.idle_worker.begin(None)
        self._show_list(None)
        self._mark.draw(None)

    def _calculate(self, game: Game, route: Route) -> Iterator[None]:
        found: list[Danger] = []
        at, remark = route.strides[-1].hex, ""
        for count, danger in enumerate(dangers(game, route.strides)):
            if count == _MOST_FOES:
                remark = f"Of the nearest {_MOST_FOES} foes."
                break
            if danger:
                found.append(danger)
                self._mark.draw(_drawing(at, tuple(found)))
            yield
        self._show(at, found, remark)

    def _show(self, at: Hex, found: list[Danger], remark: str = "") -> None:
        worst = sorted(found, key=lambda danger: -danger.lands)
        self._show_list(threat_list(worst, remark))
        self._mark.draw(_drawing(at, worst) if found else None)
        spots = [grid.center(at) for each in found for at in (*each.foe.hexes, each.start)]
        spots += [tag.center() for tag in odds_tags([each.foe for each in worst])]
        self._board.hud.avoid([self._board.mapFromScene(spot) for spot in spots])


def odds_tags(foes: Sequence[Figure]) -> list[QRectF]:
    """Returns a box by each foe for its odds. One that would overlap another goes to a side."""
    tags: list[QRectF] = []
    for foe in foes:
        middle = grid.center(foe.hex)
        spots = free_spot(foe), middle - _ASIDE, middle + _ASIDE
        boxes = [_TAG.translated(spot) for spot in spots]
        tags.append(next((box for box in boxes if not any(map(box.intersects, tags))), boxes[0]))
    return tags


def _drawing(at: Hex, found: Sequence[Danger]) -> Drawing:
    """Returns a drawing of each foe's path to where it would strike from, with its odds."""
    tags = odds_tags([danger.foe for danger in found])

    def paint(painter: QPainter) -> None:
        for danger in found:
            foe, start = grid.center(danger.foe.hex), grid.center(danger.start)
            if not danger.shot and danger.start != danger.foe.hex:
                edge = foe + grid.polar(grid.heading(start - foe), 24)
                for stroke in (pen(with_alpha(OFF_WHITE, 0.6), 4.5), pen(RED, 2.4, (2, 2))):
                    painter.setPen(stroke)
                    painter.drawLine(edge, start)
                disc(painter, start, 6, RED, pen(OFF_WHITE, 1.5))
        for danger, tag in zip(found, tags, strict=True):
            rounded_rect(painter, tag, 10, RED, pen(OFF_WHITE, 1.4))
            write(painter, tag, percent(danger.lands), bold(13), "white")

    hexes = [at, *(danger.foe.hex for danger in found), *(danger.start for danger in found)]
    return Drawing(grid.grown(grid.bounds(hexes), 48), paint)
