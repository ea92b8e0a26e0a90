"""The clock that duels, deadlines and second-by-second turns all share."""

from collections.abc import Iterator
from typing import TypedDict

from pydantic import Field

from passado.combat.body.steeds import is_steed
from passado.combat.gm.setup import clean_name
from passado.combat.sequence.turns import leave_turns, next_turn, pass_seconds
from passado.duel.contest import fight_contest
from passado.duel.plans import DUELING, Pair, duel_of
from passado.duel.rating import contest_of
from passado.engine.command import Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.errors import Refused
from passado.model.effect import Effect, EffectType
from passado.model.events import FightEffectsChanged
from passado.model.figure import Figure
from passado.records import record
from passado.wording import clock, duration, listed


class Deadline(TypedDict):
    second: int


DEADLINE = EffectType("deadline", Deadline)
LONGEST_WAIT = 24 * 3600


@record
class ScheduledEvent:
    """Something that falls due at the end of a second."""

    second: int
    label: str
    pair: Pair | None = None
    deadline: Effect | None = None


def agenda(game: Game) -> list[ScheduledEvent]:
    """Returns the contests and deadlines, soonest first.

    A contest comes before a deadline that ties.
    """
    duel = duel_of(game.state)
    contests = [
        ScheduledEvent(
            contest_of(game, duel, pair).due,
            listed([game[key].name for key in pair.fighters]),
            pair=pair,
        )
        for pair in duel.pairs
    ]
    deadlines = [
        ScheduledEvent(max(DEADLINE.read(e)["second"], game.state.round), e.label, deadline=e)
        for e in game.state.effects
        if e.kind == DEADLINE.id
    ]
    return sorted(contests + deadlines, key=lambda appointment: appointment.second)


def sits_out(game: Game, figure: Figure) -> Iterator[str]:
    if duel_of(game.state).pairs_of(figure.id):
        yield "dueling"


def holds_clock(game: Game, _: None) -> Iterator[str]:
    """Yields reasons to stop the clock: a contest is due, or only duelists are left."""
    duel = duel_of(game.state)
    state = game.state
    able = (f for f in state.figures.values() if not (f.out or f.rider or is_steed(state, f)))
    outsiders = any(not duel.pairs_of(figure.id) for figure in able)
    if duel.pairs and not outsiders:
        yield "only duelists are left"
    if any(due.pair and due.second <= game.state.round for due in agenda(game)):
        yield "a contest is due"


def second_ends(game: Game, _: None) -> Procedure[None]:
    for due in agenda(game):
        if due.deadline in game.state.effects and due.deadline and due.second <= game.state.round:
            _forget(game, due.deadline)
            text = f"{clock(game.state.round)} · {due.label.rstrip('.')}."
            game.note(text, kind="turn", secret=True)
            yield from _announce(game, due)


def _announce(game: Game, due: ScheduledEvent) -> Procedure[None]:
    question = Choose(
        key="deadline",
        figure=next(iter(game.state.figures or game.state.removed)),
        title=due.label,
        detail=f"The deadline has come, at {clock(due.second)}. Add figures or change the map now.",
        options=(Option(id="on", label="Go on"),),
        default="on",
    )
    yield from game.choose(lambda: question)


def stop_dueling(game: Game, figure_id: str) -> None:
    if not duel_of(game.state).pairs_of(figure_id):
        DUELING.end(game, figure_id)


def _forget(game: Game, deadline: Effect) -> None:
    effects = list(game.state.effects)
    effects.remove(deadline)
    game.emit(FightEffectsChanged(effects=tuple(effects)))


class Advance(Command):
    """Skips to the next contest and fights it, unless a deadline comes first."""

    kind = "advance"
    fights: bool = True
    """False stops short of the contest, so that its choices can still be made."""

    def run(self, game: Game) -> Procedure[None]:
        coming = agenda(game) if game.state.phase == "fighting" else []
        if not coming:
            raise Refused("There is no contest or deadline to skip to.")
        due = coming[0]
        leave_turns(game)
        yield from pass_seconds(game, due.second)
        # A condition may have put one of the pair out meanwhile.
        if due.pair and self.fights and duel_of(game.state).find(*due.pair.fighters):
            yield from fight_contest(game, due.pair)
        yield from next_turn(game)


class SetDeadline(Command):
    """Has something interrupt the fight after some seconds."""

    kind = "deadline"
    anytime = True
    words: str
    seconds: int = Field(ge=1, le=LONGEST_WAIT)

    def run(self, game: Game) -> None:
        words, second = clean_name(self.words), game.state.round + self.seconds
        deadline = DEADLINE.make({"second": second}, label=words)
        game.emit(FightEffectsChanged(effects=(*game.state.effects, deadline)))
        text = f"In {duration(self.seconds)}: {words.rstrip('.')}."
        game.note(text, working=f"at {clock(second)}", kind="gm", secret=True)


class LiftDeadline(Command):
    kind = "lift-deadline"
    anytime = True
    words: str

    def run(self, game: Game) -> None:
        due = next((due for due in agenda(game) if due.deadline and due.label == self.words), None)
        if due is None or due.deadline is None:
            raise Refused("There is no such deadline.")
        _forget(game, due.deadline)
        game.note(f"The GM lifts a deadline: {self.words.rstrip('.')}.", kind="gm", secret=True)
