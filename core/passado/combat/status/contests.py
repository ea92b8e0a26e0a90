"""Quick and Regular Contests: who has won, by how much, and what the chances were."""

from fractions import Fraction

from passado.combat.base.attack_types import Contest
from passado.dice import THREE_DICE
from passado.engine.questions import Check
from passado.engine.rolls import Outcome
from passado.model.target import Target


def regular(mine: Target, theirs: Target) -> Contest:
    """Returns a Regular Contest. Two very high or very low scores are moved, so that it ends."""
    lower = min(mine.value, theirs.value)
    shift = 10 - lower if lower >= 14 or max(mine.value, theirs.value) <= 6 else 0
    why = f"as both are {'high' if shift < 0 else 'low'}"
    return Contest(mine.plus(shift, why), theirs.plus(shift, why), regular=True)


def margin_of_victory(contest: Contest, mine: Outcome, theirs: Outcome) -> int:
    """Returns the first roller's margin of victory: negative for a loss, and 0 for a tie."""
    if not contest.regular:
        return mine.margin - theirs.margin
    if mine.success == theirs.success:
        return 0
    return 1 if mine.success else -1


def outcome_for(name: str, contest: Contest, margin: int, *, by_how_much: bool = True) -> str:
    """Returns the sentence that tells a contest's result, given one fighter's margin."""
    if not margin:
        return "Neither has won yet." if contest.regular else "The contest is a tie."
    by = f", by {abs(margin)}" if by_how_much and not contest.regular else ""
    return f"{name} {'wins' if margin > 0 else 'loses'} the contest{by}."


def chances(contest: Contest) -> tuple[Fraction, Fraction, Fraction]:
    """Returns the first roller's chances of winning, of a tie, and of losing."""

    def outcomes(target: Target) -> list[tuple[Outcome, Fraction]]:
        check = Check(key="", figure="", title="", target=target)
        return [(check.outcome(total), chance) for total, chance in THREE_DICE.chances().items()]

    wins = ties = Fraction()
    answers = outcomes(contest.theirs)
    for mine, chance in outcomes(contest.mine):
        wins += chance * sum(
            share for o, share in answers if margin_of_victory(contest, mine, o) > 0
        )
        ties += chance * sum(
            share for o, share in answers if margin_of_victory(contest, mine, o) == 0
        )
    return wins, ties, 1 - wins - ties
