"""The round and the order of turns, as the players know it."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from passado.model.figure import Figure
from passado.model.state import State
from passado.players.likeness import health
from passado.views.initials import distinct_initials
from passado.wording import number
from passado_gui.board.fitting import write_fitted, write_some
from passado_gui.board.ink import bold, font, gauge, painting, pen, slab, tint, write
from passado_gui.board.token import token_pixmap
from passado_gui.board.tooltips import plight
from passado_gui.theme import theme

_HEIGHT, _CLOCK, _MARGIN = 96, 92, 8
_NARROWEST, _WIDEST = 160, 236
_MORE = 46
_TOKEN = 44

_token = lru_cache(maxsize=64)(token_pixmap)


def _standing(figure: Figure) -> str:
    """Its numbers if it is a player's own, and otherwise a word."""
    return health(figure) if figure.npc else f"HP {number(figure.hp)} · FP {number(figure.fp)}"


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
        each = ([f.name, _standing(f), *plight(f)] for f in map(state.__getitem__, state.order))
        self.setAccessibleDescription("; ".join(", ".join(filter(None, words)) for words in each))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        state, colors = self._state, theme()
        order, room = list(state.order), self.width() / self._scale - _CLOCK - _MARGIN
        if len(order) * _NARROWEST > room:
            # Too many to show, so the line starts with whoever is acting.
            room -= _MORE
            first = order.index(state.actor.id) if state.actor and state.actor.id in order else 0
            order = (order[first:] + order[:first])[: max(1, int(room // _NARROWEST))]
        pitch = min(_WIDEST, room / max(len(order), 1))
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.backdrop))
            painter.scale(self._scale, self._scale)
            self._paint_clock(painter)
            for place, key in enumerate(order):
                card = QRectF(_CLOCK + place * pitch, _MARGIN, pitch - 6, _HEIGHT - 2 * _MARGIN)
                self._paint_card(painter, card, state[key])
            if more := len(state.order) - len(order):
                rest = QRectF(_CLOCK + room, 0, _MORE, _HEIGHT)
                write(painter, rest, f"+{more}", bold(18), colors.muted)

    def _paint_clock(self, painter: QPainter) -> None:
        state, colors, rect = self._state, theme(), QRectF(0, 0, _CLOCK, _HEIGHT)
        if state.phase == "fighting":
            write(painter, rect.translated(0, -24), "ROUND", bold(14), colors.muted)
            write(painter, rect.translated(0, 10), str(state.round), bold(40), colors.text)
        else:
            write(painter, rect, "Over" if state.round else "Setup", bold(21), colors.text)

    def _paint_card(self, painter: QPainter, card: QRectF, figure: Figure) -> None:
        colors, acting = theme(), figure is self._state.actor
        done = figure.out or figure.id in self._state.gone
        if acting:
            slab(painter, card, 10, colors.highlight_fill, pen(colors.highlight, 3))
        else:
            slab(painter, card, 10, colors.panel if done else colors.raised)
            painter.setOpacity(0.45 if figure.out else 0.75 if done else 1)
        painter.drawPixmap(card.topLeft() + QPointF(6, 31), self._token(figure))

        def line(left: float, top: float) -> QRectF:
            return QRectF(card.left() + left, card.top() + top, card.width() - left - 6, 22)

        middle = Qt.TextElideMode.ElideMiddle
        write_fitted(painter, line(10, 6), figure.name, bold(18), colors.text, middle)
        left, small = _TOKEN + 13, font(14, QFont.Weight.Medium)
        if not figure.out:
            bar = QRectF(card.left() + left, card.top() + 32, card.width() - left - 10, 6)
            fill = colors.health(figure.hp, figure.sheet.hp)
            gauge(painter, bar, figure.hp / figure.sheet.hp, fill, tint(colors.text, 0.15))
        write_fitted(painter, line(left, 38), _standing(figure), small, colors.muted)
        ails = colors.bad if figure.out else colors.highlight
        write_some(
            painter, line(left, 55 if _standing(figure) else 42), plight(figure), small, ails
        )
        painter.setOpacity(1)

    def _token(self, figure: Figure) -> QPixmap:
        sharpness = self._scale * self.devicePixelRatioF()
        letters = distinct_initials(self._state)[figure.id]
        return _token(letters, figure.side, figure.sheet.portrait, _TOKEN, sharpness)
