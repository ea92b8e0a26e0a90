"""Which creatures can be ridden, and which are in a fight only to be ridden."""

from passado.combat.body.body_types import has_hands
from passado.model.figure import Figure, Temperament
from passado.model.sheet import Sheet
from passado.model.state import State
from passado.traits.body_shapes import legs

SAPIENT_IQ = 6


def can_carry(mount: Sheet, rider: Sheet) -> bool:
    """Returns whether a body is bigger than a rider's, and has a back to sit on."""
    return mount.size > rider.size and (not has_hands(mount) or legs(mount) > 2)


def is_riding_animal(figure: Figure) -> bool:
    """Returns whether a figure is a big domestic beast. A reckless one fights like any other."""
    sheet = figure.sheet
    return (
        sheet.size > 0
        and sheet.iq < SAPIENT_IQ
        and ("Mount" in sheet.skills or "Domestic Animal" in sheet.traits)
        and figure.tag.temperament is not Temperament.RECKLESS
    )


def is_steed(state: State, figure: Figure) -> bool:
    """Returns whether a figure is a riding animal with no quarrel of its own.

    One has a quarrel only if its side is all riding animals, and nobody else has a foe.
    """
    if not is_riding_animal(figure):
        return False
    sides = {other.side for other in state.everyone if not is_riding_animal(other)}
    return figure.side in sides or len(sides) > 1
