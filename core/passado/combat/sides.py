"""What can be guessed about the sides: who joins which, where, and what to call the fight."""

import math
from collections.abc import Iterable

from passado.combat.ground import obstacle
from passado.combat.naming import kind_of
from passado.geometry import Hex
from passado.model.figure import SIDES, Figure, Tag
from passado.model.sheet import Sheet
from passado.model.state import State

_GAP = 3
"""Yards between a squad that has just come and its foes."""
_LOOK_AROUND = 20


def party_sides(state: State) -> set[str]:
    """Those with a player's figure, or else the first."""
    return {figure.side for figure in state.figures.values() if not figure.npc} or {SIDES[0]}


def guess_side(state: State, sheet: Sheet, at: Hex, tag: Tag) -> str:
    """Like joins like; the second kind of fighter opposes the first; others join the nearest."""
    figures = list(state.figures.values())
    sides = {figure.side for figure in figures}
    if tag.lurks:
        # Nobody is hidden from their own side.
        theirs = party_sides(state)
        figures = [figure for figure in figures if figure.side not in theirs]
        if not figures:
            return next((side for side in SIDES if side not in theirs), SIDES[-1])
        sides |= theirs
    if twin := next((f for f in figures if f.sheet.name == sheet.name), None):
        return twin.side
    if len(sides) < 2:
        return next(side for side in SIDES if side not in sides)
    return min(figures, key=lambda figure: figure.hex.distance(at)).side


def clear_of_foes(state: State, at: Hex, side: str, hexes: int) -> Hex:
    """The nearest middle for a group that fills so many hexes, or else `at`."""
    foes = [figure.hex for figure in state.figures.values() if figure.side != side]
    gap = _GAP + math.ceil(math.sqrt(hexes / 3))
    for to in sorted(
        at.within(_LOOK_AROUND), key=lambda to: (to.distance(at), abs(to.center[1] - at.center[1]))
    ):
        if all(to.distance(foe) >= gap for foe in foes) and not obstacle(state, to):
            return to
    return at


def title_for(figures: Iterable[Figure]) -> str:
    """Such as "Knight against 8 × Orc". Empty without two sides."""
    sides: dict[str, list[Figure]] = {}
    for figure in sorted(figures, key=lambda figure: figure.npc):
        sides.setdefault(figure.side, []).append(figure)
    return " against ".join(map(_known_as, list(sides.values())[:3])) if len(sides) > 1 else ""


def _known_as(side: list[Figure]) -> str:
    kinds = [kind_of(figure.name) for figure in side]
    alike = kinds.count(kinds[0])
    first = f"{alike} × {kinds[0]}" if alike > 1 else side[0].name
    others = [figure.name for figure, kind in zip(side, kinds, strict=True) if kind != kinds[0]]
    return " and ".join([first, f"{len(others)} others"] if others[1:] else [first, *others])
