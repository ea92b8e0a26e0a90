"""What each temperament cares about."""

import re

from passado.combat.body.steeds import SAPIENT_IQ
from passado.conditions.berserk import BERSERK
from passado.model.figure import Figure, Temperament
from passado.model.sheet import Mode
from passado.records import record
from passado.traits.registry import has_trait
from passado.traits.temper import COWARDICE


@record(kw_only=True)
class TemperamentWeights:
    caution: float
    """What harm to itself weighs against the same harm to a foe."""
    retreats_for: float
    """The least that a retreat must add to the chance of a defense."""
    reserve: float
    """The share of its FP that it will not spend on extra effort."""
    guard: int
    """The bonus that it puts on its torso, where concentrated defense is in force."""
    charges: bool = False
    """Whether it charges whatever the odds."""
    shuns_melee: bool = False
    takes_cover: bool = False


_WEIGHTS = {
    Temperament.RECKLESS: TemperamentWeights(
        caution=0.35, retreats_for=1, reserve=0.4, guard=0, charges=True
    ),
    Temperament.STEADY: TemperamentWeights(caution=1.5, retreats_for=0.15, reserve=0.6, guard=2),
    Temperament.CAUTIOUS: TemperamentWeights(
        caution=3, retreats_for=0.01, reserve=0.7, guard=3, takes_cover=True
    ),
    Temperament.DISTANT: TemperamentWeights(
        caution=3, retreats_for=0, reserve=0.6, guard=0, shuns_melee=True, takes_cover=True
    ),
}
_BERSERK = TemperamentWeights(caution=0, retreats_for=1, reserve=0.4, guard=0, charges=True)
_NO_WILL_OF_ITS_OWN = re.compile(r"(?i)(automaton|slave mentality|(wild|domestic) animal)\b")


def weights_of(figure: Figure) -> TemperamentWeights:
    """Returns what a figure cares about. A coward whom the GM has left steady is cautious."""
    temperament = figure.tag.temperament
    if figure.has(BERSERK):
        return _BERSERK
    if temperament is Temperament.STEADY and has_trait(figure.sheet.traits, COWARDICE):
        temperament = Temperament.CAUTIOUS
    return _WEIGHTS[temperament]


def is_beast(figure: Figure) -> bool:
    """Returns whether a figure's IQ is too low to feint, keep a guard or open a door."""
    return figure.sheet.iq < SAPIENT_IQ


def can_spare_fp(figure: Figure) -> bool:
    return figure.fp - 1 >= max(4, weights_of(figure).reserve * figure.sheet.fp)


def can_spare_effort(figure: Figure) -> bool:
    """Returns whether it would spend 1 FP on extra effort, as no animal or mindless thing does."""
    if is_beast(figure) or not can_spare_fp(figure):
        return False
    return not any(map(_NO_WILL_OF_ITS_OWN.match, figure.sheet.traits))


def can_afford(figure: Figure, mode: Mode) -> bool:
    """Returns whether a figure can pay an attack's FP without becoming very tired."""
    cost = mode.limits.fp if mode.limits and figure.sheet.fp else 0
    return not cost or 3 * (figure.fp - cost) >= figure.sheet.fp
