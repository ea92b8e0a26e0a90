"""The dock's list of who could strike the hex that a figure is being dragged to."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from passado.analysis.threats import Danger
from passado.views.advice import danger_words
from passado.wording import percent
from passado_gui.widgets.parts import as_widget, column, heading, number_label, one_line, row, text

_MOST_LISTED = 8
_WIDEST_NAME = 150


def threat_list(dangers: Sequence[Danger], remark: str) -> QWidget:
    aside = "lands" if dangers else ""
    layout = column(heading("Could strike there next turn", aside), spacing=3)
    for danger in dangers[:_MOST_LISTED]:
        how = text(danger_words(danger), "muted", 12)
        name = one_line(danger.foe.name)
        name.setMaximumWidth(_WIDEST_NAME)
        line = row(name, how, number_label(percent(danger.lands), "bad"))
        line.setStretch(1, 1)
        layout.addLayout(line)
    if not dangers:
        layout.addWidget(text("Nobody.", "good", bold=True))
    more = len(dangers) - _MOST_LISTED
    rest = f"And {more} more." if more > 0 else ""
    if words := f"{rest} {remark}".strip():
        layout.addWidget(text(words, "muted", 12))
    return as_widget(layout)
