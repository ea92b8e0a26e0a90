from random import Random

from passado.geometry.segments import SegmentList, SegmentTree


def test_the_list_finds_the_segments_that_shapely_does():
    dice = Random(1)

    def point():
        return dice.uniform(-9, 9), dice.uniform(-9, 9)

    segments = [(point(), point()) for _ in range(30)]
    few, tree = SegmentList(segments), SegmentTree(segments)
    for _ in range(300):
        (x, y), end, reach = point(), point(), dice.choice((0.001, 0.05, 1))
        assert few.in_box((x, y, x + 2, y + 1)) == tree.in_box((x, y, x + 2, y + 1))
        assert few.along((x, y), end, reach) == tree.along((x, y), end, reach)
        assert few.along(end, end, reach) == tree.along(end, end, reach)
