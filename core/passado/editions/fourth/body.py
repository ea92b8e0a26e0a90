"""Hit locations, and the scores that wounds and fatigue wear down."""

import math

from passado.combat.base.attack_types import Location
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.traits.unkillable import is_durable

LOCATIONS = (
    Location("torso", Part.TORSO, 0),
    Location("vitals", Part.VITALS, -3),
    Location("skull", Part.SKULL, -7),
    Location("face", Part.FACE, -5),
    Location("eye", Part.EYE, -9),
    Location("neck", Part.NECK, -5),
    Location("groin", Part.GROIN, -3),
    Location("right arm", Part.ARM, -2, "right"),
    Location("left arm", Part.ARM, -2, "left"),
    Location("right hand", Part.HAND, -4, "right"),
    Location("left hand", Part.HAND, -4, "left"),
    Location("right leg", Part.LEG, -2, "right"),
    Location("left leg", Part.LEG, -2, "left"),
    Location("right foot", Part.FOOT, -4, "right"),
    Location("left foot", Part.FOOT, -4, "left"),
)
_ROWS = {
    (3, 4): ("skull",),
    (5,): ("face",),
    (6, 7): ("right-leg",),
    (8,): ("right-arm",),
    (9, 10): ("torso",),
    (11,): ("groin",),
    (12,): ("left-arm",),
    (13, 14): ("left-leg",),
    (15,): ("right-hand", "left-hand"),
    (16,): ("right-foot", "left-foot"),
    (17, 18): ("neck",),
}
RANDOM_LOCATIONS = {total: ids for totals, ids in _ROWS.items() for total in totals}
SKULL_DR = 2


def reeling(figure: Figure) -> bool:
    return 3 * figure.hp < figure.sheet.hp and not is_durable(figure.sheet)


def very_tired(figure: Figure) -> bool:
    return 3 * figure.fp < figure.sheet.fp


def _halved(figure: Figure, score: int) -> int:
    """Returns a score halved for reeling and again for being very tired, rounded up."""
    return math.ceil(score / ((2 if reeling(figure) else 1) * (2 if very_tired(figure) else 1)))


def move(figure: Figure) -> int:
    """Returns a figure's Move, which wounds and fatigue halve before encumbrance is applied."""
    sheet = figure.sheet
    if not sheet.encumbrance or not (reeling(figure) or very_tired(figure)):
        return _halved(figure, sheet.move)
    return min(sheet.move, max(1, _halved(figure, sheet.basic_move) * (5 - sheet.encumbrance) // 5))


def dodge(figure: Figure) -> int:
    sheet = figure.sheet
    return max(1, _halved(figure, sheet.dodge + sheet.encumbrance) - sheet.encumbrance)


def strength(figure: Figure) -> int:
    return math.ceil(figure.sheet.st / 2) if very_tired(figure) else figure.sheet.st
