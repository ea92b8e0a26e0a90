"""Who can shoot at whom, and the ruler, in words for the map."""

from heapq import nsmallest

from passado.catalog import game_of
from passado.combat.space.line_of_sight import blocker, sightline, yards
from passado.combat.space.sight import sight
from passado.geometry import Hex
from passado.model.figure import Cover, Figure, Posture
from passado.model.memo import for_recent
from passado.model.state import State
from passado.records import record
from passado.wording import capitalized, counted, number

_MOST_THREATS = 2


@record
class FireLine:
    start: Hex
    end: Hex
    cover: Cover
    share: float
    """How far along it the cover stands."""
    words: str
    """Its label, such as "prone · behind low wall"."""


def is_shooter(figure: Figure, *, or_thrower: bool = False) -> bool:
    """Returns whether a figure holds a missile weapon.

    A hand weapon that can also be thrown counts only with `or_thrower`.
    """
    held = (figure.sheet.weapon(grip.weapon) for grip in figure.grips)
    return not figure.out and any(
        not mode.melee
        and (or_thrower or not mode.missile.thrown or not any(m.melee for m in weapon.modes))
        for weapon in held
        if not weapon.is_shield
        for mode in weapon.modes
    )


def foes_by_range(state: State, shooter: Figure) -> list[Figure]:
    """Returns a shooter's foes, nearest first."""
    return sorted(state.foes_of(shooter), key=lambda foe: yards(shooter.hex, foe.hex))


def fire_line(state: State, shooter: Figure, target: Figure) -> FireLine:
    line = sightline(state, shooter, target)
    words = [] if target.posture is Posture.STANDING else [str(target.posture)]
    if line.cover is not Cover.NONE:
        words.append(f"{'hidden by' if line.cover is Cover.FULL else 'behind'} {line.by}")
    if line.cover is not Cover.FULL:
        if crowd := [state[who] for who in line.in_the_way if state[who].posture.upright]:
            who = crowd[0].name if len(crowd) == 1 else counted(len(crowd), "figure")
            words.append(f"{who} in the way")
        if (seen := sight(game_of(state), shooter, target)).penalty:
            words.append(f"{seen.cause} {number(seen.penalty)}")
    return FireLine(shooter.hex, target.hex, line.cover, line.share, " · ".join(words) or "clear")


@for_recent
def _shooters(state: State) -> list[Figure]:
    return list(filter(is_shooter, state.figures.values()))


def threats(state: State, figure: Figure) -> list[Figure]:
    """Returns the nearest foes who could shoot at a figure."""
    foes = (other for other in _shooters(state) if other.side != figure.side)
    return nsmallest(_MOST_THREATS, foes, key=lambda foe: yards(figure.hex, foe.hex))


def cover_remarks(state: State, figure: Figure) -> list[str]:
    """Returns remarks on the cover from the nearest shooters, for a figure at the end of a planned
    move.
    """
    lines = ((foe, sightline(state, foe, figure)) for foe in threats(state, figure))
    return [
        f"In the open to {foe.name}"
        if line.cover is Cover.NONE
        else f"{capitalized(line.cover)} cover from {foe.name}: {line.by}"
        for foe, line in lines
    ]


def measured(state: State, a: Hex, b: Hex) -> tuple[str, list[str]]:
    """Returns what the ruler says: a headline, and remarks."""
    remarks = []
    if rise := state.battlefield.height(b) - state.battlefield.height(a):
        remarks.append(f"{abs(rise)} ft {'up' if rise > 0 else 'down'}")
    if name := blocker(state, a, b):
        remarks.append(f"Sight blocked: {name}")
    return counted(yards(a, b), "yard"), remarks
