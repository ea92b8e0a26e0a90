"""The round, the clock, and the figures in the order of their turns."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from passado.combat.sequence.joining import fell_earlier
from passado.model.state import State
from passado_gui.board.paint.pens import bold, font, painting, write
from passado_gui.faults import paints
from passado_gui.panels.turn_order.chip import CHIP_HEIGHT, TurnChip, width_for
from passado_gui.widgets.theme import theme

_CLOCK_WIDTH = 68
_MARGIN = 7
_GAP = 4
_NARROWEST, _WIDEST = 80, 168
_LONGEST_NAME = 120
"""The most pixels that a long name may widen every chip to."""


class TurnStrip(QWidget):
    clicked = Signal(str)
    menu_requested = Signal(str, QPoint)
    """Emitted on a right-click, with the figure's id and the position on the screen."""
    reordered = Signal(list)
    """Emitted after a drag, with every figure's id in the new order."""

    def __init__(self) -> None:
        super().__init__()
        self.chips: dict[str, TurnChip] = {}
        self.clock = ("", "Setup", "")
        self._order: list[str] = []
        self._selection: tuple[str, ...] = ()
        self._actor: str | None = None
        self._longest = 0
        self._dragged: tuple[str, int] | None = None
        self._lane = QWidget(self)
        self._lane.setStyleSheet("background: transparent")
        self._bar = _Bar(Qt.Orientation.Horizontal, self)
        self._bar.setAccessibleName("Scroll the turn order")
        self._bar.setSingleStep(_NARROWEST // 3)
        self._bar.valueChanged.connect(self._place_chips)
        self.setFixedHeight(CHIP_HEIGHT + 2 * _MARGIN)
        self.setAccessibleName("Turn order")

    def show_state(self, state: State) -> None:
        order_before, state = self._order, state.without_fled()
        present = (who for who in state.order if who in state.figures)
        self._order = [who for who in present if not fell_earlier(state[who])]
        for who in self.chips.keys() - set(self._order):
            chip = self.chips.pop(who)
            chip.hide()
            chip.deleteLater()
        actor, edition = state.actor.id if state.actor else None, state.rules.edition
        # Between a duel's contests nobody is waiting for a turn, so nobody is dimmed.
        gone = set(state.gone) if actor else set()
        for who in self._order:
            if who not in self.chips:
                self._add_chip(state, who)
            self.chips[who].show_figure(state[who], edition, acting=who == actor, gone=who in gone)
        self.clock = _clock(state)
        self.setAccessibleDescription(" ".join(self.clock).strip())
        follow, moved = actor != self._actor, self._dragged or self._order != order_before
        self._actor, self._dragged = actor, None
        names = (width_for(f.name, f.tag.player_rolls) for f in state.figures.values())
        before, self._longest = self._longest, max(names, default=0)
        if moved or self._longest != before:
            self._lay_out()
        if follow:
            self._reveal(actor)
        self.update(0, 0, _CLOCK_WIDTH, self.height())

    def set_selection(self, ids: Sequence[str]) -> None:
        self._selection = tuple(ids)
        for who, chip in self.chips.items():
            chip.set_selected(who in self._selection)

    def _add_chip(self, state: State, who: str) -> None:
        chip = self.chips[who] = TurnChip(state[who], state.rules.edition, self._lane)
        chip.set_selected(who in self._selection)
        chip.chosen.connect(self.clicked)
        chip.menu_requested.connect(self.menu_requested)
        chip.carried.connect(self._carry)
        chip.put_down.connect(self._put_down)
        chip.focused.connect(self._reveal)
        chip.show()

    @property
    def _pitch(self) -> int:
        shared = (self._lane.width() + _GAP) // max(len(self._order), 1)
        narrowest = max(_NARROWEST, min(self._longest, _LONGEST_NAME))
        return max(narrowest + _GAP, min(_WIDEST + _GAP, shared))

    def _lay_out(self) -> None:
        width = max(self.width() - _CLOCK_WIDTH - _MARGIN, 1)
        self._lane.setGeometry(_CLOCK_WIDTH, _MARGIN, width, CHIP_HEIGHT)
        self._bar.setGeometry(_CLOCK_WIDTH, self.height() - _MARGIN, width, _MARGIN)
        self._bar.setPageStep(width)
        self._bar.setRange(0, max(0, len(self._order) * self._pitch - _GAP - width))
        self._bar.setVisible(self._bar.maximum() > 0)
        self._place_chips()
        self._lane.update()

    def _place_chips(self) -> None:
        for place, who in enumerate(self._order_shown()):
            left = place * self._pitch - self._bar.value()
            if self._dragged and who == self._dragged[0]:
                left = self._dragged[1]
            self.chips[who].longest = self._longest
            self.chips[who].setGeometry(left, 0, self._pitch - _GAP, CHIP_HEIGHT)

    def _order_shown(self) -> list[str]:
        """Returns the ids in their order on screen, with a dragged chip at its new place."""
        if self._dragged is None:
            return self._order
        who, left = self._dragged
        order = [other for other in self._order if other != who]
        order.insert(max(0, round((left + self._bar.value()) / self._pitch)), who)
        return order

    def _reveal(self, who: str | None) -> None:
        """Scrolls to a chip and, where there is room, to the one that follows it."""
        if who in self._order:
            left = self._order.index(who) * self._pitch
            least = left + 2 * self._pitch - self._lane.width()
            self._bar.setValue(min(left, max(least, self._bar.value())))

    def _carry(self, who: str, left: int) -> None:
        inside = max(0, min(left, self._lane.width() - self._pitch + _GAP))
        self._dragged = (who, inside)
        self._bar.setValue(self._bar.value() + left - inside)
        self.chips[who].raise_()
        self._place_chips()

    def _put_down(self) -> None:
        order, self._dragged = self._order_shown(), None
        self._place_chips()
        if order != self._order:
            self.reordered.emit(order)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self._reveal(self._actor)

    def wheelEvent(self, event: QWheelEvent) -> None:
        by = event.angleDelta() if event.pixelDelta().isNull() else event.pixelDelta()
        self._bar.setValue(self._bar.value() - (by.x() or by.y()))

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors = theme()
        above, middle, below = self.clock
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(colors.backdrop))
            row = QRectF(0, 0, _CLOCK_WIDTH, self.height())
            write(painter, row.translated(0, -21), above.upper(), bold(10), colors.muted)
            write(painter, row, middle, bold(23 if middle.isdigit() else 15), colors.text)
            write(painter, row.translated(0, 21), below, font(11), colors.muted)


class _Bar(QScrollBar):
    """A scroll bar drawn as a thin line, whatever the platform's style."""

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        whole = max(self.maximum() + self.pageStep(), 1)
        left, width = (self.width() * part / whole for part in (self.value(), self.pageStep()))
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().backdrop))
            painter.setBrush(QColor(theme().faint))
            painter.drawRoundedRect(QRectF(left, 2, width, 3), 1.5, 1.5)


def _clock(state: State) -> tuple[str, str, str]:
    """Returns the three lines of the clock, such as "Round", "3" and "0:03".

    A round is a second.
    """
    elapsed = f"{state.round // 60}:{state.round % 60:02}"
    if state.phase == "setup":
        return "", "Setup", ""
    if state.phase == "over":
        return "Fight", "Over", elapsed
    if not state.fight_seconds:
        # A duel waits at its start until the clock is run.
        return "", "Start", elapsed
    return "Round", str(state.fight_seconds), elapsed
