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
        same_figures = list(known) == list(figures)
        places = _updated(places, known, figures) if same_figures else _index(figures)
        _latest = figures, places
    return places


def _updated(places: Places, old: Mapping[str, Figure], new: Mapping[str, Figure]) -> Places:
    """Returns an index in which the hexes that any figure has left or entered are done again."""
    changed = compress(new, map(is_not, old.values(), new.values()))
    moved = [who for who in changed if _taken(old[who]) != _taken(new[who])]
    if not moved:
        return places
    hexes = {at for who in moved for at in _taken(old[who]) + _taken(new[who])}
    involved = {*moved, *(who for at in hexes for who in places.get(at, ()))}
    redone, updated = _index({who: new[who] for who in new if who in involved}), dict(places)
    for at in hexes:
        if at in redone:
            updated[at] = redone[at]
        else:
            del updated[at]
    return updated


@memoized
def _taken(figure: Figure) -> tuple[Hex, ...]:
    return () if figure.fled else figure.hexes


def _index(figures: Mapping[str, Figure]) -> Places:
    places: dict[Hex, tuple[str, ...]] = {}
    for who, figure in figures.items():
        for at in _taken(figure):
            places[at] = (*places.get(at, ()), who)
    return places
