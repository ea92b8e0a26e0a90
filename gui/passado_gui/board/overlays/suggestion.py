"""Shows a suggested turn: a ghost of the figure where it ends, and a bar that describes it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGraphicsView

from passado.combat.attack import Attack
from passado.model.route import Gait, Route
from passado.model.state import State
from passado.tactics import Suggestion
from passado_gui.board import grid
from passado_gui.board.items import FigureItem, Mark, Pose
from passado_gui.board.overlays import marks
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.parts import column, control, row, text

_MARGIN = 12
_WIDTH, _NARROW = 470, 330
_LEGEND = 330
"""Pixels that the bands' legend may take, in the other corner."""
_ABOVE_LEGEND = 32


class _Bar(QFrame):
    def __init__(self, board: QGraphicsView, accept: Callable[[], object]) -> None:
        super().__init__(board)
        self.setProperty("role", "card")
        self.setAccessibleName("Suggested turn")
        self.summary, self.reason = text("", bold=True), text("", "muted", 12)
        button = control("accept", "Accept   S", accept, "default")
        button.setAccessibleName("Accept the suggested turn")
        button.setToolTip(plain_tip("Plays it, and Space then ends the turn. Or play it yourself."))
        self.setLayout(layout := row(column(self.summary, self.reason, spacing=0), button))
        layout.setContentsMargins(12, 6, 8, 6)
        layout.setStretch(0, 1)
        self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()


class SuggestionView(QObject):
    bar_placed = Signal()

    def __init__(self, board: QGraphicsView, accept: Callable[[], object]) -> None:
        super().__init__(board)
        self._board, self.bar = board, _Bar(board, accept)
        self._ghost: FigureItem | None = None
        self._path, self._arrow, self._reticle = Mark(), Mark(), Mark()
        self._in_play: list[QRectF] = []
        """The parts of the scene that the bar should not cover."""
        self._bystanders: list[QPointF] = []
        for mark, height in ((self._path, 9), (self._reticle, 9.6), (self._arrow, 11.6)):
            mark.setZValue(height)
            mark.setOpacity(0.7)
            board.scene().addItem(mark)
        board.installEventFilter(self)
        for scroll in (board.horizontalScrollBar(), board.verticalScrollBar()):
            scroll.valueChanged.connect(self._place)

    def show(self, state: State, suggestion: Suggestion) -> None:
        self.clear()
        figure, end = state.actor, grid.center(suggestion.hex)
        assert figure
        if suggestion.hex != figure.hex:
            strides = suggestion.strides
            costs = [sum(s.cost for s in strides[: n + 1]) for n in range(len(strides))]
            self._path.draw(marks.path(figure.hex, Route(strides, tuple(costs), Gait.CHEAPEST), ()))
            moved = figure.but(hex=suggestion.hex, facing=suggestion.facing, sprawl=None)
            self._ghost = FigureItem(moved, ghost=True)
            self._ghost.put(Pose(end, 60 * suggestion.facing))
            self._ghost.setOpacity(0.62)
            self._ghost.setZValue(14)
            self._board.scene().addItem(self._ghost)
        strikes = any(isinstance(command, Attack) for command in suggestion.commands)
        if strikes and suggestion.foe:
            target = grid.center(state[suggestion.foe].hex)
            self._arrow.draw(marks.arrow(end, target))
            self._reticle.draw(marks.reticle(target))
        self.bar.summary.setText(suggestion.summary)
        self.bar.reason.setText(f"Suggested for {figure.name} · {suggestion.reason}".rstrip(" ·"))
        self.bar.setAccessibleDescription(suggestion.summary)
        foe = state[suggestion.foe].hexes if suggestion.foe else ()
        hexes = (*figure.hexes, suggestion.hex, *foe)
        self._in_play = [grid.square(grid.center(at), 0.6 * grid.YARD) for at in hexes]
        self._bystanders = [
            grid.center(at) for f in state.figures.values() if not f.out for at in f.hexes
        ]
        # Until it has been shown, its layout counts as empty and has no height.
        self.bar.show()
        self._place()

    def clear(self) -> None:
        if self._ghost:
            self._board.scene().removeItem(self._ghost)
            self._ghost = None
        if not self.bar.isHidden():
            for mark in (self._path, self._arrow, self._reticle):
                mark.draw(None)
            self.bar.hide()

    def _place(self) -> None:
        """Moves the bar to the corner where it covers the fewest of the figures involved."""
        if self.bar.isHidden():
            return
        board = self._board
        figures = [board.mapFromScene(rect).boundingRect() for rect in self._in_play]

        def covered(spot: QRect) -> tuple[int, int]:
            under = grid.grown(board.mapToScene(spot).boundingRect(), 0.4 * grid.YARD)
            return sum(map(spot.intersects, figures)), sum(map(under.contains, self._bystanders))

        widest = max(260, min(_WIDTH, board.width() - _LEGEND))
        best = min(self._corners(widest), key=covered)
        if any(covered(best)) and widest > _NARROW:
            best = min(best, *self._corners(_NARROW), key=covered)
        self.bar.setGeometry(best)
        self.bar_placed.emit()

    def _corners(self, width: int) -> list[QRect]:
        """Returns the places for a bar of a width, the preferred first."""
        height = self.bar.heightForWidth(width)
        right = self._board.width() - width - _MARGIN
        bottom = self._board.height() - height - _MARGIN
        corners = (right, bottom), (_MARGIN, bottom - _ABOVE_LEGEND), (right, _MARGIN)
        return [QRect(*at, width, height) for at in (*corners, (_MARGIN, _MARGIN))]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
