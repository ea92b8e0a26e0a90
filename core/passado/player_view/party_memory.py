"""Follows a fight as the party lives it. What it remembers is derived from the history."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from passado.catalog import PRESETS
from passado.combat.attacks.areas import threatened_area
from passado.combat.sequence.party import Party
from passado.combat.sequence.sides import title_for
from passado.combat.space.lighting import lit_map
from passado.engine.history import History, Step
from passado.geometry import Hex
from passado.model.battlefield import Dropped
from passado.model.events import (
    FightEffectsChanged,
    LastingChanged,
    MapReplaced,
    Note,
    Tagged,
    WallsChanged,
)
from passado.model.figure import Figure
from passado.model.region import Fog, Region
from passado.model.state import State
from passado.model.turn import Turn
from passado.player_view.known_map import KnownMap
from passado.player_view.public_figure import NOBODY, public_copy, public_dropped
from passado.player_view.public_lasting import lasting_news, public_lasting
from passado.player_view.public_log import remarks
from passado.player_view.redaction import Redaction, public_side
from passado.player_view.sightings import (
    area_warning,
    caught_off_guard,
    doors,
    missed_heading,
    sighting_changes,
)
from passado.player_view.visibility import PartyVision, Sighting
from passado.records import record

_NO_TITLE, _OWN_RULES = "A fight", "Custom"
_KEEP_EVERY = 25
"""The steps between cached moments. Undo replays at most this many."""


@record
class View:
    """All that the players are shown of one moment."""

    state: State = field(default_factory=lambda: State(fog=Fog()))
    party: Party = field(default_factory=Party)
    met: dict[str, Figure] = field(default_factory=dict)
    """Everyone who has been seen, as last seen."""
    focus: tuple[Hex, ...] = ()
    """Where the latest thing that they saw took place."""


@record
class _Moment:
    truth: State
    view: View = field(default_factory=View)
    known_map: KnownMap = field(default_factory=KnownMap)
    noticed: tuple[Dropped, ...] = ()
    """The weapons on the ground that have been seen there."""


@dataclass
class _Entry:
    step: Step | None
    lines: int
    """The length of the log after the step."""
    moment: _Moment | None


class PartyMemory:
    """Makes the players' view and log from a history.

    `side` is whose view to take if no figure is a player's, in place of the fight's own choice.
    """

    def __init__(self, side: str = "") -> None:
        self._side = side
        self.view = View()
        self.log: list[Note] = []
        self._vision = PartyVision()
        self._history: History | None = None
        self._audience: tuple[frozenset[str], frozenset[str]] | None = None
        """The ids of the players' figures, and the party's sides, as the history last stood."""
        self._redaction = Redaction(frozenset())
        self._entries: list[_Entry] = []
        self._places: dict[int, int] = {}
        """The index of each step in `_entries`, by id."""
        self._public_copies: dict[str, tuple[Figure, int, Figure]] = {}

    @property
    def opening(self) -> View:
        """Returns the view before the first step of the history that it has followed."""
        moment = self._entries[0].moment
        assert moment
        return moment.view

    def follow(self, history: History) -> bool:
        """Catches up with a history, looking only at steps that differ. Returns whether any did."""
        if history is self._history:
            last = self._entries[-1].step
            if history.steps.get(history.head) is last:
                return False
        for _ in self.replay(history):
            pass
        return True

    def replay(self, history: History) -> Iterator[tuple[list[Note], View]]:
        """Yields the players' notes for each new step, with the view after that step."""
        now = history.state_at(history.head)
        players = [figure for figure in now.everyone if figure.tag.player]
        sides = [f.tag.home or f.side for f in players] or [self._side or now.viewpoint]
        audience = frozenset(f.id for f in players), frozenset(map(public_side, sides)) - {""}
        # If the party has changed, start again, so that what the old one saw is forgotten.
        if audience != self._audience or history is not self._history:
            self._history, self._audience, self._places, self.log = history, audience, {}, []
            self._redaction = Redaction(audience[0])
            self._vision = PartyVision(Party(audience[1], marked_later=audience[0]))
            start = self._redaction.of_state(history.origin)
            origin = self._after(_Moment(start), start, self._vision.look(start), [])
            self._entries = [_Entry(None, 0, origin)]
        steps, common = [], 0
        for step in history.back_from(history.head):
            if step.id in self._places:
                common = self._places[step.id]
                break
            steps.append(step)
        while len(self._entries) > common + 1 or not (moment := self._entries[-1].moment):
            undone = self._entries.pop().step
            assert undone
            if self._places.pop(undone.id) <= common:
                steps.append(undone)
        del self.log[self._entries[-1].lines :]
        self.view = moment.view
        for step in reversed(steps):
            redacted = self._redaction.of_step(step)
            end = redacted.apply(moment.truth)
            # Nothing is remembered of the setup, so only the last of it need be looked at.
            skipped = end.phase == "setup" and step is not steps[0]
            if skipped:
                moment, told = _Moment(end), remarks(step.notes)
            else:
                moment, told = self._take(moment, redacted, end)
            self.view, place = moment.view, len(self._entries)
            self.log += told
            self._places[step.id] = place
            self._entries.append(_Entry(step, len(self.log), None if skipped else moment))
            if place > _KEEP_EVERY and place % _KEEP_EVERY:
                self._entries[place - _KEEP_EVERY].moment = None
            yield told, self.view

    def _take(self, before: _Moment, step: Step, end: State) -> tuple[_Moment, list[Note]]:
        state = before.truth
        # Whoever arrives and is hidden in one step was never there to be seen.
        lurking = frozenset(key for key, f in end.figures.items() if f.tag.lurks)
        seen = frozenset(before.view.state.figures)
        renamed = {event.figure for event in step.events if isinstance(event, Tagged)} - seen
        told: list[Note] = []

        def tell(notes: list[Note], *, struck: bool = False) -> None:
            if notes and notes[-1].kind not in ("turn", "round"):
                so_far = chain(reversed(told), reversed(self.log))
                told.extend(missed_heading(state, seen, so_far, struck=struck))
            told.extend(notes)

        def look() -> tuple[Sighting, list[Note]]:
            """Returns what the party sees now, and notes on who has come into view or left it."""
            nonlocal seen
            # A stranger whose number is about to change is not seen until it has.
            unnamed = {k for k in renamed if k in state.figures and state[k].name != end[k].name}
            were, sighting = seen, self._vision.look(state, lurking | unnamed)
            if sighting.fallen and before.truth.phase != "setup" and (fog := before.view.state.fog):
                # With the party down, keep the last view, but show nothing new through their eyes.
                sighting = sighting.within(state, were, fog.in_sight)
            seen = sighting.figures
            if before.truth.phase == "setup" or seen == were:
                return sighting, []
            return sighting, list(sighting_changes(before.truth, state, were, seen))

        note: Note | None = None
        for event in step.events:
            was, state = state, event.apply(state)
            if isinstance(event, Note):
                # Before the fight, the GM is only arranging things.
                if state.phase == "setup" or event.kind == "remark":
                    told += remarks([event])
                elif not event.secret:
                    sighting, news = look()
                    note = sighting.log.line_for(event)
                    struck = bool(note and _is_unseen_attack(event, seen))
                    tell([*news, note] if note else news, struck=struck)
            elif isinstance(event, MapReplaced) or _picture_moved(was, state):
                before = replace(before, known_map=KnownMap())
            elif isinstance(event, WallsChanged) and state.phase != "setup":
                sighting, news = look()
                tell([*doors(was, event, sighting.ground), *news])
            elif isinstance(event, FightEffectsChanged) and state.phase != "setup":
                # The line before an area gives its cause.
                if not (note or threatened_area(was)) and (area := threatened_area(state)):
                    sighting, news = look()
                    tell([*news, *area_warning(state, area, seen, sighting.ground)])
            elif isinstance(event, LastingChanged) and state.phase != "setup":
                saw, (sighting, news) = self._vision.look(was, lurking), look()
                tell([*lasting_news(was, saw, state, sighting, explained=bool(note)), *news])
            elif state.phase not in (was.phase, "setup"):
                goes_on = was.round > was.began
                how = "ends" if state.phase == "over" else "goes on" if goes_on else "begins"
                told.append(Note(text=f"The fight {how}."))
                if was.phase == "setup":
                    told += caught_off_guard(state, look()[0].figures)
        sighting, news = look()
        tell(news)
        return self._after(before, state, sighting, told), told

    def _after(self, before: _Moment, state: State, seen: Sighting, told: list[Note]) -> _Moment:
        party, old = seen.party, before.view
        field_of_view = self._vision.field_of_view(state.battlefield)
        # In the setup, figures and walls are still being put in place.
        forgotten = field_of_view.whole if before.truth.phase == "setup" else seen.forbidden
        passed = Region()
        if walked := [*_walked(before.truth, state, party)]:
            passed = self._vision.passing(state, state[state.turns[-1].figure], walked)
            passed -= seen.forbidden
        known_map = before.known_map.updated(
            field_of_view, lit_map(state), seen.ground | passed, forgotten
        )
        figures = {
            key: seen.log.without_strangers(self._public_copy(figure, state.rules.edition))
            for key, figure in state.figures.items()
            if key in seen.figures
        }
        met = figures if before.truth.phase == "setup" else old.met | figures
        met |= _left_the_party(old, state, figures)
        known = () if before.truth.phase == "setup" else before.noticed
        noticed = tuple(it for it in state.dropped if it in known or seen.shows(state, it))
        dropped = public_dropped(state, (it for it in noticed if it.hex in seen.ground))
        # Neither the title nor the name of the rules is passed on, since the GM may have typed it.
        rules = state.rules if state.rules.name in PRESETS else state.rules.but(name=_OWN_RULES)
        shown = State().but(
            title=title_for(met[f.id] for f in state.everyone if f.id in met) or _NO_TITLE,
            rules=rules,
            battlefield=known_map.map,
            figures=figures,
            removed={NOBODY.id: NOBODY} if dropped else {},
            dropped=dropped,
            lasting=public_lasting(state, seen),
            phase=state.phase,
            round=state.round,
            fight=state.fight,
            began=state.began,
            ended=state.ended,
            order=tuple(key for key in state.order if key in figures),
            gone=tuple(key for key in state.gone if key in figures),
            turns=_turns(state, old.state, figures, seen.ground),
            fog=Fog(seen.ground, known_map.known, tuple(sorted(known_map.screens.values()))),
        )
        focus = _focus(old.state, shown, told) or old.focus
        return _Moment(state, View(shown, party, met, focus), known_map, noticed)

    def _public_copy(self, figure: Figure, edition: int) -> Figure:
        """Returns a figure's public copy, cached so that an unchanged one is not drawn again."""
        kept = self._public_copies.get(figure.id)
        if kept is None or kept[0] is not figure or kept[1] != edition:
            kept = self._public_copies[figure.id] = figure, edition, public_copy(figure, edition)
        return kept[2]


