"""Exact odds, from running the real rules once for every way that the dice can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar, cast

from passado.combat.attacks.feint import contest
from passado.combat.attacks.resolve_ranged import roll_attack
from passado.combat.base.attack_types import AttackResult, Strike
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, Choice, Choose, Question, Roll
from passado.engine.rolls import Throw
from passado.records import record

T = TypeVar("T")
Q = TypeVar("Q", bound=Question)

Policy = Callable[[Choose], str]


def preselected(question: Choose) -> str:
    return question.default


class _Rerun(Game):
    """A copy of a game that repeats an earlier run's first rolls, and so reuses its questions."""

    def __init__(self, game: Game, known: Sequence[Question]) -> None:
        super().__init__(game.state, game._rulebook, quiet=game.quiet, parent=game)
        self.asked: list[Question] = []
        self._known = known

    def _ask(self, build: Callable[[], Q]) -> Procedure[tuple[Q, Any]]:
        def recall() -> Q:
            place = len(self.asked)
            self.asked.append(self._known[place] if place < len(self._known) else build())
            return cast(Q, self.asked[place])

        return super()._ask(recall)


class _Branch(NamedTuple):
    totals: tuple[int, ...] = ()
    chance: Fraction = Fraction(1)
    questions: tuple[Question, ...] = ()
    """The questions that were asked up to the last of those totals."""


def branches(
    game: Game, start: Callable[[Game], Procedure[T]], policy: Policy = preselected
) -> Iterator[tuple[T, Fraction]]:
    """Yields each way that a procedure can end, with its chance. The game is left as it is."""
    unexplored = [_Branch()]
    while unexplored:
        totals, chance, questions = unexplored.pop()
        trial = _Rerun(game, questions)
        procedure, rolled = start(trial), 0
        reply: Choice | Throw | None = None
        try:
            while True:
                question = procedure.send(reply)
                if isinstance(question, Choose):
                    reply = Choice(option=policy(question))
                    continue
                if rolled == len(totals):
                    # This run takes the first outcome, and the others wait their turn.
                    (total, share), *others = _outcomes(question)
                    asked = tuple(trial.asked)
                    unexplored += [
                        _Branch((*totals, other), chance * part, asked) for other, part in others
                    ]
                    totals, chance = (*totals, total), chance * share
                reply, rolled = Throw(total=totals[rolled]), rolled + 1
        except StopIteration as stop:
            yield stop.value, chance


def _outcomes(question: Check | Roll) -> list[tuple[int, Fraction]]:
    """Returns one total for each result that the rule can tell apart, with that result's chance."""
    totals: dict[Hashable, int] = {}
    ways: Counter[Hashable] = Counter()
    for total, count in question.dice.ways().items():
        meaning = question.meaning(total)
        totals.setdefault(meaning, total)
        ways[meaning] += count
    return [(totals[meaning], Fraction(count, ways.total())) for meaning, count in ways.items()]


@record
class Odds:
    lands: Fraction
    defended: Fraction
    misses: Fraction


def attack_results(
    game: Game, strike: Strike, policy: Policy = preselected
) -> Iterator[tuple[AttackResult, Fraction]]:
    """Yields each result that an attack can have, with its chance."""
    return branches(game.scratch(quiet=True), lambda trial: roll_attack(trial, strike), policy)


def attack_odds(game: Game, strike: Strike, policy: Policy = preselected) -> Odds:
    shares: dict[str, Fraction] = defaultdict(Fraction)
    for outcome, chance in attack_results(game, strike, policy):
        shares[outcome.result] += chance
    return Odds(shares["hit"], shares["defended"], shares["missed"])


def feint_odds(game: Game, strike: Strike) -> Odds:
    """Returns the odds of a feint, which lands if it lowers the foe's defenses at all."""
    ways = branches(game, lambda trial: contest(trial, strike))
    lands = sum((chance for penalty, chance in ways if penalty), Fraction())
    return Odds(lands, 1 - lands, Fraction())
