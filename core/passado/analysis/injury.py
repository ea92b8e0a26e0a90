"""Exact odds of a blow, up to the HP that it takes."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from passado.analysis.odds import verdicts
from passado.combat.blows import Location, Strike, Verdict
from passado.combat.edition import EDITION
from passado.engine.game import Game


@dataclass(frozen=True)
class Prospect:
    lands: Fraction
    injuries: dict[int, Fraction]
    """The chance of each loss of HP. A blow that does not land takes 0."""

    @property
    def expected(self) -> Fraction:
        return sum((injury * chance for injury, chance in self.injuries.items()), Fraction())


def prospect(game: Game, strike: Strike) -> Prospect:
    """Of a burst, it counts one hit. A fall or a collision that follows is not counted."""
    alike: dict[tuple[Location | None, bool, bool, int], tuple[Verdict, Fraction]] = {}
    for verdict, chance in verdicts(game, strike):
        if verdict.result == "hit" and verdict.strike.defender == strike.defender:
            landed = verdict.strike
            key = landed.location, verdict.critical, landed.strayed, landed.cover_dr
            alike[key] = verdict, chance + alike.get(key, (verdict, 0))[1]
    lands = sum((chance for _, chance in alike.values()), Fraction())
    injuries: dict[int, Fraction] = defaultdict(Fraction, {0: 1 - lands})
    for verdict, chance in alike.values():
        for injury, share in EDITION.of(game).injuries(game, verdict):
            injuries[injury] += chance * share
    return Prospect(lands, dict(sorted(injuries.items())))
