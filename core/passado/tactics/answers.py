"""Answers to the choices that come up in play."""

from passado.combat.defense import NO_DEFENSE
from passado.engine.game import Game
from passado.engine.questions import Choice, Choose, Option
from passado.model.figure import Figure
from passado.tactics.temper import can_spare_effort, temper_of

_WORTH_EFFORT = 0.18
"""The least that 1 FP must add to the chance of a defense."""
_DRAWBACK = 0.1
"""Off the chance of a defense that gives something up, such as a ready weapon."""


def answer(game: Game, question: Choose) -> Choice:
    """What the figure who is asked would choose. It is always allowed."""
    if question.key == "defense":
        return _defense(game[question.figure], question)
    return Choice(option=question.default)


def _merit(figure: Figure, option: Option) -> float:
    ground = temper_of(figure).retreats_for if option.hexes else 0
    return (option.chance or 0) - ground - _DRAWBACK * bool(option.cost)


def _best(figure: Figure, question: Choose) -> Option:
    """Of the figure's own defenses. Nobody is thrown in the way of another's blow."""
    own = (
        option
        for option in question.options
        if not option.reason and option.id.startswith(("parry", "block", "dodge", NO_DEFENSE))
    )
    return max(own, key=lambda option: _merit(figure, option) - 0.001 * (option.id == NO_DEFENSE))


def _defense(figure: Figure, question: Choose) -> Choice:
    best = _best(figure, question)
    # Effort is saved for a wound that would matter.
    if can_spare_effort(figure) and best.id != NO_DEFENSE and (best.chance or 0) < 0.7:
        for extra in (extra for extra in question.extras if extra.cost and not extra.reason):
            other = _best(figure, question.with_extras((extra.id,)))
            if _merit(figure, other) - _merit(figure, best) >= _WORTH_EFFORT:
                return Choice(option=other.id, extras=(extra.id,))
    return Choice(option=best.id)
