"""Adding a figure of several hexes to a crowd."""

from arena import Arena, fighter
from passado import Hex

SEVEN = fighter().but(hexes=7)


def outline(figure):
    return {(at.q - figure.hex.q, at.r - figure.hex.r) for at in figure.hexes}


def test_big_figures_added_in_one_place_keep_their_shape():
    alone = Arena().add("Ooze", SEVEN, (0, 0))["ooze"]
    crowd = Arena()
    for name in ("Ann", "Bob", "Cy"):
        crowd.add(name, fighter(), (0, 0)).add(f"{name}ooze", SEVEN, (0, 0))
    oozes = [crowd[key] for key in ("annooze", "bobooze", "cyooze")]
    assert [outline(ooze) for ooze in oozes] == [outline(alone)] * 3
    assert len({at for figure in crowd.state.figures.values() for at in figure.hexes}) == 24
    assert alone.hex == Hex(0, 0)
