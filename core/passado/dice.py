"""Dice expressions such as `2d+1`, and the odds of their totals."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Self

from passado.errors import Refused
from passado.records import record

MOST_DICE = 200

_EXPRESSION = re.compile(
    r"(?:(?P<count>\d{1,4})d6?(?P<adds>[+-]\d{1,4})?|(?P<flat>\d{1,5}))(?:[x*](?P<times>\d{1,4}))?"
)
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "×": "x"})


@record
class Dice:
    """Six-sided dice, plus adds, times a multiplier. No dice at all is a flat number."""

    count: int
    adds: int = 0
    times: int = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _EXPRESSION.fullmatch("".join(text.lower().translate(_TYPOGRAPHY).split()))
        if not match:
            raise Refused(f"{text[:40]!r} is not a dice roll; write it like 2d+1")
        count = int(match["count"] or 0)
        if count > MOST_DICE:
            raise Refused(f"{count} dice are too many; the limit is {MOST_DICE}")
        return cls(count, int(match["adds"] or match["flat"] or 0), int(match["times"] or 1) or 1)

    def __str__(self) -> str:
        rolled = f"{self.count}d{self.adds:+}".removesuffix("+0") if self.count else str(self.adds)
        return rolled if self.times == 1 else f"{rolled}x{self.times}"

    def plus(self, adds: int) -> Self:
        return type(self)(self.count, self.adds + adds, self.times)

    def shifted(self, was: "Dice", now: "Dice") -> Self:
        """Returns these dice changed as `was` changes to `now`, unless that would leave no die."""
        count = self.count + now.count - was.count
        if not self.count or count < 1:
            return self
        return replace(self, count=count, adds=self.adds + now.adds - was.adds)

    def total(self, pips: int) -> int:
        return (pips + self.adds) * self.times

    @property
    def lowest(self) -> int:
        return self.total(self.count)

    @property
    def highest(self) -> int:
        return self.total(6 * self.count)

    def can_roll(self, total: int) -> bool:
        return self.lowest <= total <= self.highest and total % self.times == 0

    def ways(self) -> dict[int, int]:
        """Returns each total, lowest first, with the number of ways that the dice give it."""
        return {self.total(pips): ways for pips, ways in _ways(self.count)}

    def chances(self) -> dict[int, Fraction]:
        """Returns each total, lowest first, with its exact chance."""
        rolls = 6**self.count
        return {total: Fraction(ways, rolls) for total, ways in self.ways().items()}


@cache
def _ways(count: int) -> list[tuple[int, int]]:
    ways = Counter({0: 1})
    for _ in range(count):
        before, ways = ways, Counter()
        for pips, reached in before.items():
            for face in range(1, 7):
                ways[pips + face] += reached
    return sorted(ways.items())


ONE_DIE = Dice(1)
THREE_DICE = Dice(3)
