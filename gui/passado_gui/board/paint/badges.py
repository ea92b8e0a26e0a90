"""The small icons round a token that show its figure's conditions."""

from functools import cache
from importlib.resources import files

from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from passado.conditions.definition import OTHER_BADGE
from passado.conditions.registry import badges_of
from passado.model.figure import Cover, Figure, Posture
from passado_gui.board.grid import polar, square

_SIGNED_POSTURES = (Posture.CROUCHING, Posture.KNEELING, Posture.SITTING)
_SLOTS = (48, 312, 90, 270, 132, 228)
"""The badges' positions round the token, in degrees, in the order that they are used."""


def badges(figure: Figure) -> list[str]:
    """Returns the names of a figure's badges, most important first. Secret conditions get none."""
    of_conditions = badges_of(figure)
    if figure.out:
        return [of_conditions[0].art]
    names = [badge.art for badge in of_conditions if badge != OTHER_BADGE]
    if figure.sheet.hexes > 1 and figure.posture.sprawled:
        names.append("down")
    if any(grip.unready for grip in figure.grips):
        names.append("unready")
    if figure.posture in _SIGNED_POSTURES:
        names.append(figure.posture.value)
    if figure.tag.cover is not Cover.NONE:
        names.append(f"cover-{figure.tag.cover}")
    if OTHER_BADGE in of_conditions:
        names.append(OTHER_BADGE.art)
    return names


def paint_badges(painter: QPainter, figure: Figure, degrees: float) -> None:
    """Draws a figure's badges, clear of its facing arrow, which is at `degrees`."""
    slots = [slot for slot in _SLOTS if abs((slot - degrees + 180) % 360 - 180) > 35]
    names = badges(figure)
    if len(names) > len(slots):
        names[len(slots) - 1 :] = ["more"]
    for name, slot in zip(names, slots, strict=False):
        _sign(name).render(painter, square(polar(slot, 26.5), 9))


@cache
def _sign(name: str) -> QSvgRenderer:
    return QSvgRenderer((files("passado_assets") / "art" / "badges" / f"{name}.svg").read_bytes())
