"""Laying areas and lights that last, and ending them.

Each has a key, which is never used again. One that is laid for some seconds ends by itself, as the
turn in which it was laid comes round again. Whatever has an upkeep of its own, such as a spell,
lays it with no seconds and calls `end_lasting`.
"""

from collections.abc import Iterable
from typing import TypedDict

from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.effect import EffectType, NoData
from passado.model.events import LastingChanged
from passado.model.figure import Figure
from passado.model.lasting import TORCHLIGHT, AreaKind, Deadline, Lasting, LastingArea, Light
from passado.model.state import State

TORCH_YARDS = 6
HARMFUL = (AreaKind.FIRE, AreaKind.ATTACK)
WARY = EffectType("wary", NoData, bears_on_injury=False)
"""Marks a figure whose paths keep out of harmful areas. It is only ever given in a trial."""

_ABOVE_AREAS = 2
"""The altitude in yards from which a flyer is clear of flames and clouds."""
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
    radius: int = 0,
) -> int:
    """Lays an area over some hexes, and returns its key. The caller logs the cause.

    Fire and grease are not laid on water. The other arguments are those of `LastingArea`.
    """
    field = game.state.battlefield
    unfit = _WATER if kind in (AreaKind.FIRE, AreaKind.GREASE) else ()
    area = LastingArea(
        kind=kind,
        hexes=frozenset(at for at in hexes if at in field and field.at(at) not in unfit),
        ends=_deadline(game.state, seconds),
        penalty=penalty,
        owner=owner,
        spares=spares,
        attack=attack,
        radius=radius,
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
    """Ends and logs whatever has run out, as a figure's turn begins or as a second ends.

    An area that moves with its owner also ends when that figure is out of the fight.
    """
    now = game.state.round
    for key, thing in game.state.lasting.items():
        ends = thing.ends
        due = ends and ends.second == now and (second_over or (turn_of and turn_of == ends.figure))
        owner = thing.owner if thing.type == "area" and thing.moves else None
        if due or (ends and ends.second < now) or (owner and game[owner].out):
            end_lasting(game, key)
            # The players are told by their own view, if they can see the place.
            game.note(ending_of(thing), kind="condition", public="")


def ending_of(thing: Lasting) -> str:
    """Returns the sentence for the end of an area or a light."""
    if isinstance(thing, Light) or thing.kind is AreaKind.FIRE:
        return f"The {thing.name} goes out."
    return f"The {thing.name} {'is gone' if thing.kind is AreaKind.GREASE else 'clears'}."


def areas_in(state: State) -> dict[int, LastingArea]:
    """Returns the areas on the map by key, with each that moves laid around its owner."""
    areas = {}
    for key, area in state.lasting.items():
        if isinstance(area, Light):
            continue
        if not area.moves:
            areas[key] = area
        elif owner := state.in_the_open(area.owner or ""):
            areas[key] = area.but(hexes=frozenset(hexes_around(state, owner.hex, area.radius)))
    return areas


def _hazards_to(state: State, figure: Figure) -> dict[int, LastingArea]:
    if not state.lasting or figure.altitude >= _ABOVE_AREAS:
        return {}
    on_foot = not (figure.lift or figure.posture.sprawled)
    kinds = (*HARMFUL, AreaKind.GREASE) if on_foot else HARMFUL
    areas = ((key, it) for key, it in state.lasting.items() if isinstance(it, LastingArea))
    return {key: it for key, it in areas if it.kind in kinds and figure.id not in it.spares}


def hazards_at(state: State, figure: Figure, at: Hex) -> dict[int, LastingArea]:
    """Returns the fire, clouds and grease that would act on a figure in a hex, by key."""
    return {key: area for key, area in _hazards_to(state, figure).items() if at in area.hexes}


def hazardous_hexes(state: State, figure: Figure) -> frozenset[Hex]:
    """Returns the hexes in which any area would act on a figure."""
    return frozenset[Hex]().union(*(area.hexes for area in _hazards_to(state, figure).values()))


def harmful_hexes(state: State, figure: Figure | None = None) -> frozenset[Hex]:
    """Returns the hexes of the fire and clouds that would act on a figure, or of them all."""
    things = (_hazards_to(state, figure) if figure else state.lasting).values()
    harmful = (it.hexes for it in things if isinstance(it, LastingArea) and it.kind in HARMFUL)
    return frozenset[Hex]().union(*harmful)


class _Exposure(TypedDict):
    second: int
    to: list[str]


_EXPOSED = EffectType("exposed-to-area", _Exposure, known_to_foes=False)
"""The areas that have acted on a figure in one second."""


def exposure_name(key: int, area: LastingArea) -> str:
    """Returns what an area counts as. Fires that overlap are one, but each attack is its own."""
    return f"{area.kind} {key}" if area.kind is AreaKind.ATTACK else area.name


def _exposures(state: State, figure: Figure) -> list[str]:
    exposure = _EXPOSED.of(figure)
    return exposure["to"] if exposure and exposure["second"] == state.round else []


def was_exposed(state: State, figure: Figure, name: str) -> bool:
    """Returns whether an area has acted on a figure in this second."""
    return name in _exposures(state, figure)


def expose(game: Game, figure_id: str, name: str) -> None:
    """Records that an area has acted on a figure in this second."""
    names = [*_exposures(game.state, game[figure_id]), name]
    exposure = _Exposure(second=game.state.round, to=names)
    game.add_effect(figure_id, _EXPOSED.make(exposure, ends=game[figure_id].through_next_turn()))
