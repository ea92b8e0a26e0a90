"""The dice of a collision, such as a slam or a fall."""

import math

from passado.dice import MOST_DICE, Dice

_TERMINAL_VELOCITY = 60


def fall_speed(yards: int) -> int:
    """Returns the yards a second that a body has reached after a fall."""
    return min(round(math.sqrt(21.4 * yards)), _TERMINAL_VELOCITY)


def collision_dice(hp: int, speed: int) -> Dice:
    """Returns the crushing damage that a body of some HP deals at a speed in yards a second."""
    hundredths = hp * speed
    if hundredths < 100:
        return Dice(1, -3 if hundredths <= 25 else -2 if hundredths <= 50 else -1)
    return Dice(min((hundredths + 50) // 100, MOST_DICE))
