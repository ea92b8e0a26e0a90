"""The FP that exertion costs, which fitness changes."""

from fractions import Fraction

from passado.combat.base.hooks import EXERTION
from passado.engine.game import Game
from passado.model.effect import EffectType, NoData

_HALF_SPENT = EffectType("half-spent", NoData, informs_tactics=False)
"""Marks that half of a FP is owed, so that two halves cost one."""


def exertion_cost(game: Game, figure_id: str, usual: int) -> int:
    """Returns the FP that a figure loses in place of the usual ones, and carries any half over."""
    figure = game[figure_id]
    owed = usual * EXERTION.apply(game, figure, Fraction(1))
    if figure.has(_HALF_SPENT):
        owed += Fraction(1, 2)
        game.remove_effects(figure_id, _HALF_SPENT)
    if owed % 1:
        game.add_effect(figure_id, _HALF_SPENT.make({}))
    return int(owed) if figure.sheet.fp else 0
