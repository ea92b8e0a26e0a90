"""One figure in the turn strip."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from passado.model.figure import Figure
from passado.views.status import full_status
from passado.wording import number
from passado_gui.board.paint.fit_text import write_fitted, write_some
from passado_gui.board.paint.icons import figure_token
from passado_gui.board.paint.pens import (
    RIGHT,
    disc,
    font,
    gauge,
    painting,
    pen,
    rounded_rect,
    with_alpha,
    write,
)
from passado_gui.board.tooltips import figure_tip
from passado_gui.faults import paints
from passado_gui.widgets.theme import theme

CHIP_HEIGHT = 60
_ROOMY = 128
"""The width from which the token has a column to itself, if the names leave it room."""
_TOKEN_COLUMN = 43


@lru_cache(maxsize=1024)
def width_for(name: str, die: bool) -> int:
    """Returns the width of the narrowest chip that shows a whole name, and a die icon if `die`."""
    words = QFontMetricsF(font(11, QFont.Weight.DemiBold)).horizontalAdvance(name)
    return round(words) + 14 + (12 if die else 0)


class TurnChip(QAbstractButton):
    chosen = Signal(str)
    menu_requested = Signal(str, QPoint)
    carried = Signal(str, int)
    """Emitted during a drag, with the figure's id and the chip's new left edge."""
    put_down = Signal()
    focused = Signal(str)

    def __init__(self, figure: Figure, edition: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._figure, self._edition = figure, edition
        self._acting = self._gone = self._selected = self._dragging = False
        self.longest = 0
        """What `width_for` gives for the longest name in the strip, so that its chips are alike."""
        self._grabbed_at: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._request_menu)
        self.clicked.connect(self._choose)
        self._describe()

    def show_figure(self, figure: Figure, edition: int, *, acting: bool, gone: bool) -> None:
        shown = self._edition, self._acting, self._gone
        if figure is not self._figure or (edition, acting, gone) != shown:
            self._figure, self._edition, self._acting, self._gone = figure, edition, acting, gone
            self._describe()
            self.update()

    def set_selected(self, selected: bool) -> None:
        if selected != self._selected:
            self._selected = selected
            self.update()

    def _describe(self) -> None:
        figure = self._figure
        words = [figure.name, f"{figure.side} side", f"HP {number(figure.hp)} of {figure.sheet.hp}"]
        words += full_status(figure, self._edition)
        words += ["rolls real dice"] if figure.tag.player_rolls else []
        words += ["acting now"] if self._acting else ["has gone"] if self._gone else []
        self.setAccessibleName(", ".join(words))
        self.setToolTip(figure_tip(figure, self._edition))

    def _choose(self) -> None:
        self.chosen.emit(self._figure.id)

    def _request_menu(self, point: QPoint) -> None:
        self.menu_requested.emit(self._figure.id, self.mapToGlobal(point))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit(self._figure.id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grabbed_at = round(event.position().x())
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed_at is None:
            return
        moved = round(event.position().x()) - self._grabbed_at
        if self._dragging or abs(moved) >= QApplication.startDragDistance():
            self._dragging = True
            self.setDown(False)
            self.carried.emit(self._figure.id, self.x() + moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragging, self._grabbed_at = self._dragging, False, None
        super().mouseReleaseEvent(event)
        if dragged:
            self.put_down.emit()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            self._paint_card(painter)
            if not self._acting:
                painter.setOpacity(0.45 if self._figure.out else 0.66 if self._gone else 1)
            self._paint_figure(painter)

    def _paint_card(self, painter: QPainter) -> None:
        colors = theme()
        fill = colors.panel if self._gone or self._figure.out else colors.raised
        if self.underMouse():
            fill = colors.hover
        edge = pen(colors.text, 1.2) if self._selected else None
        if self._figure.tag.hidden and not self._selected:
            edge = pen(colors.effort, 1.4, (3, 3))
        if self._acting:
            fill, edge = colors.highlight_fill, pen(colors.highlight, 2)
        if self.hasFocus():
            edge = pen(colors.info, 2)
        rounded_rect(painter, QRectF(self.rect()).adjusted(1, 1, -1, -1), 8, fill, edge)

    def _paint_figure(self, painter: QPainter) -> None:
        figure, colors = self._figure, theme()
        roomy = self.width() >= max(_ROOMY, self.longest + _TOKEN_COLUMN)
        token = QRectF(7, 13, 34, 34) if roomy else QRectF(5, 20, 24, 24)
        left, right = 47 if roomy else 7, self.width() - (9 if roomy else 6)
        picture = figure_token(figure, round(token.width()), self.devicePixelRatioF())
        painter.drawPixmap(token.topLeft(), picture)

        name = QRectF(left, 6, right - left, 16)
        if figure.tag.player_rolls:
            _paint_die(painter, QPointF(right - 5, name.center().y()))
            name.setRight(right - 12)
        face = font(13 if roomy else 11, QFont.Weight.DemiBold)
        # Elide the middle, since the end of a name may be a copy's number.
        write_fitted(painter, name, figure.name, face, colors.text, Qt.TextElideMode.ElideMiddle)

        face, hp = font(10, QFont.Weight.DemiBold), number(figure.hp)
        row = QRectF(QPointF(token.right() + (6 if roomy else 4), 25), QPointF(right, 38))
        write(painter, row, hp, face, colors.muted if figure.hp > 0 else colors.bad, RIGHT)
        taken = max(QFontMetricsF(face).horizontalAdvance(hp), 12) + 4
        bar = QRectF(row.left(), row.center().y() - 2.5, row.width() - taken, 5)
        full = max(figure.sheet.hp, 1)
        gauge(
            painter,
            bar,
            figure.hp / full,
            colors.health(figure.hp, full),
            with_alpha(colors.text, 0.15),
        )

        rect = QRectF(left, 41 if roomy else 43, right - left, 13)
        face = font(11 if roomy else 10, QFont.Weight.Medium)
        write_some(
            painter,
            rect,
            full_status(figure, self._edition),
            face,
            colors.bad if figure.out else colors.highlight,
        )


def _paint_die(painter: QPainter, middle: QPointF) -> None:
    rounded_rect(painter, QRectF(middle.x() - 5, middle.y() - 5, 10, 10), 2.4, theme().info)
    for pip in (-2.4, 0, 2.4):
        disc(painter, middle + QPointF(pip, -pip), 1, theme().raised)
