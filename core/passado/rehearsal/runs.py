"""One run of a rehearsal: played for its result alone, or rebuilt with its whole log."""

import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from passado.combat.sequence.fleeing import side_that_escaped
from passado.combat.sequence.turns import sides_standing
from passado.conditions.crippled import CRIPPLED
from passado.engine.history import History
from passado.fight import Fight
from passado.model.figure import Figure, Out
from passado.model.state import State
from passado.rehearsal.play import Logged, Playthrough, Unlogged, play_suggestion
from passado.rehearsal.start_state import unattended
from passado.tactics import SuggestionCache

ROUND_LIMIT = 100
"""A run that is still going after so many rounds is undecided. A duel's contest counts as one."""
_MOST_SUGGESTIONS = 12
"""The most suggestions for each figure in a round, as a guard against a turn that never ends."""


class Run(NamedTuple):
    number: int
    """Its number, from 1."""
    winner: str | None
    """The side that escaped as it aimed to, or else the only one left standing."""
    rounds: int
    """Seconds of game time, counting the round that the rehearsal began in."""
    dropped: tuple[str, ...]
    """The ids of those who are down or have surrendered at its end, the dead among them."""
    crippled: tuple[str, ...]
    killed: tuple[str, ...]
    escaped: tuple[str, ...] = ()


def run_seed(seed: int, number: int) -> int:
    return int.from_bytes(hashlib.shake_128(f"{seed}/{number}".encode()).digest(6))


def _maimed(figure: Figure) -> bool:
    return any(effect.ends is None for effect in figure.all(CRIPPLED))


def _dying(figure: Figure) -> bool:
    return figure.has(Out.DEAD) or figure.has(Out.MORTALLY_WOUNDED)


def ending(number: int, state: State, rounds: int) -> Run:
    sides, figures = sides_standing(state), state.figures.values()
    return Run(
        number,
        side_that_escaped(state) or (sides[0] if len(sides) == 1 else None),
        rounds,
        dropped=tuple(figure.id for figure in figures if figure.out and not figure.fled),
        crippled=tuple(figure.id for figure in figures if _maimed(figure)),
        killed=tuple(figure.id for figure in figures if _dying(figure)),
        escaped=tuple(figure.id for figure in figures if figure.fled),
    )


class _Clock:
    def __init__(self, state: State) -> None:
        self.seconds = self._rounds = 1 if state.phase == "fighting" else 0
        self._allowed = _MOST_SUGGESTIONS * len(state.figures)
        self._suggestions = 0

    def tick(self, seconds: int) -> None:
        self.seconds += seconds
        if seconds:
            self._rounds += 1
        self._suggestions = 0 if seconds else self._suggestions + 1

    @property
    def run_out(self) -> bool:
        return self._rounds > ROUND_LIMIT or self._suggestions > self._allowed

    @property
    def length(self) -> int:
        """Returns the run's seconds, without the round that passed the limit."""
        return max(1, self.seconds - 1 if self._rounds > ROUND_LIMIT else self.seconds)


def _decisions(play: Playthrough, suggestions: SuggestionCache) -> Iterator[_Clock]:
    """Plays a run to its end, and yields its clock at the start and after each suggestion."""
    clock = _Clock(play.game.state)
    yield clock
    while len(sides_standing(play.game.state)) > 1 and not clock.run_out:
        began = play.game.state.round
        play_suggestion(play, suggestions)
        clock.tick(play.game.state.round - began)
        yield clock


class Simulator:
    """Plays runs of one fight, which share the suggestions that they have worked out."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = unattended(state), seed
        self._suggestions = SuggestionCache()

    def play(self, number: int, stopped: Callable[[], bool] = lambda: False) -> Run | None:
        """Returns how a run ends, or None if it was stopped."""
        play, seconds = Unlogged(self._state.but(seed=run_seed(self._seed, number))), 0
        for clock in _decisions(play, self._suggestions):
            if stopped():
                return None
            seconds = clock.length
        return ending(number, play.game.state, seconds)


def rebuild(state: State, seed: int, number: int) -> Fight:
    """Returns a run as a fight in memory, at its end."""
    *_, fight = rebuilding(state, seed, number)
    return fight


def rebuilding(state: State, seed: int, number: int) -> Iterator[Fight]:
    """Yields the one fight after each suggestion, so that a window can stay alive meanwhile."""
    title = f"{state.title} (rehearsal {number})"
    fight = Fight(History(unattended(state).but(seed=run_seed(seed, number), title=title)))
    for _ in _decisions(Logged(fight), SuggestionCache()):
        yield fight
