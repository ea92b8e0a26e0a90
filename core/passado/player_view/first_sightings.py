"""Finds whom the players see for the first time in a step, and the numbers that those take."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from passado.combat.sequence.figure_names import Meet, gapless_names, numbered_kinds
from passado.combat.sequence.party import Party, all_sides
from passado.model.events import Event, LastingChanged, Note, WallsChanged
from passado.model.state import State

if TYPE_CHECKING:
    from passado.player_view.visibility import PartyVision


class FirstSightings:
    """Finds figures not yet met, looking at the same moments as `PartyMemory` does."""

    def __init__(self) -> None:
        self._vision: PartyVision | None = None

    def in_step(self, start: State, events: Sequence[Event], end: State) -> Meet | None:
        """Returns the command that settles a step's first sightings, or None if there are none."""
        setup = end.phase == "setup"
        strangers = {
            k for k, f in end.figures.items() if f.npc and not (f.tag.known or f.tag.hidden)
        }
        if not strangers or (setup and not Party.of(end).exists):
            return None
        kinds = [{f.id: f.name for f in copies} for copies in numbered_kinds(end.everyone)]
        if setup:
            strangers &= {key for names in kinds for key in names}
        known = {figure.id for figure in end.everyone if figure.tag.known or figure.tag.player}
        met: set[str] = set()
        moments = [end] if setup else _moments(start, events)
        for state in moments:
            if seen := self._seen(state, (strangers - met) & state.figures.keys()):
                kinds = [gapless_names(names, known | met, seen) for names in kinds]
                met |= seen
        changed = {k: name for names in kinds for k, name in names.items() if name != end[k].name}
        # Nothing is remembered of the setup.
        lasting = () if setup else tuple(key for key in end.figures if key in met)
        return Meet(names=changed, met=lasting) if changed or lasting else None

    def _seen(self, state: State, strangers: set[str]) -> set[str]:
        if not strangers:
            return set()
        # Loaded late, so that the window starts without numpy.
        from passado.player_view.visibility import PartyVision

        vision = self._vision = self._vision or PartyVision()
        figures = [state[key] for key in strangers]
        if (party := Party.of(state)).exists:
            return {figure.id for figure in vision.in_sight(state, party, figures)}
        # Any side may yet be made the party, so a figure is met when a foe first sees it.
        return {
            figure.id
            for side in all_sides(state)
            for figure in vision.in_sight(
                state, Party(frozenset([side])), [f for f in figures if f.side != side]
            )
        }


def _moments(state: State, events: Sequence[Event]) -> Iterator[State]:
    """Yields the state at each event that the players could be told of, and at the end."""
    for event in events:
        state = event.apply(state)
        told = isinstance(event, WallsChanged | LastingChanged) or (
            isinstance(event, Note) and not event.secret
        )
        if told and state.phase != "setup":
            yield state
    yield state
