"""Following the suggested turns of Ann, in an `Arena`."""

from arena import fighter
from passado import Attack, EndTurn
from passado.catalog import game_of
from passado.combat.gm.overrides import Retag
from passado.stock import stock_fighters
from passado.tactics import suggest

STOCK = stock_fighters()


def swordsman(skill=13, **scores):
    return fighter("Broadsword", skill=skill, st=12, **scores)


def suggested(arena):
    return suggest(game_of(arena.state))


def follow(arena, turns=1):
    """Ann takes her suggested turns, and nobody else does anything. Gives her commands."""
    given = []
    for key in arena.state.figures:
        arena.do(Retag(figure=key, player_rolls=False, defends_itself=True))
    for _ in range(turns):
        while suggestion := suggested(arena):
            for command in suggestion.commands:
                given.append(command)
                arena.do(command)
        arena.do(EndTurn())
        while arena.state.actor.id != "ann":
            arena.do(EndTurn())
    return given


def attacks(commands):
    return [command for command in commands if isinstance(command, Attack)]


def tempered(arena, temperament, figure="ann"):
    return arena.do(Retag(figure=figure, temperament=temperament))
