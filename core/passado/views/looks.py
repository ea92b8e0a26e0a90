"""How a figure is drawn on the map."""

from typing import NamedTuple

from passado.armory.appearance import drawing_of, held_drawings
from passado.combat.gm.add_from_roster import starting_grips
from passado.geometry import Hex
from passado.model.drawings import PEOPLE, SIZES, TWO_HANDED
from passado.model.figure import Figure, Posture, Tag
from passado.model.sheet import Sheet

_SCALES = dict(zip(SIZES, (0.72, 0.8, 0.88, 1, 1.14, 1.2), strict=True))
_GROPING = ("zombie", "ghost")


class Look(NamedTuple):
    """The parts that a figure's drawing is made of."""

    body: str
    right: str = ""
    """The drawing of its right arm and what that holds, or "" if it needs none."""
    left: str = ""
    posture: Posture = Posture.STANDING
    saddled: bool = False

    @property
    def person(self) -> bool:
        return self.body in PEOPLE


def look_of(figure: Figure) -> Look:
    body = drawing_of(figure.sheet)
    if body not in PEOPLE:
        return Look(body, saddled=body == "horse" and figure.rider is not None)
    free = "reaching" if body in _GROPING else "empty"
    right, left = (free if held == "empty" else held for held in held_drawings(figure))
    if right in TWO_HANDED and left == free:
        left = ""
    elif left in TWO_HANDED and right == free:
        right = ""
    return Look(body, right, left, Posture.STANDING if figure.mount else figure.posture)


def starting_look(sheet: Sheet) -> Look:
    """Returns the look of a sheet's figure as it starts a fight."""
    figure = Figure(id="", sheet=sheet, tag=Tag(name=""), hex=Hex(0, 0), hp=1, fp=1)
    return look_of(figure.but(grips=starting_grips(figure)))


def scale_of(figure: Figure) -> float:
    """Returns the scale of a one-hex figure. The largest still leaves its neighbors room."""
    return _SCALES[max(SIZES[0], min(SIZES[-1], figure.sheet.size))]
