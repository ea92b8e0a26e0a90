"""Answers to the choices that come up in play."""

from itertools import product

from passado.combat.attacks.defense import NO_DEFENSE
from passado.engine.game import Game
from passado.engine.questions import Choice, Choose, Option
from passado.geometry import Hex, arc_of
from passado.magic.blocking import OPTION_PREFIX
from passado.magic.running import LAPSE, UPKEEP
from passado.model.figure import Figure
from passado.options import dodge_and_drop
from passado.tactics.facing import EXPOSED
from passado.tactics.temperament import can_spare_effort, can_spare_fp, weights_of

_WORTH_EFFORT = 0.18
"""The least that 1 FP must add to the chance of a defense."""
_AT_HAND = 3
"""The yards within which a foe counts as near."""
_DRAWBACK = 0.1
"""The penalty to the merit of a defense that gives something up, such as a ready weapon."""
_RISK = 0.25
"""The penalty to the merit of a defense that may break the weapon."""


def answer(game: Game, question: Choose) -> Choice:
    """Returns what the figure who is asked would choose. It is always allowed."""
    if question.key == "defense":
        return _defense(game, game[question.figure], question)
    if question.key == UPKEEP and not can_spare_fp(game[question.figure]):
        return Choice(option=LAPSE)
    return Choice(option=question.default)


def _merit(figure: Figure, option: Option) -> float:
    ground = weights_of(figure).retreats_for if option.hexes else 0
    drawback, risk = _DRAWBACK if option.cost else 0, _RISK if option.risk else 0
    return (option.chance or 0) - ground - drawback - risk


def _best(figure: Figure, question: Choose) -> Option:
    """Returns the best of a figure's own defenses, leaving out a friend's intervention."""
    own = (
        option
        for option in question.options
        if not option.reason and option.id.startswith(("parry", "block", "dodge", NO_DEFENSE))
    )
    return max(
        own, key=lambda option: _merit(figure, option) - (0.001 if option.id == NO_DEFENSE else 0)
    )


def _taken(figure: Figure, option: Option, near: list[Figure]) -> Choice:
    """Returns the choice of a defense. Among several foes, a retreat keeps them from its back."""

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
    spells = (o for o in question.options if o.id.startswith(OPTION_PREFIX) and not o.risk)
    spell = max(spells, key=lambda option: option.chance or 0, default=None)
    worth_it = spell and (spell.chance or 0) - (best.chance or 0) >= _WORTH_EFFORT
    if spell and worth_it and can_spare_fp(figure):
        return Choice(option=spell.id)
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
