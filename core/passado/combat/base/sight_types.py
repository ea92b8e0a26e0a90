"""Looking at a figure or a hex, and how well it is made out."""

from typing import NamedTuple

from passado.model.figure import Figure


class Looking(NamedTuple):
    """An observer, and what it is trying to make out."""

    observer: Figure
    target: Figure | None
    """The figure that is looked at, or None for bare ground."""
    yards: int
    darkness: int
    """The darkness at the target, from 0 to 10."""


class Sight(NamedTuple):
    """How well an observer makes something out."""

    penalty: int = 0
    """To its attacks, from 0 to −10."""
    cause: str = ""
    """The penalty's label, such as "darkness"."""
    blind: bool = False
    """Whether it cannot see the target at all. Its attacks are then at 9 at most and fall at
    random, and it defends against the target at −4."""
    located: bool = False
    """Whether it knows the target's hex although it is blind to it."""

    @property
    def finds(self) -> bool:
        """Returns whether the observer knows just where the target is."""
        return self.located or not self.blind
