"""What the runs of a rehearsal come to."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence

from passado.combat.sequence.fleeing import aims_to_escape
from passado.combat.sequence.turns import sides_standing
from passado.duel.plans import duel_of
from passado.model.figure import Figure
from passado.model.state import State
from passado.records import record
from passado.rehearsal.runs import ROUND_LIMIT, Run
from passado.wording import counted, listed, number, percent

ASSUMPTION = (
    "This assumes that everyone, the heroes too, follows the suggested tactics, and flees only as "
    "its morale says. "
    f"Players will do better, or worse. A run is undecided after {ROUND_LIMIT} rounds or duel "
    "contests."
)
_FEWEST_FOR_A_MEAN = 10
_Z = statistics.NormalDist().inv_cdf(0.975)


@record
class Share:
    count: int
    runs: int

    @property
    def chance(self) -> float:
        return self.count / self.runs

    @property
    def interval(self) -> tuple[float, float]:
        """Returns Wilson's 95% interval for the chance."""
        spread = _Z**2 / self.runs
        middle = (self.chance + spread / 2) / (1 + spread)
        half = math.sqrt(spread * (self.chance * (1 - self.chance) + spread / 4)) / (1 + spread)
        low = middle - half if self.count else 0.0
        return low, middle + half if self.count < self.runs else 1.0

    @property
    def span(self) -> str:
        return " to ".join(map(percent, self.interval))


@record
class Fate:
    figure: Figure
    dropped: Share
    crippled: Share
    killed: Share
    escaped: Share

    @property
    def shares(self) -> tuple[Share, Share, Share, Share]:
        return self.dropped, self.crippled, self.killed, self.escaped


@record
class RehearsalReport:
    state: State
    seed: int
    runs: Sequence[Run]
    """The runs in order. There is at least one."""

    def _share(self, count: int) -> Share:
        return Share(count, len(self.runs))

    @property
    def wins(self) -> dict[str, Share]:
        won = Counter(run.winner for run in self.runs)
        return {side: self._share(won[side]) for side in sorted(sides_standing(self.state))}

    def win_in_words(self, side: str) -> str:
        return f"{side} {'gets away' if aims_to_escape(self.state, side) else 'wins'}"

    @property
    def undecided(self) -> Share:
        """Returns the share of runs that stopped at the limit, or left nobody standing."""
        return self._share(sum(run.winner is None for run in self.runs))

    @property
    def unit(self) -> str:
        """Returns the unit of its lengths: "round", or "second" for a duel, which has no rounds."""
        return "second" if duel_of(self.state).pairs else "round"

    @property
    def lengths(self) -> list[int]:
        """Returns the length of each run, shortest first."""
        return sorted(run.rounds for run in self.runs)

    @property
    def median(self) -> float:
        return statistics.median(self.lengths)

    @property
    def mean(self) -> float:
        return statistics.fmean(self.lengths)

    @property
    def mean_margin(self) -> float:
        """Returns half the width of the mean's 95% interval."""
        return _Z * statistics.pstdev(self.lengths) / math.sqrt(len(self.runs))

    @property
    def length_in_words(self) -> str:
        shortest, longest = self.lengths[0], self.lengths[-1]
        usual = counted(self.median, self.unit)
        if shortest == longest:
            return f"{'Every' if self.runs[1:] else 'The'} run lasts {usual}."
        return (
            f"It lasts {usual} as a rule: {self.mean:.1f} on average, "
            f"and from {number(shortest)} to {number(longest)}."
        )

    @property
    def length_in_brief(self) -> str:
        if self.lengths[0] == self.lengths[-1]:
            return f"{self.lengths[0]} in {'every' if self.runs[1:] else 'the one'} run"
        return f"median {self.median:g}, mean {self.mean:.1f} ± {self.mean_margin:.1f}"

    @property
    def fate_headings(self) -> tuple[str, ...]:
        """Returns the headings of `Fate.shares`, without the last if nobody ever got away."""
        escapes = ("Got away",) if any(run.escaped for run in self.runs) else ()
        return "Dropped", "Crippled", "Killed", *escapes

    @property
    def fates(self) -> list[Fate]:
        """Returns the fate of each figure that was in the fight when it began, sorted by side."""
        counts = [
            Counter(key for run in self.runs for key in getattr(run, what))
            for what in ("dropped", "crippled", "killed", "escaped")
        ]
        figures = sorted(
            (f for f in self.state.figures.values() if not f.out), key=lambda f: f.side
        )
        return [Fate(f, *(self._share(count[f.id]) for count in counts)) for f in figures]


def _shift(before: Share, after: Share) -> tuple[float, bool]:
    """Returns the change in a chance, and whether Newcombe's 95% interval for it leaves out 0."""
    lower, higher = sorted((before, after), key=lambda share: share.chance)
    doubt = math.hypot(lower.interval[1] - lower.chance, higher.chance - higher.interval[0])
    return after.chance - before.chance, higher.chance - lower.chance > doubt


def difference(off: RehearsalReport, on: RehearsalReport) -> str:
    """Returns a sentence on what a rule changes, as far as the runs can tell it from luck."""

    def runs_with(report: RehearsalReport, what: str) -> Share:
        return Share(sum(bool(getattr(run, what)) for run in report.runs), len(report.runs))

    side = max(on.wins, key=lambda side: on.wins[side].chance - off.wins[side].chance)
    shifts = {
        on.win_in_words(side): _shift(off.wins[side], on.wins[side]),
        "somebody dies": _shift(runs_with(off, "killed"), runs_with(on, "killed")),
        "somebody is crippled": _shift(runs_with(off, "crippled"), runs_with(on, "crippled")),
    }
    changes = [
        f"{what} {counted(round(100 * abs(by)), 'point')} {'more' if by > 0 else 'less'} often"
        for what, (by, clear) in shifts.items()
        if clear
    ]
    longer, doubt = on.mean - off.mean, math.hypot(on.mean_margin, off.mean_margin)
    if len(on.runs) >= _FEWEST_FOR_A_MEAN and abs(longer) > doubt:
        how = "longer" if longer > 0 else "shorter"
        changes.append(f"the fight is {abs(longer):.1f} {on.unit}s {how}")
    if not changes:
        return "These runs show no difference that luck would not explain."
    return f"With the rule on, {listed(changes)}. Any other difference may be luck."
