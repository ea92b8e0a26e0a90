"""The clock of a duel: each pair's next contest, and the GM's deadlines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from passado.duel.commands import EndDuel
from passado.duel.plans import duel_of
from passado.duel.timeline import Advance, LiftDeadline, ScheduledEvent, SetDeadline, agenda
from passado.engine.command import Action
from passado.views.duel import seconds_in
from passado.wording import clock
from passado_gui.faults import paints
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry
from passado_gui.widgets.parts import (
    Flow,
    Slot,
    as_widget,
    column,
    control,
    number_label,
    radio,
    row,
)
from passado_gui.widgets.popups import drop_down
from passado_gui.widgets.theme import theme


def deadline_form(controller: Controller) -> Form:
    return Form(
        "A deadline",
        (FormEntry("What happens", hint="The guards arrive"), FormEntry("In", hint="2 minutes")),
        lambda words, time: controller.do(SetDeadline(words=words, seconds=seconds_in(time))),
    )


class _Axis(QWidget):
    """A line from now to the last thing due, with a dot for a contest and a bar for a deadline."""

    def __init__(self, now: int, coming: list[ScheduledEvent]) -> None:
        super().__init__()
        self._now, self._coming = now, coming
        self.setFixedHeight(16)

    @paints
    def paintEvent(self, event: QPaintEvent) -> None:
        colors, span = theme(), max(1, self._coming[-1].second - self._now)
        middle, length = self.height() / 2, self.width() - 16
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.line), 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(8, middle), QPointF(8 + length, middle))
            for due in reversed(self._coming):
                x = 8 + length * (due.second - self._now) / span
                if due.pair:
                    painter.setPen(QPen(QColor(colors.panel), 1.5))
                    painter.setBrush(QColor(colors.accent))
                    painter.drawEllipse(QPointF(x, middle), 5.5, 5.5)
                else:
                    painter.setPen(QPen(QColor(colors.bad), 4, c=Qt.PenCapStyle.RoundCap))
                    painter.drawLine(QPointF(x, 2), QPointF(x, self.height() - 2))


class Timeline(QFrame):
    def __init__(self, controller: Controller, open_form: Callable[[Form], None]) -> None:
        super().__init__()
        self._controller, self._open_form = controller, open_form
        self.setProperty("role", "panel")
        self.setAccessibleName("Timeline")
        self._slot = Slot()
        self.setLayout(layout := column(self._slot))
        layout.setContentsMargins(12, 5, 10, 6)
        self.hide()
        controller.changed.connect(self._redraw)

    def _redraw(self) -> None:
        controller = self._controller
        state = controller.state
        coming = agenda(controller.game) if state.effects and state.phase == "fighting" else []
        self.setVisible(bool(coming))
        if not coming:
            self._slot.hold(None)
            return
        deadline = partial(self._open_form, deadline_form(controller))
        tools = [control("deadline", "Deadline…", deadline)]
        if state.actor:
            tools.append(
                control("skip-ahead", "Skip ahead", partial(controller.do, Advance(fights=False)))
            )
        if duel_of(state).pairs:
            tools.append(control("end-duel", "Back to turns", partial(controller.do, EndDuel())))
        top = row(number_label(clock(state.round), size=15), _Axis(state.round, coming), *tools)
        top.setStretch(1, 1)
        self._slot.hold(
            as_widget(column(top, Flow([self._pill(due) for due in coming]), spacing=4))
        )

    def _pill(self, due: ScheduledEvent) -> QWidget:
        controller, words = self._controller, f"{clock(due.second)}  {due.label}"
        if due.pair:
            fighters = due.pair.fighters
            card = controller.duel
            shown = card is not None and {card.fighter.figure.id, card.foe.figure.id} == {*fighters}
            name = f"contest:{':'.join(fighters)}"
            return radio(name, words, partial(controller.select_duel, *fighters), on=shown)
        lift = Action(id="lift", label="Lift this deadline", command=LiftDeadline(words=due.label))
        pill = control(
            "due",
            f"{words} ▾",
            lambda: drop_down(pill, [lift], lambda _: controller.do(lift.command)),
            "deadline",
        )
        return pill
