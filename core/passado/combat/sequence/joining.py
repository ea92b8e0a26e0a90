"""Figures that are not yet in the fight join it once they see a foe, or a friend who has."""

from passado.combat.space.line_of_sight import clear
from passado.conditions.elsewhere import ELSEWHERE, join_fight
from passado.engine.game import Game
from passado.model.figure import Figure
from passado.model.state import State


def held_back(state: State) -> list[Figure]:
    return [f for f in state.figures.values() if f.effects and f.has(ELSEWHERE) and not f.out]


def raise_alarm(game: Game, figure: Figure) -> None:
    """Brings a figure into the fight, with those of its side who can see it."""
    for other in held_back(game.state):
        if other.side == figure.side and clear(game.state, other.hex, figure.hex):
            join_fight(game, other.id)


def notice_foes(game: Game) -> None:
    """Brings into the fight each figure that is held back and has a foe in view."""
    for figure in held_back(game.state):
        foes = (f for f in game.state.foes_of(figure) if not (f.tag.hidden or f.has(ELSEWHERE)))
        waiting = game[figure.id].has(ELSEWHERE)
        if waiting and any(clear(game.state, figure.hex, foe.hex) for foe in foes):
            raise_alarm(game, figure)
