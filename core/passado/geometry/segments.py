"""Straight lines on the ground, in yards, and an index that finds those near a place."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from passado.geometry.hexes import Hex

Point = tuple[float, float]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_FEW = 64
_WALL_OVERLAP = 0.03
"""The yards by which a wall is extended, so that nothing slips between two that nearly meet."""


def footing(at: Hex) -> Point:
    """Returns a hex's center, moved by a hair so that a wall drawn through it falls to one side."""
    x, y = at.center
    return x + 0.00731, y + 0.00263


def crossing(start: Point, end: Point, a: Point, b: Point) -> float | None:
    """Returns the share of the way from `start` to `end` at which the segment `a`-`b` is met."""
    x, y, wide, tall = end[0] - start[0], end[1] - start[1], b[0] - a[0], b[1] - a[1]
    cross_product = x * tall - y * wide
    if not cross_product:
        return None
    right, down = a[0] - start[0], a[1] - start[1]
    share = (right * tall - down * wide) / cross_product
    if not 0 <= share <= 1:
        return None
    slack = _WALL_OVERLAP / math.hypot(wide, tall)
    return share if -slack <= (right * y - down * x) / cross_product <= 1 + slack else None


def nearest_point(point: Point, a: Point, b: Point) -> Point:
    wide, tall = b[0] - a[0], b[1] - a[1]
    along = ((point[0] - a[0]) * wide + (point[1] - a[1]) * tall) / (wide**2 + tall**2 or 1)
    share = min(1, max(0, along))
    return a[0] + share * wide, a[1] + share * tall


def clipped(a: Point, b: Point, box: Box) -> Segment | None:
    """Returns the part of a segment that is in a box, its edge included."""
    first, last = 0.0, 1.0
    for axis in (0, 1):
        run, low, high = b[axis] - a[axis], box[axis] - a[axis], box[axis + 2] - a[axis]
        if run:
            first = max(first, min(low / run, high / run))
            last = min(last, max(low / run, high / run))
        elif not low <= 0 <= high:
            return None
    return (part_way(a, b, first), part_way(a, b, last)) if first < last else None


def part_way(a: Point, b: Point, share: float) -> Point:
    return a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])


def hexes_along(start: Point, end: Point, reach: float) -> list[Hex]:
    """Returns every hex whose center is within `reach` of a segment, and a few beyond its ends."""
    return [Hex(q, r) for q, rows in columns_along(start, end, reach) for r in rows]


def columns_along(start: Point, end: Point, reach: float) -> Iterator[tuple[int, range]]:
    """Yields the hexes of `hexes_along` as each `q` with its values of `r`."""
    width = Hex(1, 0).center[0]
    (left, left_y), (right, right_y) = sorted((start, end))
    top, bottom = min(left_y, right_y) - reach, max(left_y, right_y) + reach
    slope = (right_y - left_y) / max(right - left, 1e-9)
    spread = reach * math.hypot(1, slope)
    for q in range(math.ceil((left - reach) / width), math.floor((right + reach) / width) + 1):
        y = left_y + slope * (q * width - left)
        low, high = max(top, y - spread) - q / 2, min(bottom, y + spread) - q / 2
        yield q, range(math.ceil(low), math.floor(high) + 1)


def gap_between(one: Segment, other: Segment) -> float:
    """Returns the least distance between two segments, which is 0 if they cross."""

    def side(point: Point, a: Point, b: Point) -> float:
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    pairs = (one, other), (other, one)
    if all(side(a, *line) * side(b, *line) < 0 for (a, b), line in pairs):
        return 0
    return min(math.dist(end, nearest_point(end, *line)) for ends, line in pairs for end in ends)


def _bounds(a: Point, b: Point, margin: float = 0) -> Box:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return left - margin, top - margin, right + margin, bottom + margin


def segment_index(segments: Sequence[Segment]) -> "SegmentList | SegmentTree":
    """Returns an index that finds segments, by their positions in the sequence given."""
    return SegmentList(segments) if len(segments) <= _FEW else SegmentTree(segments)


class SegmentList:
    """An index that looks at every segment. For a few, that is quicker than a tree."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self._segments = segments
        self._boxes = [_bounds(*segment) for segment in segments]
        # One blow or shot asks about the same line many times.
        self.along = lru_cache(maxsize=4096)(self._along)

    def in_box(self, box: Box) -> list[int]:
        """Returns the segments whose bounds overlap a box."""
        left, top, right, bottom = box
        return [
            n
            for n, (x1, y1, x2, y2) in enumerate(self._boxes)
            if x1 <= right and left <= x2 and y1 <= bottom and top <= y2
        ]

    def _along(self, start: Point, end: Point, reach: float) -> list[int]:
        near = self.in_box(_bounds(start, end, reach))
        return [n for n in near if gap_between((start, end), self._segments[n]) <= reach]


class SegmentTree:
    """An index for many segments, which answers as `SegmentList` does."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        # shapely brings numpy, which a map with few walls should not have to wait for.
        import shapely

        self._shapely = shapely
        self._tree = shapely.STRtree(shapely.linestrings(segments))
        self.along = lru_cache(maxsize=4096)(self._along)

    def in_box(self, box: Box) -> list[int]:
        """Returns the segments whose bounds overlap a box."""
        return sorted(self._tree.query(self._shapely.box(*box)).tolist())

    def _along(self, start: Point, end: Point, reach: float) -> list[int]:
        line = self._shapely.linestrings([start, end]) if start != end else None
        shape = self._shapely.points(start) if line is None else line
        return sorted(self._tree.query(shape, "dwithin", reach).tolist())
