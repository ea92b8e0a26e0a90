"""The card that shows an attack's result."""

from PySide6.QtWidgets import QWidget

from passado.model.state import State
from passado.views.result import Result
from passado.wording import counted
from passado_gui.panels.cards.attack_card import add_effects, titled
from passado_gui.panels.cards.figure_header import hit_points
from passado_gui.state.controller import Controller
from passado_gui.widgets.parts import (
    ConditionChip,
    Flow,
    as_widget,
    column,
    control,
    line,
    reason_tip,
    text,
    total,
)


def result_card(controller: Controller, result: Result, state: State) -> QWidget:
    headline, wound = result.headline, result.wound
    subtitle = "" if headline is wound else headline.working
    layout = column(titled(headline.text.removesuffix("."), subtitle), spacing=8)
    if wound and wound.figure:
        *steps, (name, injury) = wound.rows
        layout.addLayout(column(*(line(*step) for step in steps), spacing=2))
        layout.addLayout(total(name, injury, "bad" if injury != "0" else "muted"))
    for victim_id, injuries in result.injuries.items():
        victim = state[victim_id]
        if not wound:
            hits = f"{victim.name}: injury from {counted(len(injuries), 'hit')}"
            hits = f"{victim.name}: injury in all" if result.effects else hits
            layout.addLayout(total(hits, str(sum(injuries)), "bad" if any(injuries) else "muted"))
        layout.addLayout(hit_points(victim, victim.name))
        fallen = [victim.posture.value] if victim.posture.lying else []
        layout.addLayout(
            Flow([ConditionChip(words) for words in (*victim.conditions, *fallen)], gap=4)
        )
    for note in result.notes:
        if note.roll and note is not headline and note is not wound:
            words = text(note.text, size=12)
            layout.addLayout(column(words, text(note.working, "muted", 11), spacing=0))
    for note in (*result.consequences, *result.asides):
        layout.addWidget(text(note.text, "highlight", 12))
    add_effects(layout, result.effects, result.reminders)
    amend = control("amend", "Amend the attack", controller.amend)
    amend.setToolTip(reason_tip("Go back and change a choice. The same dice will fall.", None))
    if not result.resumed:
        layout.addLayout(Flow([amend]))
    return as_widget(layout)


def area_card(injuries: dict[str, int], state: State) -> QWidget:
    hit = counted(len(injuries), "figure") if injuries else "nobody"
    layout = column(titled(f"The area hits {hit}", "Injury to each" if injuries else ""), spacing=3)
    for victim in (state[key] for key in injuries if key in state.figures):
        layout.addLayout(line(victim.name, str(injuries[victim.id])))
        if victim.conditions:
            layout.addWidget(text(", ".join(victim.conditions), "muted", 11))
    return as_widget(layout)
