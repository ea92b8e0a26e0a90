"""Keeps what lies on a map's picture in its place there when the picture is scaled or turned."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from passado.combat.space.occupancy import carry, make_room, nearest_free
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Hex
from passado.geometry.segments import Point
from passado.model.battlefield import Terrain
from passado.model.events import DroppedChanged, FogChanged, LastingChanged, Painted
from passado.model.lasting import Lasting, Light

_V = TypeVar("_V")
_Transform = Callable[[Point], Point]


def follow_picture(game: Game, forward: _Transform, back: _Transform) -> None:
    """Moves the painted layers, the GM's fog, and all that is on the ground with the picture.

    `forward` gives the new place of a point on the picture, and `back` is its inverse.
    """
    state, field = game.state, game.state.battlefield

    def moved(at: Hex) -> Hex:
        return Hex.at(*forward(at.center))

    painted = field.terrain or field.elevation or field.darkness or state.veils or state.lasting
    sources = {at: Hex.at(*back(at.center)) for at in field.hexes()} if painted else {}

    def changes(layer: Mapping[Hex, _V], blank: _V) -> dict[Hex, _V]:
        # Sampling alone would leave holes in a thin wall that shrinks.
        kept = {to: value for at, value in layer.items() if (to := moved(at)) in field}
        sampled = {at: layer[source] for at, source in sources.items() if source in layer}
        return dict.fromkeys(layer, blank) | kept | sampled

    if painted:
        terrain = changes(field.terrain, Terrain.OPEN)
        elevation, darkness = changes(field.elevation, 0), changes(field.darkness, 0)
        game.emit(Painted().but(terrain=terrain, elevation=elevation, darkness=darkness))
        game.emit(FogChanged().but(hexes=changes(state.veils, state.veil)))

    def carried(thing: Lasting) -> Lasting:
        if isinstance(thing, Light):
            return thing.but(at=moved(Hex.at(*thing.at)).center)
        covered = changes(dict.fromkeys(thing.hexes, True), False)
        return thing.but(hexes=frozenset(at for at, is_in in covered.items() if is_in))

    if lying := {key: carried(thing) for key, thing in state.lasting.items() if not thing.moves}:
        game.emit(LastingChanged().but(changes=lying))
    if state.dropped:
        game.emit(DroppedChanged(dropped=tuple(it.but(hex=moved(it.hex)) for it in state.dropped)))
    _move_figures(game, moved)


def _move_figures(game: Game, moved: Callable[[Hex], Hex]) -> None:
    """Moves each figure to the free hex nearest its new place. Those who share a hex still do."""
    figures, placed = game.state.figures, game.state.but(figures={})
    places: dict[Hex, Hex] = {}
    for figure in figures.values():
        if figure.hex not in places:
            if (to := nearest_free(placed, moved(figure.hex))) is None:
                raise Refused(f"There would be no room on the map for {figure.name}.")
            places[figure.hex] = to
            placed = placed.but(
                figures=placed.figures | {figure.id: figure.but(hex=to, sprawl=None)}
            )
    carry(game, {key: places[figure.hex] for key, figure in figures.items()})
    for figure_id in figures:
        make_room(game, figure_id)
