"""The part of the ending's card that tends the party and takes it on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from passado.engine.command import Action
from passado.evening.first_aid import MEDICINES, SetTechLevel, medicine_of
from passado.evening.rest import Rest
from passado.typed_numbers import typed_count
from passado.views.between_fights import between_fights
from passado_gui.panels.cards.attack_card import menu_pill
from passado_gui.state.controller import Controller
from passado_gui.widgets.form import Form, FormEntry
from passado_gui.widgets.parts import (
    Flow,
    action_control,
    as_widget,
    column,
    control,
    heading,
    row,
    text,
)


def _rest_form(controller: Controller, side: str) -> Form:
    def submit(minutes: str) -> bool:
        return controller.do(Rest(side=side, minutes=typed_count(minutes, what="The rest")))

    return Form("Rest", (FormEntry("Minutes", hint="45"),), submit, action="Rest")


def _medicine_form(controller: Controller) -> Form:
    def submit(level: str) -> bool:
        return controller.do(SetTechLevel(level=int(level)))

    choices = {
        str(m.tech_level): f"TL{m.tech_level}+: {m.dice}, {m.minutes} min" for m in MEDICINES
    }
    level = FormEntry("Tech level", str(medicine_of(controller.state).tech_level), choices=choices)
    return Form("First Aid", (level,), submit)


def rest_card(controller: Controller, open_form: Callable[[Form], None]) -> QWidget | None:
    card = between_fights(controller.game)
    if card is None:
        return None

    def take(action: Action) -> None:
        controller.take(action.command)

    layout = column(heading("Between fights"), spacing=6)
    for patient in card.patients:
        words = text(f"{patient.name}: {patient.health}", size=12)
        treat = [menu_pill(patient.treatments, take)] if patient.treatments else []
        layout.addLayout(line := row(words, *treat))
        line.setStretch(0, 1)
    pills = [
        action_control(card.regroup, take),
        *([menu_pill(card.items, take)] if card.items else []),
        menu_pill(card.rests, take),
        control("rest-for", "Rest for…", partial(open_form, _rest_form(controller, card.side))),
        action_control(card.leave, take),
    ]
    if any(patient.treatments for patient in card.patients):
        medicine = partial(open_form, _medicine_form(controller))
        pills.append(control("tech-level", "First Aid’s tech level…", medicine))
    layout.addLayout(Flow(pills))
    walking = "Drag figures to walk on, free of turns."
    layout.addWidget(text(f"{card.elapsed} {walking}".strip(), "muted", 12))
    return as_widget(layout)
