"""Stretches that have been played, so that a moment which comes again is only rolled for.

The real rules play each stretch the first time. What they made of the dice is kept as a tree,
which forks at each roll on what the rule can tell apart, just as the exact odds do.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from passado.combat.turns import sides_standing
from passado.dice import Dice
from passado.engine.questions import Check, Roll
from passado.engine.rolls import seeded_faces
from passado.model.state import State
from passado.rehearsal.stretches import BareTable, play_stretch
from passado.tactics import Tactician
from passado.tactics.knowledge import FEW, likeness, surroundings

_MOST_MOMENTS = 25_000


class RunDice:
    """Falls as a fight with the same seed would roll."""

    def __init__(self, seed: int, rolls: dict[str, int]) -> None:
        self.seed, self.rolls = seed, dict(rolls)

    def roll(self, key: str, dice: Dice) -> int:
        count = self.rolls[key] = self.rolls.get(key, 0) + 1
        return dice.total(sum(seeded_faces(self.seed, f"{key}#{count}", 0, dice.count)))


@dataclass(slots=True)
class _Fork:
    key: str
    dice: Dice
    meanings: dict[int, Hashable]
    """By total."""
    onward: dict[Hashable, "_Fork | Passage"] = field(default_factory=dict)


class Moment:
    """Stands for every state that differs from this one only in the time."""

    __slots__ = ("decided", "onward", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.decided = len(sides_standing(state)) < 2
        self.onward: dict[Hashable, _Fork | Passage] = {}
        """Its one entry is under None."""


@dataclass(frozen=True, slots=True)
class Passage:
    to: Moment
    seconds: int


class Memory:
    """For one staged fight."""

    def __init__(self, state: State) -> None:
        self._tactician = Tactician()
        self._worthwhile = len(state.figures) <= FEW
        self._moments: dict[Hashable, Moment] = {}
        self._state = state

    def opening(self) -> Moment:
        if len(self._moments) > _MOST_MOMENTS:
            self._moments.clear()
        return self._moment(self._state)

    def follow(self, moment: Moment, dice: RunDice) -> Passage:
        """Plays one stretch."""
        totals: list[int] = []
        step = moment.onward.get(None)
        while isinstance(step, _Fork):
            totals.append(total := dice.roll(step.key, step.dice))
            step = step.onward.get(step.meanings[total])
        return step or self._learn(moment, dice, totals)

    def _learn(self, moment: Moment, dice: RunDice, rolled: list[int]) -> Passage:
        again = iter(rolled)
        branches = moment.onward
        meaning: Hashable = None

        def roll(question: Check | Roll) -> int:
            nonlocal branches, meaning
            total = next(again, None)
            total = dice.roll(question.key, question.dice) if total is None else total
            if self._worthwhile:
                fork = branches.get(meaning)
                if not isinstance(fork, _Fork):
                    fork = _Fork(question.key, question.dice, question.meanings())
                    branches[meaning] = fork
                branches, meaning = fork.onward, fork.meanings[total]
            return total

        table = BareTable(moment.state, roll)
        play_stretch(table, self._tactician)
        state = table.game.state
        passage = Passage(self._moment(state), state.round - moment.state.round)
        if self._worthwhile:
            branches[meaning] = passage
        return passage

    def _moment(self, state: State) -> Moment:
        if not self._worthwhile:
            return Moment(state)
        figures = tuple([likeness(state, f) for f in state.figures.values()])
        # Duels and deadlines go by the clock.
        clocked = state.effects and (state.round, repr(state.effects))
        key = figures, surroundings(state), state.phase, state.gone, clocked
        if key not in self._moments:
            self._moments[key] = Moment(state)
        return self._moments[key]
