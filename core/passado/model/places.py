"""An index of the figures in each hex, so that a look-up costs the same in a crowd as in a duel."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not

from passado.geometry import Hex
from passado.model.figure import Figure
from passado.model.memo import memoized

Places = Mapping[Hex, tuple[str, ...]]

_latest: tuple[Mapping[str, Figure], Places] = ({}, {})


def places_of(figures: Mapping[str, Figure]) -> Places:
    """Returns the ids of the figures in each hex. It is the same object until somebody moves."""
    global _latest
    known, places = _latest
    if figures is not known:
        if _have_moved(known, figures):
            places = _index(figures)
        _latest = figures, places
    return places


def _have_moved(old: Mapping[str, Figure], new: Mapping[str, Figure]) -> bool:
    """Returns whether any figure has joined, left or changed hexes.

    It compares only changed figures.
    """
    if list(old) != list(new):
        return True
    changed = compress(new, map(is_not, old.values(), new.values()))
    return any(_taken(old[who]) != _taken(new[who]) for who in changed)


@memoized
def _taken(figure: Figure) -> tuple[Hex, ...]:
    return () if figure.fled else figure.hexes


def _index(figures: Mapping[str, Figure]) -> Places:
    places: dict[Hex, tuple[str, ...]] = {}
    for who, figure in figures.items():
        for at in _taken(figure):
            places[at] = (*places.get(at, ()), who)
    return places
