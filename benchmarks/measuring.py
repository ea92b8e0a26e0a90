"""Timing helpers, and the rows of the benchmark's tables."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

BY_CPU = "--cpu" in sys.argv
clock = time.process_time if BY_CPU else time.perf_counter

Act = Callable[[], object]


@dataclass(frozen=True)
class Row:
    """A measurement. If it has a limit, its value may be at most that many times its baseline."""

    work: str
    value: float
    baseline: float | None = None
    limit: float | None = None
    unit: str = "ms"

    @property
    def over(self) -> bool:
        return bool(self.baseline and self.limit and self.value > self.limit * self.baseline)

    @property
    def cells(self) -> list[str]:
        base, limit = self.baseline, f"{self.limit}{' **OVER**' if self.over else ''}"
        against = [self._amount(base), f"{self.value / base:.2f}"] if base else ["", ""]
        return [self.work, self._amount(self.value), *against, limit]

    def _amount(self, value: float) -> str:
        return f"{value:,.{0 if value >= 20 else 1}f} {self.unit}"


def milliseconds(act: Act) -> float:
    start = clock()
    act()
    return 1000 * (clock() - start)


def until_painted(act: Act) -> float:
    """Returns the milliseconds for an action, with the layout and painting that it posts."""

    def whole() -> None:
        act()
        for _ in range(2):
            QApplication.sendPostedEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    return milliseconds(whole)


def frames(acts: Iterable[Act], rest: int = 0) -> list[float]:
    """Returns the time until each action is painted, idling `rest` milliseconds after each."""
    times = []
    for act in acts:
        times.append(until_painted(act))
        QTest.qWait(rest)
    return times


def idle(seconds: float) -> float:
    """Runs the event loop for a time.

    Returns the longest that an input would have waited, in ms.
    """
    end, longest = time.monotonic() + seconds, 0.0
    while time.monotonic() < end:
        longest = max(longest, milliseconds(QApplication.processEvents))
        time.sleep(0.001)
    return longest
