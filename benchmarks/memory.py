"""Measures a process's resident memory in a long fight, against an empty window's."""

from collections.abc import Iterator

from measuring import Row
from processes import observe
from scenes import LARGE, saved


def measure() -> Iterator[Row]:
    ours, empty = observe("play", str(saved(LARGE, 10_000))), observe("empty")
    yield Row("Memory after 10,000 steps", ours.megabytes, empty.megabytes, 6, "MB")