def _is_unseen_attack(note: Note, seen: frozenset[str]) -> bool:
    """Returns whether a note is of an attack by somebody unseen."""
    return bool(note.roll and note.roll.key == "attack" and note.figure not in seen)


def _picture_moved(was: State, state: State) -> bool:
    """Returns whether remembered hexes now lie over other parts of the map's picture."""
    old, new = was.battlefield.picture, state.battlefield.picture
    return old is not new and bool(old and new) and old != new


def _left_the_party(old: View, state: State, seen: dict[str, Figure]) -> dict[str, Figure]:
    """Returns the figures that are out of sight only because they left the party."""
    gone = (was for key, was in old.state.figures.items() if key not in seen and key in old.met)
    return {
        was.id: was.but(tag=was.tag.but(side=state[was.id].side))
        for was in gone
        if old.party.has(was) and was.id in state.figures
    }


def _focus(before: State, shown: State, told: list[Note]) -> tuple[Hex, ...]:
    """Returns the hexes of the figures that were seen to move or were named, the latest last."""
    figures = shown.figures
    moved = [key for key, was in before.figures.items() if figures.get(key, was).hex != was.hex]
    about = [*moved, *(note.figure or "" for note in told)]
    return tuple(figures[key].hex for key in about if key in figures)


def _walked(before: State, state: State, party: Party) -> list[Hex]:
    turn = state.turn
    if turn is None or not party.has(state[turn.figure]):
        return []
    earlier = before.turn_of(turn.figure)
    return [stride.hex for stride in turn.path[len(earlier.path) if earlier else 0 :]]


def _turns(
    state: State, shown: State, figures: dict[str, Figure], ground: Region
) -> tuple[Turn, ...]:
    turn = state.turn
    if turn is None:
        return ()
    if turn.figure not in figures:
        # A turn that belonged to nobody would give away that somebody is there.
        return tuple(earlier for earlier in shown.turns if earlier.figure in figures)
    watched = turn.path if all(stride.hex in ground for stride in turn.path) else ()
    path = tuple(stride.but(cost=0) for stride in watched)
    return (Turn(figure=turn.figure, start=figures[turn.figure].hex, path=path),)
