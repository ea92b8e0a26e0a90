"""Times a launch, from the start of the process to the first screen, against an empty window."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from measuring import Row
from processes import observe
from scenes import SMALL, saved

from passado.storage import remember

REPEATS = 5
RECENT_FIGHTS = 5


def measure() -> Iterator[Row]:
    for _ in range(RECENT_FIGHTS):
        remember(saved(SMALL))
    # A warm-up run writes the bytecode and fills the file cache.
    observe("launch")
    runs = [[observe(name).times for name in ("launch", "empty", "click")] for _ in range(REPEATS)]
    ours, empty, clicks = zip(*runs, strict=True)
    painted, baseline = (median(times[0] for times in side) for side in (ours, empty))
    yield Row("Launch to a usable first screen", painted, baseline, 2.5)
    yield Row("Launch until menus and pictures have filled in", median(t[-1] for t in ours))
    slices = (max(end - start for start, end in pairwise(times)) for times in ours)
    yield Row("Longest idle slice: filling in", median(slices))
    clicked = median(times[-1] for times in clicks)
    yield Row("Launch to an example's table, clicked at once", clicked, baseline, 6)
