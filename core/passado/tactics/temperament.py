"""What each temperament cares about."""

from dataclasses import dataclass

from passado.model.figure import Figure, Temperament


@dataclass(frozen=True, kw_only=True)
class Temper:
    caution: float
    """What harm to itself weighs against the same harm to a foe."""
    retreats_for: float
    """The least that a retreat must add to the chance of a defense."""
    reserve: float
    """The share of its FP that it will not spend on extra effort."""
    guard: int
    """The bonus that it puts on its torso, where concentrated defense is in force."""
    charges: bool = False
    """Whatever the odds."""
    shuns_melee: bool = False
    takes_cover: bool = False


_SAPIENT = 6
_TEMPERS = {
    Temperament.RECKLESS: Temper(caution=0.35, retreats_for=1, reserve=0.4, guard=0, charges=True),
    Temperament.STEADY: Temper(caution=1.5, retreats_for=0.15, reserve=0.6, guard=2),
    Temperament.CAUTIOUS: Temper(
        caution=3, retreats_for=0.01, reserve=0.7, guard=3, takes_cover=True
    ),
    Temperament.DISTANT: Temper(
        caution=3, retreats_for=0, reserve=0.6, guard=0, shuns_melee=True, takes_cover=True
    ),
}


def temper_of(figure: Figure) -> Temper:
    return _TEMPERS[figure.tag.temperament]


def is_beast(figure: Figure) -> bool:
    """Too simple to feint, keep a guard or work a door."""
    return figure.sheet.iq < _SAPIENT


def can_spare_effort(figure: Figure) -> bool:
    return figure.fp - 1 >= max(4, temper_of(figure).reserve * figure.sheet.fp)
