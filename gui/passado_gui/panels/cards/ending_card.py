"""The card of a fight that is over: who won, at what cost, and what to do next."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from passado.views.ending import Ending
from passado_gui.panels.cards.attack_card import titled
from passado_gui.widgets.parts import (
    Flow,
    as_widget,
    column,
    control,
    heading,
    reason_tip,
    row,
    text,
)

_FATE_WIDTH = 52


def ending_card(
    ending: Ending,
    rest: QWidget | None,
    export: Callable[[], object],
    keep: Callable[[str], object],
    fight_on: Callable[[], object] | None,
) -> QWidget:
    offers = [control("export", "Export the log…", export)]
    offers += [control("notice", "Fight on", fight_on)] if fight_on else []
    layout = column(titled(ending.title, ending.length), Flow(offers), spacing=12)
    if rest:
        layout.addWidget(rest)
    for outcome in ending.sides:
        layout.addLayout(side := column(heading(outcome.side), spacing=4))
        for fate, names in outcome.fates:
            word, who = text(fate, "bad" if fate == "Dead" else "muted", 12), text(names, size=12)
            word.setFixedWidth(_FATE_WIDTH)
            word.setAlignment(Qt.AlignmentFlag.AlignTop)
            side.addLayout(row(word, who))
        if outcome.can_be_kept:
            words = "Keep the survivors as the party"
            pill = control(f"keep:{outcome.side}", words, partial(keep, outcome.side))
            pill.setToolTip(reason_tip("In the roster, wounds and all, for the next fight.", None))
            side.addLayout(Flow([pill]))
    return as_widget(layout)
