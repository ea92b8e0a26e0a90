"""Many runs, shared out among processes. Each run has its own seed, so the sharing never shows."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import partial
from multiprocessing.synchronize import Event

from passado.errors import Refused
from passado.model.state import State
from passado.rehearsal.report import RehearsalReport
from passado.rehearsal.runs import Run, Simulator
from passado.rehearsal.start_state import unattended

MOST_RUNS = 100_000
MOST_JOBS = 60
"""The most processes that Windows can wait on."""
_QUEUED = 4
"""The batches queued for each worker, so that none is idle between two polls from the window."""

_SELDOM = 100_000, 50, 100
"""The garbage collector's thresholds. What runs load or cache never dies, so it can wait."""

_Batch = tuple[int, range]
"""The index of a fight, and the numbers of its runs."""


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, MOST_JOBS)


def _check(states: Sequence[State], runs: int, jobs: int) -> None:
    if not 1 <= runs <= MOST_RUNS:
        raise Refused(f"A rehearsal has 1 to {MOST_RUNS:,} runs.")
    if not 1 <= jobs <= MOST_JOBS:
        raise Refused(f"A rehearsal takes 1 to {MOST_JOBS} jobs.")
    for state in states:
        unattended(state)


class _Worker:
    simulators: Sequence[Simulator]
    stop: Event


def _begin_work(states: Sequence[State], seed: int, stop: Event) -> None:
    _Worker.simulators, _Worker.stop = [Simulator(state, seed) for state in states], stop
    # Ctrl+C is for the parent to handle, and a parent that is killed leaves nobody behind.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(*_SELDOM)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(which: int, numbers: range) -> list[Run]:
    simulator = _Worker.simulators[which]
    return [run for number in numbers if (run := simulator.play(number, _Worker.stop.is_set))]


class Rehearsal:
    """Runs of one fight, or of several to compare, under way in other processes."""

    def __init__(
        self, states: Sequence[State], runs: int, seed: int, jobs: int | None = None
    ) -> None:
        jobs = cores() if jobs is None else jobs
        _check(states, runs, jobs)
        self.states, self.seed, self.total = states, seed, runs * len(states)
        size = max(1, min(40 // len(states[0].figures) ** 2, runs // (_QUEUED * jobs)))
        self._waiting: deque[_Batch] = deque(
            (which, range(first, min(first + size, runs + 1)))
            for first in range(1, runs + 1, size)
            for which in range(len(states))
        )
        self._runs: list[list[Run]] = [[] for _ in states]
        self._early: dict[tuple[int, int], Run] = {}
        self._working: dict[Future[list[Run]], int] = {}
        self._jobs = min(jobs, len(self._waiting))
        context = multiprocessing.get_context("spawn")
        self._stop = context.Event()
        self._pool = ProcessPoolExecutor(
            self._jobs, context, _begin_work, (states, seed, self._stop)
        )
        self._closing: threading.Thread | None = None
        self._hand_out()

    @property
    def done(self) -> int:
        return sum(map(len, self._runs))

    @property
    def running(self) -> bool:
        return bool(self._working)

    @property
    def reports(self) -> list[RehearsalReport]:
        """Returns a report on each fight's runs so far, or [] until each has a run."""
        runs = min(map(len, self._runs))
        pairs = zip(self.states, self._runs, strict=True)
        return (
            [RehearsalReport(state, self.seed, each[:runs]) for state, each in pairs]
            if runs
            else []
        )

    def collect(self, seconds: float | None = 0) -> None:
        """Takes in the runs that have ended, waiting at most so long for one."""
        try:
            for future in wait(self._working, seconds, FIRST_COMPLETED).done:
                which = self._working.pop(future)
                self._early.update(((which, run.number), run) for run in future.result())
            self._hand_out()
        except BrokenExecutor:
            self.cancel()
            raise Refused("The rehearsal stopped: one of its processes was ended.") from None
        except BaseException:
            self.cancel()
            raise
        # Runs count in order, or a rehearsal cut short would favor the short ones.
        for which, runs in enumerate(self._runs):
            while run := self._early.pop((which, len(runs) + 1), None):
                runs.append(run)
        if not self._working:
            self.cancel()

    def cancel(self) -> None:
        """Stops the rehearsal without waiting, and keeps the runs so far."""
        self._stop.set()
        self._waiting.clear()
        self._working.clear()
        if self._closing is None:
            shut = partial(self._pool.shutdown, cancel_futures=True)
            self._closing = threading.Thread(target=shut)
            self._closing.start()

    def close(self) -> None:
        """Cancels what is left, and waits for the workers to go."""
        self.cancel()
        if self._closing:
            self._closing.join()

    def _hand_out(self) -> None:
        while self._waiting and len(self._working) < _QUEUED * self._jobs:
            which, numbers = self._waiting.popleft()
            self._working[self._pool.submit(_work, which, numbers)] = which


def rehearse(
    state: State,
    runs: int,
    seed: int,
    jobs: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> RehearsalReport:
    """Plays all the runs, and returns their report. With one job it uses this process."""
    if jobs == 1 or runs == 1:
        _check([state], runs, 1 if jobs is None else jobs)
        simulator, played = Simulator(state, seed), list[Run]()
        thresholds = gc.get_threshold()
        gc.set_threshold(*_SELDOM)
        try:
            for number in range(1, runs + 1):
                played += filter(None, [simulator.play(number)])
                progress(number)
        finally:
            gc.set_threshold(*thresholds)
        return RehearsalReport(state, seed, played)
    rehearsal = Rehearsal([state], runs, seed, jobs)
    try:
        while rehearsal.running:
            rehearsal.collect(None)
            progress(rehearsal.done)
    finally:
        rehearsal.close()
    return rehearsal.reports[0]
