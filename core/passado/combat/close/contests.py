"""Quick and Regular Contests between two fighters."""

from collections.abc import Callable
from fractions import Fraction

from passado.combat.blows import Contest, Strike
from passado.combat.conditions import best_of, dexterity, shock
from passado.combat.edition import EDITION
from passado.combat.exchange import deed_of
from passado.dice import THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Check, whole_margin
from passado.engine.rolls import Checked, Outcome
from passado.model.figure import Figure
from passado.model.target import Target

GRAPPLING_SKILLS = ("Judo", "Sumo Wrestling", "Sumo", "Wrestling")


def strength(game: Game, figure: Figure) -> Target:
    return Target(name="ST", base=EDITION.of(game).strength(figure))


def best(*targets: Target) -> Target:
    return max(targets, key=lambda target: target.value)


def leverage(game: Game, figure: Figure, *, acting: bool) -> Target:
    """Its best of ST, DX and a grappling skill. Shock never counts against one who resists."""
    agility = best_of(figure, dexterity(figure), *GRAPPLING_SKILLS)
    return best(strength(game, figure), agility.plus(shock(figure) * acting, "shock"))


def regular(mine: Target, theirs: Target) -> Contest:
    """Scores that are both very high or both very low are moved together, or it would never end."""
    lower = min(mine.value, theirs.value)
    shift = 10 - lower if lower >= 14 or max(mine.value, theirs.value) <= 6 else 0
    why = f"as both are {'high' if shift < 0 else 'low'}"
    return Contest(mine.plus(shift, why), theirs.plus(shift, why), regular=True)


def _victory(contest: Contest, mine: Outcome, theirs: Outcome) -> int:
    return mine.success - theirs.success if contest.regular else mine.margin - theirs.margin


def chances(contest: Contest) -> tuple[Fraction, Fraction, Fraction]:
    """Of winning, of a tie, and of losing."""

    def outcomes(target: Target) -> list[tuple[Outcome, Fraction]]:
        check = Check(key="", figure="", title="", target=target)
        return [(check.outcome(total), chance) for total, chance in THREE_DICE.chances().items()]

    wins = ties = Fraction()
    answers = outcomes(contest.theirs)
    for mine, chance in outcomes(contest.mine):
        wins += chance * sum(share for o, share in answers if _victory(contest, mine, o) > 0)
        ties += chance * sum(share for o, share in answers if _victory(contest, mine, o) == 0)
    return wins, ties, 1 - wins - ties


def hold_contest(
    game: Game, strike: Strike, scores: Callable[[], Contest], deed: str, *, leading: bool = False
) -> Procedure[tuple[int, Checked]]:
    """Gives the attacker's margin of victory, and the attacker's roll."""
    attacker, defender = strike.attacker, strike.defender
    reads = (lambda margin: None) if scores().regular else whole_margin
    mine = yield from game.check(
        lambda: Check(
            key="wrestle",
            figure=attacker,
            title=deed,
            target=scores().mine,
            leading=leading,
            reads=reads,
        )
    )
    game.note(f"{deed}.", attacker, mine)
    theirs = yield from game.check(
        lambda: Check(
            key="resist",
            figure=defender,
            title=f"{game[defender].name} resists",
            target=scores().theirs,
            reads=reads,
        )
    )
    margin = _victory(scores(), mine, theirs)
    by = "" if scores().regular else f" by {abs(margin)}"
    result = f"{'loses' if margin > 0 else 'wins'}{by}" if margin else "neither gives way"
    game.note(f"{game[defender].name} resists, and {result}.", defender, theirs)
    return margin, mine


def wrestle(game: Game, strike: Strike) -> Procedure[int]:
    """Rolls the contest of a technique that is made in place of an attack."""
    assert strike.technique
    scores = strike.technique.contest
    assert scores
    deed = deed_of(game, strike)
    margin, _ = yield from hold_contest(
        game, strike, lambda: scores(game, strike), deed, leading=True
    )
    return margin
