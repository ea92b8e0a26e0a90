"""The lasting areas and lights that the players see, and their log's lines on them."""

from collections.abc import Iterator

from passado.combat.space.lasting import areas_in, ending_of
from passado.geometry import Hex
from passado.model.battlefield import PITCH_DARK
from passado.model.events import Note
from passado.model.lasting import OBSCURING, AreaKind, Lasting, LastingArea, Light
from passado.model.region import Region
from passado.model.state import State
from passado.player_view.visibility import Sighting
from passado.wording import capitalized

_THIN = 5
"""The penalty that the players are shown for any area that does not block sight."""


def _area_as_seen(area: LastingArea, seen: Sighting) -> LastingArea | None:
    whole, blocks = Region.of(area.hexes), area.kind in OBSCURING and area.penalty == PITCH_DARK
    part = whole & seen.ground
    # Nobody sees into what blocks sight, but from beside it they see how far it goes.
    if blocks and whole & seen.ground.grown() & seen.unclouded:
        part |= whole & seen.unclouded
    penalty = PITCH_DARK if blocks else _THIN
    return LastingArea(kind=area.kind, hexes=frozenset(part), penalty=penalty) if part else None


def _light_as_seen(light: Light, seen: Sighting) -> Light | None:
    shown = light.bearer in seen.figures if light.bearer else Hex.at(*light.at) in seen.ground
    return Light(at=light.at, bearer=light.bearer, radius=0) if shown else None


def _as_seen(state: State, key: int, seen: Sighting) -> Lasting | None:
    if isinstance(thing := state.lasting[key], Light):
        return _light_as_seen(thing, seen)
    area = areas_in(state).get(key)
    return area and _area_as_seen(area, seen)


def public_lasting(state: State, seen: Sighting) -> dict[int, Lasting]:
    """Returns the parts of areas and the lights that are in sight, with no times or owners.

    They get new keys, since a gap would tell of one that is out of sight.
    """
    things = [_as_seen(state, key, seen) for key in state.lasting]
    things += [_light_as_seen(light, seen) for light in state.battlefield.lights.values()]
    return dict(enumerate(filter(None, things), 1))


def lasting_news(
    was: State, saw: Sighting, state: State, seen: Sighting, *, explained: bool
) -> Iterator[Note]:
    """Yields a line for each area that the party sees appear, and each thing that it sees end.

    `explained` is whether a line has given the cause, which leaves only what runs out to be told.
    """
    for key, thing in was.lasting.items():
        if key not in state.lasting and (thing.ends or not explained) and _as_seen(was, key, saw):
            yield Note(text=ending_of(thing.but(name="light") if thing.type == "light" else thing))
    for key, thing in () if explained else state.lasting.items():
        if key not in was.lasting and thing.type == "area" and _as_seen(state, key, seen):
            name = "a cloud" if thing.kind is AreaKind.ATTACK else thing.name
            yield Note(text=f"{capitalized(name)} covers the ground.")
