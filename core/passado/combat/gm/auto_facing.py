"""Turning each figure toward its nearest enemy during the setup.

Hidden enemies are skipped, so that facing does not reveal them.
"""

from collections.abc import Iterable, Iterator

from passado.combat.sequence.party import Party
from passado.combat.space.line_of_sight import clear
from passado.combat.space.occupancy import place
from passado.combat.space.sight import sight
from passado.engine.game import Game
from passado.geometry import direction_to
from passado.model.battlefield import Veil
from passado.model.figure import Figure
from passado.model.state import State


def _faceable_foes(game: Game, figure: Figure, foes: Iterable[Figure]) -> Iterator[Figure]:
    """Yields the foes that a figure may turn to without giving one away to the players."""
    for foe in foes:
        # The party's enemies may face it through a wall, but not the other way round.
        if not foe.tag.hidden and (
            _in_view(game, figure, foe) or _ambushes(game.state, figure, foe)
        ):
            yield foe


def _ambushes(state: State, figure: Figure, foe: Figure) -> bool:
    party = Party.of(state)
    return party.has(foe) and not party.has(figure)


def _in_view(game: Game, figure: Figure, foe: Figure) -> bool:
    state = game.state
    veiled = state.veils.get(foe.hex, state.veil) is Veil.HIDDEN
    return not veiled and sight(game, figure, foe).finds and clear(state, figure.hex, foe.hex)


def facing_enemy(game: Game, figure: Figure, otherwise: int = 0) -> int:
    foes = sorted(game.state.foes_of(figure), key=lambda foe: foe.hex.distance(figure.hex))
    foe = next(_faceable_foes(game, figure, foes), None)
    return direction_to(figure.hex, foe.hex) if foe else otherwise


def newly_threatened(game: Game, newcomer: Figure) -> Iterator[Figure]:
    """Yields the figures whose nearest known enemy is the newcomer."""
    state = game.state
    for figure in state.foes_of(newcomer):
        yards = figure.hex.distance(newcomer.hex)
        nearer = (foe for foe in state.foes_of(figure) if foe.hex.distance(figure.hex) < yards)
        if not any(_faceable_foes(game, figure, nearer)) and any(
            _faceable_foes(game, figure, [newcomer])
        ):
            yield figure


def turn_from_unseen(game: Game) -> None:
    """Turns anew, during the setup, each figure whose nearest enemy has gone out of its sight."""
    state = game.state
    if state.phase != "setup":
        return

    def has_lost_sight(figure: Figure) -> bool:
        foes = (foe for foe in state.foes_of(figure) if not foe.tag.hidden)
        nearest = min(foes, key=lambda foe: foe.hex.distance(figure.hex), default=None)
        return nearest is not None and not any(_faceable_foes(game, figure, [nearest]))

    auto_face(game, (f for f in state.figures.values() if not f.tag.faced and has_lost_sight(f)))


def auto_face(game: Game, figures: Iterable[Figure]) -> None:
    """Turns figures toward their nearest enemies during the setup, unless the GM turned them."""
    if game.state.phase != "setup":
        return
    for figure in figures:
        if not figure.tag.faced and (facing := facing_enemy(game, figure)) != figure.facing:
            place(game, figure.id, facing=facing)
