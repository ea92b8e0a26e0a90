"""Labels that float over the map, and keep their size as it zooms."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from math import ceil
from operator import itemgetter
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from passado.model.route import Band, Route
from passado_gui.board.overlays.marks import BAND_COLORS
from passado_gui.board.paint.pens import (
    RIGHT,
    blank,
    bold,
    font,
    gauge,
    painting,
    pen,
    rounded_rect,
    with_alpha,
    write,
)
from passado_gui.faults import paints
from passado_gui.widgets.basic import with_no_break_spaces
from passado_gui.widgets.theme import theme

_KEYS = "Q / E turn  ·  B another way  ·  W waypoint  ·  Esc cancel"
_MARGIN = 12
_PAD_X, _PAD_Y, _LEADING = 13, 9, 3
_WRAPPED = Qt.TextFlag.TextWordWrap


class HudLine(NamedTuple):
    text: str
    color: str = "text"
    """The name of one of the theme's colors, which is looked up when painting."""
    size: int = 13
    strong: bool = False
    aside: str = ""

    @property
    def font(self) -> QFont:
        return bold(self.size) if self.strong else font(self.size, QFont.Weight.Medium)


class Obstacles(NamedTuple):
    """What a card beside a path should leave uncovered, in pixels."""

    way: Sequence[QPoint]
    foes: Sequence[QPoint]
    others: Sequence[QPoint]
    gap: int
    """The least distance from the path's end to the card."""


class _Floating(QWidget):
    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()


class TextBox(_Floating):
    """A few lines of plain text on a rounded card."""

    def __init__(self, board: QWidget, fill: str = "panel", edge: str = "line") -> None:
        super().__init__(board)
        self._fill, self._edge = fill, edge
        self._lines: list[tuple[HudLine, float]] = []

    @property
    def text(self) -> str:
        return "\n".join(filter(None, (t for ln, _ in self._lines for t in (ln.text, ln.aside))))

    def write(self, lines: Sequence[HudLine], widest: int = 520) -> None:
        room = QRectF(0, 0, widest - 2 * _PAD_X, 400)
        width = 0.0
        self._lines = []
        for line in lines:
            if line.text or line.aside:
                words = with_no_break_spaces(line.text) or " "
                size = QFontMetricsF(line.font).boundingRect(room, _WRAPPED, words)
                aside = QFontMetricsF(font(12)).horizontalAdvance(line.aside)
                width = max(width, min(size.width(), room.width()) + (aside + 24 if aside else 0))
                self._lines.append((line, size.height()))
        height = sum(height + _LEADING for _, height in self._lines) - _LEADING
        self.resize(ceil(width) + 2 * _PAD_X + 1, ceil(height) + 2 * _PAD_Y)
        self.setAccessibleName(self.text)
        self.setVisible(bool(self._lines))
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        with painting(self) as painter:
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            edge = pen(getattr(colors, self._edge), 1)
            rounded_rect(painter, card, 9, with_alpha(getattr(colors, self._fill), 0.96), edge)
            top = float(_PAD_Y)
            for line, height in self._lines:
                rect = QRectF(_PAD_X, top, self.width() - 2 * _PAD_X, height)
                painter.setFont(line.font)
                painter.setPen(QColor(getattr(colors, line.color)))
                painter.drawText(rect, _WRAPPED, with_no_break_spaces(line.text))
                write(painter, rect, line.aside, font(12), colors.muted, RIGHT)
                top += height + _LEADING


class Progress(TextBox):
    share = 0.0

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painting(self) as painter:
            bar = QRectF(_PAD_X, self.height() - 7, self.width() - 2 * _PAD_X, 3)
            gauge(painter, bar, self.share, theme().accent, theme().line)


