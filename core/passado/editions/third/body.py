"""Hit locations, and the scores that wounds and fatigue wear down."""

from passado.combat.base.attack_types import Location
from passado.editions.third import derived
from passado.model.figure import Figure
from passado.model.sheet import Part
from passado.traits.unkillable import is_durable

LOCATIONS = (
    Location("torso", Part.TORSO, 0),
    Location("vitals", Part.VITALS, -3),
    Location("brain", Part.SKULL, -7),
    Location("head", Part.FACE, -5),
    Location("eye", Part.EYE, -9),
    *(
        Location(f"{side} {part}", part, penalty, side)
        for part, penalty in ((Part.ARM, -2), (Part.HAND, -4), (Part.LEG, -2), (Part.FOOT, -4))
        for side in ("right", "left")
    ),
)
# The near arm and leg are taken to be the right ones.
_ROWS = {
    (3, 4): ("skull",),
    (5,): ("face",),
    (6,): ("left-arm",),
    (7,): ("right-hand", "left-hand"),
    (8,): ("right-arm",),
    (9, 10, 11): ("torso",),
    (12,): ("left-leg",),
    (13, 14): ("right-leg",),
    (15, 16): ("right-foot", "left-foot"),
    (17, 18): ("vitals",),
}
RANDOM_LOCATIONS = {total: ids for totals, ids in _ROWS.items() for total in totals}

_LAST_POINTS = 3


def reeling(figure: Figure) -> bool:
    low = figure.hp <= _LAST_POINTS and figure.hp < figure.sheet.hp
    return low and not is_durable(figure.sheet)


def very_tired(figure: Figure) -> bool:
    return figure.fp <= _LAST_POINTS and figure.fp < figure.sheet.fp


def move(figure: Figure) -> int:
    full = figure.sheet.move
    divisor = (2 if reeling(figure) else 1) * (2 if very_tired(figure) else 1)
    return max(min(1, full), full // divisor)


def dodge(figure: Figure) -> int:
    """Returns a figure's Dodge. Reeling halves it, except for what traits add."""
    bonus = derived.dodge_bonus(figure.sheet)
    return (figure.sheet.dodge - bonus) // (2 if reeling(figure) else 1) + bonus


def strength(figure: Figure) -> int:
    return max(0, figure.sheet.st - (figure.sheet.fp - figure.fp))
