"""A target's speed, which adds to the range of a shot at it."""

from typing import TypedDict

from passado.combat.movement.flying import FLYING
from passado.combat.planning.move_allowance import hexes_in
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure

_FASTEST_IGNORED = 10
"""The yards a second up to which the speed of a figure on the ground is ignored."""


class Speed(TypedDict):
    yards: int


SPEED = EffectType("speed", Speed, bears_on_injury=False)
"""The yards that a figure moved on its last turn, if that counts against a shot."""


def record_speed(game: Game, figure_id: str) -> None:
    """Records the speed of a figure whose turn is ending, and of its mount."""
    figure, turn = game[figure_id], game.state.turn_of(figure_id)
    if turn is None or turn.only is not None:
        return
    yards = max(hexes_in(turn.path), turn.start.distance(figure.hex)) if turn.path else 0
    carrier = game.state.carrier(figure)
    counts = yards > (0 if carrier.has(FLYING) else _FASTEST_IGNORED)
    for moved in dict.fromkeys((figure_id, carrier.id)):
        if counts:
            game.add_effect(moved, SPEED.make({"yards": yards}, ends=figure.through_next_turn()))
        else:
            game.remove_effects(moved, SPEED)


def speed_of(figure: Figure) -> int:
    """Returns the yards a second that count against a shot. One who has since fallen has none."""
    speed = SPEED.of(figure)
    return speed["yards"] if speed and not figure.posture.lying else 0