class Legend(_Floating):
    """The key to the colors of the movement bands."""

    def __init__(self, board: QWidget) -> None:
        super().__init__(board)
        self._pills: list[tuple[Band, QRectF]] = []
        self._drawn: QImage | None = None

    def list_bands(self, bands: Sequence[Band]) -> None:
        self._pills, self._drawn, left = [], None, 0.0
        for band in bands:
            width = QFontMetricsF(bold(11)).horizontalAdvance(band.label) + 20
            self._pills.append((band, QRectF(left + 1, 1, width, 22)))
            left += width + 5
        self.resize(ceil(left), 24)
        self.setAccessibleName(", ".join(band.label for band in bands))
        self.setVisible(bool(bands))
        self.update()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        # It lies over the map, so it is painted again on every frame of a pan.
        ratio = self.devicePixelRatioF()
        if self._drawn is None or self._drawn.devicePixelRatio() != ratio:
            self._drawn = blank(ceil(self.width() * ratio), ceil(self.height() * ratio))
            self._drawn.setDevicePixelRatio(ratio)
            with painting(self._drawn) as painter:
                for band, rect in self._pills:
                    rounded_rect(
                        painter, rect, 11, BAND_COLORS[band.id], pen(with_alpha("white", 0.55), 1)
                    )
                    write(painter, rect, band.label, bold(11), "white")
        with painting(self) as painter:
            painter.drawImage(0, 0, self._drawn)


class ButtonPopup(QWidget):
    """A row of buttons on the map, which blocks no other input."""

    def __init__(self, board: QWidget, choices: dict[str, Callable[[], None]]) -> None:
        super().__init__(board)
        # A connection does not keep alive the object that a method belongs to.
        self._choices = choices
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 6, 6, 6)
        row.setSpacing(5)
        for label, act in choices.items():
            button = QPushButton(label)
            button.setFont(bold(13))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.clicked.connect(act)
            row.addWidget(button)
        colors = theme()
        self.setStyleSheet(
            f"QPushButton {{ background: {colors.raised}; color: {colors.text}; padding: 6px 12px;"
            f" border: 1px solid {colors.line}; border-radius: 6px; }}"
            f" QPushButton:hover {{ background: {colors.accent}; color: {colors.on_accent}; }}"
        )
        self.adjustSize()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            card = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
            rounded_rect(painter, card, 10, theme().panel, pen(theme().line, 1))


