"""The exact odds of a cinematic duel's contest."""

from fractions import Fraction
from functools import cache

from passado import catalog
from passado.analysis.bench import bench
from passado.analysis.odds import branches
from passado.combat.gm.setup import AddFigure
from passado.duel.contest import roll_off
from passado.duel.plans import Duel, Pair, Style
from passado.duel.rating import DuelContest, contest_of
from passado.geometry import Hex
from passado.model.sheet import Sheet
from passado.model.state import Rules
from passado.model.target import Target
from passado.records import record


@record
class DuelOdds:
    """The first fighter's chances in a contest, before any stunt."""

    wins: Fraction
    ties: Fraction
    loses: Fraction


def contest_odds(contest: DuelContest) -> DuelOdds:
    return _odds(contest.rolls[0].value - contest.rolls[1].value)


@cache
def _odds(lead: int) -> DuelOdds:
    """Returns the odds for a difference between the two targets, which is all that matters."""
    game = bench(catalog.plain_rules(4), AddFigure(sheet=Sheet(name="Either"), hex=Hex(0, 0)))
    sides = [(game.state.order[0], Target(name="Contest", base=10 + more)) for more in (lead, 0)]
    wins = ties = Fraction()
    for (first, second), chance in branches(game, lambda trial: roll_off(trial, lambda: sides)):
        if first.margin > second.margin:
            wins += chance
        elif first.margin == second.margin:
            ties += chance
    return DuelOdds(wins, ties, 1 - wins - ties)


def plain_contest(first: Sheet, second: Sheet, rules: Rules) -> DuelContest:
    """Returns the contest of two unhurt fighters, each with its best attack and defense."""
    game = bench(
        rules,
        AddFigure(sheet=first, hex=Hex(0, 0), side="Blue"),
        AddFigure(sheet=second, hex=Hex(0, -1), side="Red"),
    )
    pair = Pair(styles=dict.fromkeys(game.state.figures, Style()), since=0)
    return contest_of(game, Duel(pairs=(pair,)), pair)
