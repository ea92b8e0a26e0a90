"""The round and the order of turns, as the players know it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QToolTip, QWidget

from passado.model.figure import Figure
from passado.model.state import State
from passado.player_view.public_figure import health
from passado.views.status import status_words
from passado.wording import number
from passado_gui.board.paint.fit_text import write_fitted, write_some
from passado_gui.board.paint.icons import figure_token
from passado_gui.board.paint.pens import (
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
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.theme import theme

_HEIGHT, _CLOCK, _MARGIN = 96, 92, 8
_SLIMMEST, _NARROWEST, _WIDEST = 53, 160, 236
"""Card widths. A card narrower than `_NARROWEST` is slim: it has its words under its token."""
_GAP, _MORE = 4, 46
_TOKEN, _SLIM_TOKEN = 44, 26


def _health_text(figure: Figure) -> str:
    """Returns HP and FP for a player's figure, and a word for an NPC's health."""
    return health(figure) if figure.npc else f"HP {number(figure.hp)} · FP {number(figure.fp)}"


def _words(figure: Figure) -> list[str]:
    return list(filter(None, [figure.name, _health_text(figure), *status_words(figure)]))


def _paint_health(painter: QPainter, bar: QRectF, figure: Figure) -> None:
    if not figure.out:
        fill = theme().health(figure.hp, figure.sheet.hp)
        gauge(painter, bar, figure.hp / figure.sheet.hp, fill, with_alpha(theme().text, 0.15))


def _shown_figures(state: State, most: int) -> list[Figure]:
    """Returns at most `most` figures in turn order.

    If some are left out, the list starts at the acting figure and always includes the next player's
    figure.
    """
    order = [state[key] for key in state.order]
    if len(order) <= most:
        return order
    first = order.index(state.actor) if state.actor in order else 0
    order = order[first:] + order[:first]
    player = next((f for f in order if not (f.npc or f.out or f is state.actor)), None)
    return order[:most] if not player or player in order[:most] else [*order[: most - 1], player]


class Order(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._state, self._scale = State(), 1.0
        self.setAccessibleName("Turn order")
        self.set_scale(1)

    def set_scale(self, scale: float) -> None:
        self._scale = scale
        self.setFixedHeight(round(_HEIGHT * scale))

    def show_state(self, state: State) -> None:
        self._state = state
        self.setAccessibleDescription(
            "; ".join(", ".join(_words(state[key])) for key in state.order)
        )
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            at = QPointF(event.pos()) / self._scale
            words = next((_words(figure) for figure, card in self.cards() if card.contains(at)), [])
            QToolTip.showText(event.globalPos(), plain_tip("\n".join(words)), self)
            return True
        return super().event(event)

    def cards(self) -> list[tuple[Figure, QRectF]]:
        """Returns each shown figure with its unscaled rectangle.

        The acting figure's is never slim.
        """
        state, room = self._state, self.width() / self._scale - _CLOCK - _MARGIN
        extra = _NARROWEST - _SLIMMEST
        if len(state.order) * _SLIMMEST + extra > room:
            room -= _MORE
        figures = _shown_figures(state, max(2, int((room - extra) // _SLIMMEST)))
        pitch = min(_WIDEST, room / max(len(figures), 1))
        if pitch < _NARROWEST and state.actor:
            pitch = (room - _NARROWEST) / max(len(figures) - 1, 1)
        cards, left = [], float(_CLOCK)
        for figure in figures:
            width = max(pitch, _NARROWEST) if figure is state.actor else pitch
            cards.append((figure, QRectF(left, _MARGIN, width - _GAP, _HEIGHT - 2 * _MARGIN)))
            left += width
        return cards

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, cards = theme(), self.cards()
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.backdrop))
            painter.scale(self._scale, self._scale)
            self._paint_clock(painter)
            for figure, card in cards:
                self._paint_card(painter, card, figure)
            if more := len(self._state.order) - len(cards):
                rest = QRectF(cards[-1][1].right() + _GAP, 0, _MORE, _HEIGHT)
                write(painter, rest, str(more), bold(18), colors.muted)
                write(painter, rest.translated(0, 18), "more", font(12), colors.muted)

    def _paint_clock(self, painter: QPainter) -> None:
        state, colors, rect = self._state, theme(), QRectF(0, 0, _CLOCK, _HEIGHT)
        if state.phase == "fighting" and state.fight_seconds:
            write(painter, rect.translated(0, -24), "ROUND", bold(14), colors.muted)
            write(painter, rect.translated(0, 10), str(state.fight_seconds), bold(40), colors.text)
        else:
            word = {"setup": "Setup", "fighting": "Start", "over": "Over"}[state.phase]
            write(painter, rect, word, bold(21), colors.text)

    def _paint_card(self, painter: QPainter, card: QRectF, figure: Figure) -> None:
        colors, acting = theme(), figure is self._state.actor
        done = figure.out or figure.id in self._state.gone
        if acting:
            rounded_rect(painter, card, 10, colors.highlight_fill, pen(colors.highlight, 3))
        else:
            rounded_rect(painter, card, 10, colors.panel if done else colors.raised)
            painter.setOpacity(0.45 if figure.out else 0.75 if done else 1)
        slim = card.width() + _GAP < _NARROWEST
        if slim:
            self._paint_slim(painter, card, figure)
        else:
            self._paint_wide(painter, card, figure)
        painter.setOpacity(1)

    def _paint_slim(self, painter: QPainter, card: QRectF, figure: Figure) -> None:
        colors, middle = theme(), Qt.TextElideMode.ElideMiddle
        line = QRectF(card.left() + 4, card.top() + 2, card.width() - 7, 18)
        roomy = card.width() > 1.5 * _SLIMMEST
        write_fitted(painter, line, figure.name, bold(14 if roomy else 11), colors.text, middle)
        corner = QPointF(card.center().x() - _SLIM_TOKEN / 2, card.top() + 19)
        painter.drawPixmap(corner, self._token(figure, _SLIM_TOKEN))
        _paint_health(painter, QRectF(line.left(), card.top() + 46, card.width() - 8, 4), figure)
        hp = number(figure.hp)
        points = f"HP {hp}" if roomy or len(hp) < 3 else hp
        if figure.npc:
            points = health(figure) if roomy else ""
        line = QRectF(line.left(), card.top() + 51, line.width(), 14)
        write_fitted(painter, line, points, font(12), colors.muted)
        status_color = colors.bad if figure.out else colors.highlight
        below = line.translated(0, 14 if points else 0)
        write_some(painter, below, status_words(figure), font(12), status_color)

    def _paint_wide(self, painter: QPainter, card: QRectF, figure: Figure) -> None:
        colors = theme()
        painter.drawPixmap(card.topLeft() + QPointF(6, 31), self._token(figure, _TOKEN))

        def line(left: float, top: float) -> QRectF:
            return QRectF(card.left() + left, card.top() + top, card.width() - left - 6, 22)

        middle = Qt.TextElideMode.ElideMiddle
        write_fitted(painter, line(10, 6), figure.name, bold(18), colors.text, middle)
        left, small = _TOKEN + 13, font(14, QFont.Weight.Medium)
        bar = QRectF(card.left() + left, card.top() + 32, card.width() - left - 10, 6)
        _paint_health(painter, bar, figure)
        write_fitted(painter, line(left, 38), _health_text(figure), small, colors.muted)
        status_color = colors.bad if figure.out else colors.highlight
        write_some(
            painter,
            line(left, 55 if _health_text(figure) else 42),
            status_words(figure),
            small,
            status_color,
        )

    def _token(self, figure: Figure, size: int) -> QPixmap:
        return figure_token(figure, size, self._scale * self.devicePixelRatioF())