class Hud:
    """The labels that float over the map, and where each is placed."""

    def __init__(self, board: QWidget) -> None:
        self._board = board
        self.legend = Legend(board)
        self.hint = TextBox(board)
        self.banner = TextBox(board, fill="accent", edge="accent")
        self.callout = TextBox(board)
        self.toast = TextBox(board, edge="highlight")
        self.progress = Progress(board)
        self.offer: ButtonPopup | None = None
        self.bar: QWidget | None = None
        """The bar of a suggested turn, which places itself."""
        self._clear_of: Sequence[QPoint] = ()
        self._avoided: Sequence[QPoint] = ()
        self._beside: tuple[QWidget, Obstacles] | None = None
        self._toast_timer = QTimer(board, singleShot=True)
        self._toast_timer.timeout.connect(self.toast.hide)

    def say(self, text: str, clear_of: Sequence[QPoint] = ()) -> None:
        self.toast.write([HudLine(text)])
        self._clear_of = clear_of
        self._toast_timer.start(min(2500 + 45 * len(text), 10_000))
        self.arrange()

    def show_banner(self, text: str | None) -> None:
        self.banner.write([HudLine(text or "", "on_accent", strong=True)])
        self.arrange()

    def show_progress(self, text: str, share: float) -> None:
        self.progress.share = share
        self.progress.write([HudLine(text)])
        self.arrange()

    def show_hint(self, text: str | None) -> None:
        self.hint.write([HudLine(text or "", size=15)], widest=440)
        self.arrange()

    def show_bands(self, bands: Sequence[Band]) -> None:
        if bands or not self.legend.isHidden():
            self.legend.list_bands(bands)
            self.arrange()

    def explain(self, route: Route, *, keys: bool) -> None:
        """Writes a route's cost, remarks and refusal in the callout."""
        lines = [HudLine(route.headline, size=14, strong=True, aside=route.working)]
        lines += [HudLine(remark, "highlight", 12) for remark in route.remarks]
        lines += [HudLine(route.refusal or "", "bad", 12, strong=True)]
        lines += [HudLine(_KEYS if keys else "", "muted", 10)]
        self.callout.write(lines, widest=380)

    def open_offer(self, choices: dict[str, Callable[[], None]]) -> ButtonPopup:
        self.close_offer()
        self.toast.hide()
        self.offer = ButtonPopup(self._board, choices)
        self.offer.show()
        return self.offer

    def close_offer(self) -> None:
        if self.offer is not None:
            self.offer.hide()
            self.offer.deleteLater()
            self.offer = None

    def avoid(self, points: Sequence[QPoint]) -> None:
        """Sets more points for the callout to leave uncovered, if there is room."""
        self._avoided = points
        if points and self._beside and self._beside[0] is self.callout:
            self.put_beside(*self._beside)

    def put_beside(self, card: QWidget, obstacles: Obstacles) -> None:
        """Moves a card near the end of a path, or to an edge, where it hides the least."""
        self._beside = card, obstacles
        way, foes, others, gap = obstacles
        end, width, height = way[-1], card.width(), card.height()
        right, bottom = (
            self._board.width() - _MARGIN - width,
            self._board.height() - _MARGIN - height - self.legend.height() - _LEADING,
        )
        spots: list[tuple[int, int]] = []
        for away in (gap, 3 * gap, 5 * gap):
            lefts = [end.x() - width // 2, end.x() + away, end.x() - away - width]
            tops = [end.y() + away, end.y() - away - height, end.y() - height // 2]
            if way[0].y() > end.y():
                tops[:2] = tops[1], tops[0]
            spots += product(tops, lefts)
        edges = product((0, bottom // 2, bottom), (0, right // 2, right))
        places = (
            QRect(max(_MARGIN, min(left, right)), max(_MARGIN, min(top, bottom)), width, height)
            for top, left in (*spots, *edges)
        )
        worst_first = [end], foes, [*_along(way)], self._avoided, others
        tried = []
        for place in places:
            tried.append(([_covered(place, each, 2 * gap // 3) for each in worst_first], place))
            if not any(tried[-1][0]):
                break
        card.move(min(tried, key=itemgetter(0))[1].topLeft())

    def arrange(self) -> None:
        width, height = self._board.width(), self._board.height()
        self.legend.move(_MARGIN, height - self.legend.height() - _MARGIN)
        self.hint.move((width - self.hint.width()) // 2, (height - self.hint.height()) // 3)
        top = _MARGIN
        for note in (self.banner, self.progress):
            if not note.isHidden():
                note.move((width - note.width()) // 2, top)
                top += note.height() + 6
        if not self.toast.isHidden():
            self._place_toast(top)

    def _place_toast(self, top: int) -> None:
        """Moves the toast to where it covers no buttons, and then the fewest figures."""
        room = self._board.size() - self.toast.size()
        lefts = room.width() // 2, _MARGIN, room.width() - _MARGIN
        tops = top, room.height() - _MARGIN - self.legend.height() - _LEADING
        places = (QRect(QPoint(x, y), self.toast.size()) for y, x in product(tops, lefts))
        cards = [each.geometry() for each in (self.offer, self.bar) if each and not each.isHidden()]

        def covered(place: QRect) -> tuple[int, int]:
            return sum(map(place.intersects, cards)), _covered(place, self._clear_of, 20)

        self.toast.move(min(places, key=covered).topLeft())


def _covered(place: QRect, points: Sequence[QPoint], margin: int) -> int:
    """Returns how many of the points lie within `margin` of a rectangle."""
    return sum(map(place.adjusted(-margin, -margin, margin, margin).contains, points))


def _along(way: Sequence[QPoint]) -> Iterator[QPoint]:
    """Yields points along a path, too close together for a card to fit between."""
    for start, end in pairwise(way):
        steps = (end - start).manhattanLength() // 40 + 1
        yield from (start + (end - start) * (step / steps) for step in range(steps))
