"""One run of a rehearsal: played for its result alone, or rebuilt with its whole log."""

import hashlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from passado.combat.sequence.turns import sides_standing
from passado.engine.history import History
from passado.fight import Fight
from passado.model.figure import Condition, Figure
from passado.model.state import State
from passado.rehearsal.memory import Memory, RunDice
from passado.rehearsal.play import RecordedTable, play_stretch
from passado.rehearsal.start_state import staged
from passado.tactics import Tactician

ROUND_LIMIT = 100
"""A run that is still going after so many rounds is undecided. A duel's contest counts as one."""
_MOST_STRETCHES = 12
"""For each figure in a round. It is a last guard against a turn that never ends."""


class Run(NamedTuple):
    number: int
    """From 1."""
    winner: str | None
    rounds: int
    """Seconds of game time, counting the round that the rehearsal began in."""
    dropped: tuple[str, ...]
    """The ids of those who are out of the fight at its end, the dead among them."""
    crippled: tuple[str, ...]
    killed: tuple[str, ...]


def run_seed(seed: int, number: int) -> int:
    return int.from_bytes(hashlib.shake_128(f"{seed}/{number}".encode()).digest(6))


def _maimed(figure: Figure) -> bool:
    return any(effect.ends is None for effect in figure.all(Condition.CRIPPLED))


def _dying(figure: Figure) -> bool:
    return figure.has(Condition.DEAD) or figure.has(Condition.MORTALLY_WOUNDED)


def ending(number: int, state: State, rounds: int) -> Run:
    sides, figures = sides_standing(state), state.figures.values()
    return Run(
        number,
        sides[0] if len(sides) == 1 else None,
        rounds,
        dropped=tuple(figure.id for figure in figures if figure.out),
        crippled=tuple(figure.id for figure in figures if _maimed(figure)),
        killed=tuple(figure.id for figure in figures if _dying(figure)),
    )


class _Clock:
    def __init__(self, state: State) -> None:
        self.seconds = self._rounds = int(state.phase == "fighting")
        self._allowed = _MOST_STRETCHES * len(state.figures)
        self._stretches = 0

    def tick(self, seconds: int) -> None:
        self.seconds += seconds
        self._rounds += bool(seconds)
        self._stretches = 0 if seconds else self._stretches + 1

    @property
    def run_out(self) -> bool:
        return self._rounds > ROUND_LIMIT or self._stretches > self._allowed

    @property
    def length(self) -> int:
        """Without the round that was one too many."""
        return max(1, self.seconds - (self._rounds > ROUND_LIMIT))


class Company:
    """Plays runs of one fight. The more it has played, the quicker it is."""

    def __init__(self, state: State, seed: int) -> None:
        self._state, self._seed = staged(state), seed
        self._memory = Memory(self._state)

    def play(self, number: int, stopped: Callable[[], bool] = lambda: False) -> Run | None:
        """None if it was stopped."""
        dice = RunDice(run_seed(self._seed, number), self._state.rolls)
        moment, clock = self._memory.opening(), _Clock(self._state)
        while not (moment.decided or clock.run_out):
            passage = self._memory.follow(moment, dice)
            moment = passage.to
            clock.tick(passage.seconds)
            if stopped():
                return None
        return ending(number, moment.state, clock.length)


def rebuild(state: State, seed: int, number: int) -> Fight:
    """A run as a fight in memory, at its end."""
    *_, fight = rebuilding(state, seed, number)
    return fight


def rebuilding(state: State, seed: int, number: int) -> Iterator[Fight]:
    """Gives the one fight after each stretch of it, so that a window can stay alive meanwhile."""
    title = f"{state.title} (rehearsal {number})"
    fight = Fight(History(staged(state).but(seed=run_seed(seed, number), title=title)))
    table, tactician, clock = RecordedTable(fight), Tactician(), _Clock(state)
    while len(sides_standing(fight.state)) > 1 and not clock.run_out:
        began = fight.state.round
        play_stretch(table, tactician)
        clock.tick(fight.state.round - began)
        yield fight
