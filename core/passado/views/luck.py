"""The rolls that Luck could change."""

import time

from passado.engine.history import History
from passado.model.events import Note
from passado.model.state import State
from passado.records import record
from passado.traits import luck

_MOST_OFFERS = 3


@record
class LuckOffer:
    figure: str
    roll_id: str
    label: str
    reason: str | None
    """Why it cannot be taken yet, or None."""


def luck_for(state: State, note: Note) -> list[LuckOffer]:
    """Returns an offer for each figure whose Luck bears on a note's roll."""
    roll = note.roll
    if roll is None:
        return []
    return [
        LuckOffer(
            figure.id,
            roll.id,
            f"{figure.name}’s Luck: {'' if roll.by == figure.id else 'the foe’s '}{roll.key} roll",
            luck.why_not_yet(figure, int(time.time())),
        )
        for figure in state.figures.values()
        if luck.can_change(figure, note)
    ]


def latest_luck(history: History, state: State) -> list[LuckOffer]:
    """Returns the offers that can be taken for the latest command's rolls that went badly."""
    notes = (note for step in history.command_at(history.head) for note in step.notes)
    offers = [
        offer
        for note in notes
        for offer in luck_for(state, note)
        if note.roll and not offer.reason and luck.has_gone_badly(state[offer.figure], note.roll)
    ]
    return offers[-_MOST_OFFERS:]
