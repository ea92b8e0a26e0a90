"""A figure's whole sheet, in the dock."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QWidget

from passado.engine.command import Action
from passado.views.sheet import SheetSection
from passado_gui.widgets.basic import plain_tip
from passado_gui.widgets.parts import Flow, as_widget, column, control, heading, text


def sheet_card(sections: Sequence[SheetSection], roll: Callable[[Action], object]) -> QWidget:
    layout = column(spacing=12)
    for section in sections:
        inside = column(heading(section.title, "click to roll" if section.rolls else ""), spacing=4)
        if section.rolls:
            inside.addLayout(Flow([_pill(action, roll) for action in section.rolls], gap=4))
        for line in section.lines:
            lines = column(spacing=0)
            if line.name:
                lines.addWidget(
                    text(line.name, "highlight" if section.urgent else "", 12, bold=True)
                )
            if line.detail:
                lines.addWidget(text(line.detail, "muted", 12))
            inside.addLayout(lines)
        layout.addLayout(inside)
    return as_widget(layout)


def _pill(action: Action, roll: Callable[[Action], object]) -> QPushButton:
    pill = control(action.id, action.label, partial(roll, action))
    pill.setToolTip(plain_tip(action.detail))
    return pill
