"""Exact odds of a blow, up to the HP that it takes."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from passado.analysis.hits import hit_injuries
from passado.analysis.odds import attack_results
from passado.combat.attacks.resolve_ranged import hits_past_defense
from passado.combat.base.attack_types import AttackResult, Location, Strike
from passado.engine.game import Game
from passado.records import record

_Kind = tuple[Location | None, bool, bool, int, int]
"""What groups hits that wound alike: location, critical, strayed, the DR of cover, and margin."""


@record
class InjuryOdds:
    lands: Fraction
    injuries: dict[int, Fraction]
    """The chance of each loss of HP. A blow that does not land takes 0."""
    further: Fraction
    """The mean loss to a burst's hits after the first, each counted as if it were alone."""

    @property
    def expected(self) -> Fraction:
        return _mean(self.injuries.items()) + self.further


def _mean(injuries: Iterable[tuple[int, Fraction]]) -> Fraction:
    return sum((injury * chance for injury, chance in injuries), Fraction())


def injury_odds(game: Game, strike: Strike) -> InjuryOdds:
    """Returns an attack's chance to land and its injuries, without any fall or collision."""
    alike: dict[_Kind, tuple[AttackResult, Fraction]] = {}
    later_hits: dict[_Kind, Fraction] = defaultdict(Fraction)
    for outcome, chance in attack_results(game, strike):
        if outcome.result == "hit" and outcome.strike.defender == strike.defender:
            landed = outcome.strike
            key = landed.location, outcome.critical, landed.strayed, landed.cover_dr, landed.margin
            alike[key] = outcome, chance + alike.get(key, (outcome, 0))[1]
            later_hits[key] += chance * (hits_past_defense(outcome) - 1)
    lands = sum((chance for _, chance in alike.values()), Fraction())
    injuries: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - lands})
    for outcome, chance in alike.values():
        for injury, share in hit_injuries(game, outcome):
            injuries[injury] += chance * share
    further = sum(
        (
            hits * _mean(hit_injuries(game, AttackResult(alike[key][0].strike, "hit")))
            for key, hits in later_hits.items()
            if hits
        ),
        Fraction(),
    )
    return InjuryOdds(lands, dict(sorted(injuries.items())), further)
