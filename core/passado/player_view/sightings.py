"""The lines that only the players' log has: sightings, doors and areas."""

from collections.abc import Iterable, Iterator

from passado.combat.attacks.areas import Area
from passado.combat.sequence.surprise import SURPRISED
from passado.model.events import Note, WallsChanged
from passado.model.figure import Figure
from passado.model.region import Region
from passado.model.sheet import DAMAGE_TYPES
from passado.model.state import State
from passado.model.walls import WallKind
from passado.player_view.field_of_view import WallSides
from passado.wording import listed

_MOST_LISTED = 6


def _names(figures: list[Figure]) -> str:
    names = [figure.name for figure in figures]
    return listed(names) if len(names) <= _MOST_LISTED else f"{len(names)} figures"


def missed_heading(
    state: State, seen: frozenset[str], latest_first: Iterable[Note], *, struck: bool
) -> Iterator[Note]:
    """Yields the heading of a turn that began out of sight, once its figure is seen or attacks."""
    actor = state.actor
    if actor is None or not (struck or actor.id in seen):
        return
    last = next((note for note in latest_first if note.kind in ("turn", "round")), None)
    who = actor.id if actor.id in seen else None
    if last is None or (last.kind, last.figure) != ("turn", who):
        yield Note(kind="turn", text=f"{actor.name if who else 'Someone'}’s turn.", figure=who)


def sighting_changes(
    before: State, state: State, were: frozenset[str], are: frozenset[str]
) -> Iterator[Note]:
    for keys, one, many in (
        (were - are, "is out of sight", "are out of sight"),
        (are - were, "comes into view", "come into view"),
    ):
        # By the name that it was known by, if it has changed as it went.
        known = state.figures if keys <= are else before.figures | state.removed
        if them := [figure for key, figure in known.items() if key in keys]:
            text = f"{_names(them)} {one if len(them) == 1 else many}."
            yield Note(text=text, figure=them[0].id if len(them) == 1 else None)


def caught_off_guard(state: State, seen: frozenset[str]) -> Iterator[Note]:
    """Yields a line for each side seen to be surprised as a fight begins, since the setup is
    untold.
    """
    startled = (f for f in state.figures.values() if f.id in seen and SURPRISED in f.conditions)
    for side in dict.fromkeys(figure.side for figure in startled):
        yield Note(text=f"The {side} side is caught off guard.")


def doors(was: State, built: WallsChanged, ground: Region) -> Iterator[Note]:
    swung = {
        key: wall
        for key, wall in built.walls.items()
        if wall and wall.kind is WallKind.DOOR
        if was.battlefield.walls.get(key) == wall.but(open=not wall.open)
    }
    if not swung:
        return
    for key in WallSides(swung).facing(ground):
        yield Note(text="A door opens." if swung[key].open else "A door closes.")


def area_warning(state: State, area: Area, seen: frozenset[str], ground: Region) -> Iterator[Note]:
    """Yields the line for an area attack whose cause the players were not told."""
    harm = f"{DAMAGE_TYPES[area.damage.type]} damage" if area.damage else "something harmful"
    what, happens = {
        "blast": ("An explosion", "goes off"),
        "radius": (f"An area of {harm}", "comes down"),
        "cone": (f"A cone of {harm}", "spreads out"),
    }[area.shape]
    if victims := [figure for figure in area.victims(state) if figure.id in seen]:
        yield Note(text=f"{what} threatens {_names(victims)}.")
    elif area.origin in ground:
        yield Note(text=f"{what} {happens}.")
