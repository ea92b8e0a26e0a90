"""The small signs round a token that say what ails or occupies its figure."""

from functools import cache
from importlib.resources import files

from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from passado.combat.body.holds import GRAPPLED, GRAPPLING, PINNED
from passado.model.figure import CLOSE, OUT_OF_THE_FIGHT, Condition, Cover, Figure, Posture
from passado_gui.board.grid import polar, square

_OWN_SIGN = (
    Condition.STUNNED,
    PINNED,
    GRAPPLED,
    GRAPPLING,
    Condition.CRIPPLED,
    Condition.SHOCK,
    Condition.AIMING,
    Condition.WAITING,
    "dueling",
    "running",
    "sweeping",
)
_SIGNED_POSTURES = (Posture.CROUCHING, Posture.KNEELING, Posture.SITTING)
_SLOTS = (48, 312, 90, 270, 132, 228)
"""Degrees round the token, in the order they fill."""


def badges(figure: Figure) -> list[str]:
    """The names of a figure's badges, the weightiest first. Secrets get none."""
    if figure.out:
        return ["dead" if figure.has(Condition.DEAD) else "unconscious"]
    shown = [effect for effect in figure.effects if not effect.secret]
    kinds = {effect.kind for effect in shown}
    names = [str(kind) for kind in _OWN_SIGN if kind in kinds]
    if PINNED in kinds and GRAPPLED in kinds:
        names.remove(GRAPPLED)
    if figure.sheet.hexes > 1 and figure.posture.sprawled:
        names.append("down")
    if any(grip.unready for grip in figure.grips):
        names.append("unready")
    if figure.posture in _SIGNED_POSTURES:
        names.append(figure.posture.value)
    if figure.tag.cover is not Cover.NONE:
        names.append(f"cover-{figure.tag.cover}")
    if any(e.label and e.kind not in (*_OWN_SIGN, *OUT_OF_THE_FIGHT, CLOSE) for e in shown):
        names.append("other")
    return names


def paint_badges(painter: QPainter, figure: Figure, degrees: float) -> None:
    """Keeps clear of the point, which is at `degrees`."""
    slots = [slot for slot in _SLOTS if abs((slot - degrees + 180) % 360 - 180) > 35]
    names = badges(figure)
    if len(names) > len(slots):
        names[len(slots) - 1 :] = ["more"]
    for name, slot in zip(names, slots, strict=False):
        _sign(name).render(painter, square(polar(slot, 26.5), 9))


@cache
def _sign(name: str) -> QSvgRenderer:
    return QSvgRenderer((files("passado_assets") / "art" / "badges" / f"{name}.svg").read_bytes())
