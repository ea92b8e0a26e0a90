"""Answers to the choices that come up in play."""

from itertools import product

from passado.combat.attacks.defense import NO_DEFENSE
from passado.engine.game import Game
from passado.engine.questions import Choice, Choose, Option
from passado.geometry import Hex, arc_of
from passado.model.figure import Figure
from passado.options import dodge_and_drop
from passado.tactics.facing import EXPOSED
from passado.tactics.temperament import can_spare_effort, temper_of

_WORTH_EFFORT = 0.18
"""The least that 1 FP must add to the chance of a defense."""
_AT_HAND = 3
"""Yards."""
_DRAWBACK = 0.1
"""Off the chance of a defense that gives something up, such as a ready weapon."""
_RISK = 0.25
"""Off that of one that may break the weapon."""


def answer(game: Game, question: Choose) -> Choice:
    """What the figure who is asked would choose. It is always allowed."""
    if question.key == "defense":
        return _defense(game, game[question.figure], question)
    return Choice(option=question.default)


def _merit(figure: Figure, option: Option) -> float:
    ground = temper_of(figure).retreats_for if option.hexes else 0
    return (option.chance or 0) - ground - _DRAWBACK * bool(option.cost) - _RISK * bool(option.risk)


def _best(figure: Figure, question: Choose) -> Option:
    """Of the figure's own defenses. Nobody is thrown in the way of another's blow."""
    own = (
        option
        for option in question.options
        if not option.reason and option.id.startswith(("parry", "block", "dodge", NO_DEFENSE))
    )
    return max(own, key=lambda option: _merit(figure, option) - 0.001 * (option.id == NO_DEFENSE))


def _taken(figure: Figure, option: Option, near: list[Figure]) -> Choice:
    """Against one foe the rule's own retreat is the best. Among more, it must watch its back."""

    def exposure(way: tuple[Hex, int]) -> float:
        at, facing = way[0], (figure.facing + way[1]) % 6
        return sum(EXPOSED[arc_of(at, facing, foe.hex)] for foe in near if foe.hex != at)

    if not option.hexes or len(near) < 2:
        return Choice(option=option.id)
    at, turn = min(product(option.hexes, (0, 1, -1)), key=exposure)
    return Choice(option=option.id, hexes=(at,), turn=turn)


def _defense(game: Game, figure: Figure, question: Choose) -> Choice:
    best, foes = _best(figure, question), game.state.foes_of(figure)
    near = [f for f in foes if not f.tag.hidden and f.hex.distance(figure.hex) <= _AT_HAND]
    # Effort is saved for a wound that would matter.
    if can_spare_effort(figure) and best.id != NO_DEFENSE and (best.chance or 0) < 0.7:
        for extra in (extra for extra in question.extras if extra.cost and not extra.reason):
            if extra.id == dodge_and_drop.ID and near:
                # Nobody lies down at a foe's feet.
                continue
            other = _best(figure, question.with_extras((extra.id,)))
            if _merit(figure, other) - _merit(figure, best) >= _WORTH_EFFORT:
                return _taken(figure, other, near).but(extras=(extra.id,))
    return _taken(figure, best, near)
