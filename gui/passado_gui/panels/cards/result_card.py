"""The cards that show what came of an attack, an area, a spell or a contest."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from passado.model.events import Note
from passado.model.state import State
from passado.views.headline import Headline
from passado.views.result import Report, Result
from passado.views.status import full_status
from passado.wording import counted
from passado_gui.panels.cards.attack_card import add_effects, title_text
from passado_gui.panels.cards.figure_header import hit_points
from passado_gui.state.controller import Controller
from passado_gui.widgets.conditions import ConditionRow
from passado_gui.widgets.parts import (
    Flow,
    as_widget,
    column,
    control,
    heading,
    line,
    reason_tip,
    text,
    total,
)


def headed(headline: Headline, size: int = 17) -> QVBoxLayout:
    """Returns a layout of a headline, its working, and the lesser fates."""
    layout = column(title_text(headline.text.removesuffix("."), size), spacing=2)
    if headline.working:
        layout.addWidget(text(headline.working, "muted", 12))
    for words in headline.others:
        layout.addWidget(text(words.removesuffix("."), bold=True))
    return layout


def _with_working(told: Note | Headline) -> QVBoxLayout:
    layout = column(text(told.text, size=12), spacing=0)
    if told.working:
        layout.addWidget(text(told.working, "muted", 11))
    return layout


def _add_wound(layout: QVBoxLayout, result: Result) -> None:
    """Adds the steps from damage to injury, if the attack made just one wound."""
    if wound := result.wound:
        *steps, (name, injury) = wound.rows
        if wound.text != result.headline.text:
            layout.addWidget(text(wound.text, size=12))
        layout.addLayout(column(*(line(*step) for step in steps), spacing=2))
        layout.addLayout(total(name, injury, "bad" if injury != "0" else "muted"))


def _add_victims(layout: QVBoxLayout, result: Result, state: State) -> None:
    """Adds each victim's HP and conditions, under its whole injury unless one wound shows that."""
    for victim_id, injuries in result.injuries.items():
        victim, hurt = state[victim_id], any(injuries)
        if result.earlier or not result.wound:
            name = f"{victim.name}: injury"
            name += f" from {len(injuries)} wounds" if hurt and injuries[1:] else ""
            layout.addLayout(total(name, str(sum(injuries)), "bad" if hurt else "muted"))
        layout.addLayout(hit_points(victim, victim.name))
        if conditions := full_status(victim, state.rules.edition):
            layout.addWidget(ConditionRow(conditions))


def result_card(controller: Controller, result: Result, state: State) -> QWidget:
    layout = column(headed(result.headline), spacing=8)
    if result.earlier:
        _add_victims(layout, result, state)
        for count, attack in enumerate(result.earlier, 1):
            layout.addLayout(heading(f"Attack {count}"))
            layout.addLayout(_with_working(attack.summary))
            for note in attack.asides:
                layout.addWidget(text(note.text, "highlight", 12))
        layout.addLayout(heading(f"Attack {len(result.earlier) + 1}"))
    else:
        _add_wound(layout, result)
        _add_victims(layout, result, state)
    for note in result.rolls:
        layout.addLayout(_with_working(note))
    for note in (*result.consequences, *result.asides):
        layout.addWidget(text(note.text, "highlight", 12))
    add_effects(layout, result.effects, result.reminders)
    amend = control("amend", "Change the attack…", controller.amend)
    amend.setToolTip(reason_tip("Go back and change a choice. The same dice will fall.", None))
    if not result.resumed:
        layout.addLayout(Flow([amend]))
    return as_widget(layout)


def area_card(report: Report, state: State) -> QWidget:
    injuries = report.injuries
    hits = f"The area hits {counted(len(injuries), 'figure') if injuries else 'nobody'}"
    layout = column(headed(report.harm or Headline(hits)), spacing=3)
    if report.harm:
        layout.addWidget(text(f"{hits}. Injury to each:", "muted", 12))
    for victim in (state[key] for key in injuries if key in state.figures):
        layout.addLayout(line(victim.name, str(injuries[victim.id])))
    return as_widget(layout)


def report_card(report: Report) -> QWidget:
    """Returns the harm that a spell or a contest did, and then a line for each thing in it."""
    layout = column(headed(report.headline, 14), spacing=3)
    for words in report.lines:
        layout.addWidget(text(words, "muted", 12))
    return as_widget(layout)
