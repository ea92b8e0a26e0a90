"""Laying areas and lights that last, and ending them.

Each has a key, which is never used again. One that is laid for some seconds ends by itself, as the
turn in which it was laid comes round again. Whatever has an upkeep of its own, such as a spell,
lays it with no seconds and calls `end_lasting`.
"""

from collections.abc import Iterable

from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.events import LastingChanged
from passado.model.lasting import TORCHLIGHT, AreaKind, Deadline, Lasting, LastingArea, Light
from passado.model.state import State

TORCH_YARDS = 6

_SOLID = (Terrain.WALL, Terrain.ROCK)
_WATER = (Terrain.SHALLOWS, Terrain.DEEP_WATER)


def hexes_around(state: State, middle: Hex, radius: int) -> list[Hex]:
    """Returns the hexes of a round area, as far as any wall. A radius of 1 is one hex."""
    field = state.battlefield

    def is_open(at: Hex) -> bool:
        rock = any(all(field.at(each) in _SOLID for each in pair) for pair in middle.between(at))
        return not (rock or field.at(at) in _SOLID or field.wall_index.parts(middle, at))

    return [at for at in middle.within(radius - 1) if at in field and is_open(at)]


def lay_area(
    game: Game,
    kind: AreaKind,
    hexes: Iterable[Hex],
    seconds: int | None = None,
    *,
    penalty: int = 10,
    owner: str | None = None,
    spares: tuple[str, ...] = (),
    attack: tuple[str, int] | None = None,
) -> int:
    """Lays an area over some hexes, and returns its key. The caller logs the cause.

    Fire and grease are not laid on water. The other arguments are those of `LastingArea`.
    """
    field = game.state.battlefield
    unfit = _WATER if kind in (AreaKind.FIRE, AreaKind.GREASE) else ()
    area = LastingArea(
        kind=kind,
        hexes=tuple(sorted({at for at in hexes if at in field and field.at(at) not in unfit})),
        ends=_deadline(game.state, seconds),
        penalty=penalty,
        owner=owner,
        spares=spares,
        attack=attack,
    )
    return _add(game, area)


def lay_light(
    game: Game,
    on: str | Hex,
    seconds: int | None = None,
    *,
    name: str = "light",
    radius: int = TORCH_YARDS,
    darkness: int = TORCHLIGHT,
) -> int:
    """Puts a light on a hex or on the figure with an id, and returns its key.

    The caller logs the cause. The other arguments are those of `Light`.
    """
    light = Light(name=name, radius=radius, darkness=darkness, ends=_deadline(game.state, seconds))
    return _add(game, light.but(bearer=on) if isinstance(on, str) else light.but(at=on.center))


def extend_lasting(game: Game, key: int, seconds: int) -> None:
    """Makes an area or a light last some seconds longer, unless it has ended."""
    if (thing := game.state.lasting.get(key)) and thing.ends:
        ends = thing.ends.but(second=thing.ends.second + seconds)
        game.emit(LastingChanged(changes={key: thing.but(ends=ends)}))


def end_lasting(game: Game, key: int) -> None:
    """Ends an area or a light, unless it has ended. The caller logs the cause."""
    if key in game.state.lasting:
        game.emit(LastingChanged(changes={key: None}))


def _add(game: Game, thing: Lasting) -> int:
    key = game.state.laid + 1
    game.emit(LastingChanged(changes={key: thing}))
    return key


def _deadline(state: State, seconds: int | None) -> Deadline | None:
    if seconds is None:
        return None
    return Deadline(
        second=state.round + seconds, figure=state.turns[0].figure if state.turns else None
    )


def end_expired(game: Game, turn_of: str | None = None, *, second_over: bool = False) -> None:
    """Ends and logs whatever has run out, as a figure's turn begins or as a second ends."""
    now = game.state.round
    for key, thing in game.state.lasting.items():
        if not (ends := thing.ends) or ends.second > now:
            continue
        if ends.second < now or second_over or (turn_of and turn_of == ends.figure):
            end_lasting(game, key)
            # The players are told by their own view, if they can see the place.
            game.note(ending_of(thing), kind="condition", secret=True)


def ending_of(thing: Lasting) -> str:
    """Returns the sentence for the end of an area or a light."""
    if isinstance(thing, Light) or thing.kind is AreaKind.FIRE:
        return f"The {thing.name} goes out."
    return f"The {thing.name} {'is gone' if thing.kind is AreaKind.GREASE else 'clears'}."
