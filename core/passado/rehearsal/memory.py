"""Stretches that have been played, so that a moment which comes again is only rolled for.

The real rules play each stretch the first time. What they made of the dice is kept as a tree,
which forks at each roll on what the rule can tell apart, just as the exact odds do.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from passado import catalog
from passado.combat.sequence.turns import sides_standing
from passado.dice import Dice
from passado.editions.third.damage import WOUNDED
from passado.engine.game import Game
from passado.engine.questions import Check, Choice, Roll
from passado.engine.rolls import seeded_faces
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.state import State
from passado.rehearsal.play import BareTable, RehearsedGame, play_stretch
from passado.tactics import Tactician
from passado.tactics.knowledge import FEW, apparent_hp, likeness, surroundings

_MOST_STRETCHES = 25_000


class RunDice:
    """Falls as a fight with the same seed would roll."""

    def __init__(self, seed: int, rolls: dict[str, int]) -> None:
        self.seed, self.rolls = seed, dict(rolls)

    def roll(self, key: str, dice: Dice) -> int:
        count = self.rolls[key] = self.rolls.get(key, 0) + 1
        return dice.total(sum(seeded_faces(self.seed, f"{key}#{count}", 0, dice.count)))


_Wounds = tuple[tuple[int, str], ...]
"""Each figure's HP, and where it has lost them."""


@dataclass(slots=True)
class _Fork:
    key: str
    dice: Dice
    meanings: dict[int, Hashable]
    """By total."""
    choices: tuple[Choice, ...]
    """Those made since the roll before."""
    onward: "_Tree" = field(default_factory=dict)


_Tree = dict[Hashable, "_Fork | Passage"]
"""The root has one entry, under None."""


class _Situation:
    """Moments that differ only in wounds which, until blood is drawn again, change nothing."""

    __slots__ = ("bloodless", "moments")

    def __init__(self) -> None:
        self.bloodless: _Tree = {}
        self.moments: dict[_Wounds, Moment] = {}


class Moment:
    """Stands for every state that differs from this one only in the time."""

    __slots__ = ("decided", "onward", "situation", "state", "wounds")

    def __init__(self, state: State, situation: _Situation, wounds: _Wounds) -> None:
        self.state, self.situation, self.wounds = state, situation, wounds
        self.decided = len(sides_standing(state)) < 2
        self.onward: _Tree = {}

    def wounded_as(self, other: "Moment") -> "Moment":
        known = self.situation.moments
        if other.wounds not in known:
            figures = {
                key: figure.but(
                    hp=other.state[key].hp,
                    effects=(*_unscarred(figure), *other.state[key].all(WOUNDED)),
                )
                for key, figure in self.state.figures.items()
            }
            state = self.state.but(figures=figures)
            known[other.wounds] = Moment(state, self.situation, other.wounds)
        return known[other.wounds]


@dataclass(frozen=True, slots=True)
class Passage:
    to: Moment
    seconds: int


def _unscarred(figure: Figure) -> tuple[Effect, ...]:
    return tuple([effect for effect in figure.effects if effect.kind != WOUNDED])


def _telling_hp(game: Game, figure: Figure) -> int:
    """All that the rules read from HP between wounds: its wear, and the multiples below zero."""
    return apparent_hp(game, figure) or -(-figure.hp // figure.sheet.hp)


def _wounds(state: State) -> _Wounds:
    figures = state.figures.values()
    return tuple([(f.hp, "".join([repr(e.data) for e in f.all(WOUNDED)])) for f in figures])


class _Way:
    """The dice and choices of one stretch, so far as they are known before it is played."""

    def __init__(self, dice: RunDice) -> None:
        self._dice = dice
        self._totals: list[int] = []
        self.choices: list[Choice] = []

    def total(self, place: int, key: str, dice: Dice) -> int:
        if place == len(self._totals):
            self._totals.append(self._dice.roll(key, dice))
        return self._totals[place]

    def down(self, tree: _Tree) -> Passage | None:
        step, place, choices = tree.get(None), 0, list[Choice]()
        while isinstance(step, _Fork):
            choices += step.choices
            step = step.onward.get(step.meanings[self.total(place, step.key, step.dice)])
            place += 1
        self.choices = max(self.choices, choices, key=len)
        return step


def _plant(tree: _Tree, way: list[tuple[_Fork, int]], end: Passage | None) -> None:
    meaning: Hashable = None
    for met, total in way:
        fork = tree.get(meaning)
        if not isinstance(fork, _Fork):
            fork = tree[meaning] = _Fork(met.key, met.dice, met.meanings, met.choices)
        tree, meaning = fork.onward, fork.meanings[total]
    if end:
        tree[meaning] = end


class Memory:
    """For one staged fight."""

    def __init__(self, state: State) -> None:
        self._tactician = Tactician()
        self._worthwhile = len(state.figures) <= FEW
        self._situations: dict[Hashable, _Situation] = {}
        self._learned = 0
        self._state = state

    def opening(self) -> Moment:
        if self._learned > _MOST_STRETCHES:
            self._situations, self._learned = {}, 0
        return self._moment(catalog.game_of(self._state))

    def follow(self, moment: Moment, dice: RunDice) -> Passage:
        """Plays one stretch."""
        way = _Way(dice)
        if passage := way.down(moment.situation.bloodless):
            return Passage(passage.to.wounded_as(moment), passage.seconds)
        return way.down(moment.onward) or self._learn(moment, way)

    def _learn(self, moment: Moment, way: _Way) -> Passage:
        met: list[tuple[_Fork, int]] = []
        dry = chosen = 0
        alike, maimed = self._worthwhile, any(limbs for _, limbs in moment.wounds)

        def roll(question: Check | Roll) -> int:
            nonlocal alike, dry, chosen
            total = way.total(len(met), question.key, question.dice)
            meanings = question.meanings() if self._worthwhile else {}
            choices, chosen = tuple(game.chosen[chosen:]), len(game.chosen)
            met.append((_Fork(question.key, question.dice, meanings, choices), total))
            alike = alike and _wounds(game.state) == moment.wounds
            dry += alike
            # Damage that a ruined limb no longer feels would hurt a sound one.
            alike = alike and not (maimed and isinstance(question, Roll))
            return total

        game = RehearsedGame(moment.state, way.choices)
        play_stretch(BareTable(game, roll), self._tactician)
        passage = Passage(self._moment(game), game.state.round - moment.state.round)
        if self._worthwhile:
            self._learned += 1
            harmless = alike and passage.to.wounds == moment.wounds
            _plant(moment.situation.bloodless, met[:dry], passage if harmless else None)
            if not harmless:
                _plant(moment.onward, met, passage)
        return passage

    def _moment(self, game: Game) -> Moment:
        state = game.state
        if not self._worthwhile:
            return Moment(state, _Situation(), ())
        wounds = _wounds(state)
        figures = (
            f.but(hp=_telling_hp(game, f), effects=_unscarred(f)) for f in state.figures.values()
        )
        # Duels go by the clock, and weigh every wound.
        clocked = state.effects and (state.round, repr(state.effects), wounds)
        likenesses = tuple([likeness(state, figure) for figure in figures])
        key = likenesses, surroundings(state), state.phase, state.gone, clocked
        situation = self._situations.get(key) or self._situations.setdefault(key, _Situation())
        if wounds not in situation.moments:
            situation.moments[wounds] = Moment(state, situation, wounds)
        return situation.moments[wounds]
