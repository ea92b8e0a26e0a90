"""What can be guessed about the sides: who joins which, where, and what to call the fight."""

import math
from collections.abc import Collection, Iterable

from passado.combat.sequence.figure_names import kind_of
from passado.combat.sequence.party import Party
from passado.combat.space.occupancy import obstacle
from passado.geometry import Hex
from passado.model.figure import SIDES, Figure, Tag
from passado.model.sheet import Sheet
from passado.model.state import State

_GAP = 3
"""Yards between a squad that has just come and its foes. Any nearer is taken for a friend."""
_LOOK_AROUND = 20


def guess_side(state: State, sheet: Sheet, at: Hex, tag: Tag, *, placed: bool = False) -> str:
    """Returns the likeliest side for a new figure.

    It joins others with the same sheet, or its neighbor if it is `placed` by hand, or else the
    foes.
    """
    figures = [figure for figure in state.figures.values() if tag.lurks or not figure.tag.lurks]
    players = [figure.tag.home or figure.side for figure in figures if not figure.npc]
    if players and not tag.npc:
        return players[0]
    party = set(players) or {SIDES[0]}
    taken = {figure.side for figure in figures} | (party if tag.lurks else set())
    if tag.lurks:
        # Nobody is hidden from their own side.
        figures = [figure for figure in figures if figure.side not in party]
    if twin := next((f for f in figures if f.npc and f.sheet.name == sheet.name), None):
        return twin.side
    figures.sort(key=lambda figure: figure.hex.distance(at))
    # The first two are foes however near they are, since a duel is set up face to face.
    if placed and state.phase == "setup" and figures[1:] and figures[0].hex.distance(at) < _GAP:
        return figures[0].side
    if players or not placed:
        figures = [figure for figure in figures if figure.side not in party]
    if figures and len(taken) > 1:
        return figures[0].side
    return next((side for side in SIDES if side not in taken), SIDES[-1])


def home_side(state: State, marked: Collection[str]) -> str | None:
    """Returns the side on which to gather the players' figures, or None if they are rivals."""
    figures = [figure for figure in state.figures.values() if not figure.tag.lurks]
    settled = {f.side for f in figures if not f.npc and f.id not in marked}
    duel = len(figures) == 2 and len(marked) == 1
    # A third hero shows that the first two, who were taken for a duel, are a party.
    if duel or (len(settled) > 1 and any(figure.npc for figure in figures)):
        return None
    if SIDES[0] in settled & Party.of(state).sides:
        return SIDES[0]

    def lead(side: str) -> int:
        return sum(-1 if figure.npc else 1 for figure in figures if figure.side == side)

    return max(dict.fromkeys(figure.side for figure in figures if not figure.npc), key=lead)


def clear_of_foes(state: State, at: Hex, side: str, hexes: int) -> Hex:
    """Returns the nearest hex where a group of so many hexes is clear of its foes, or `at`."""
    foes = [f.hex for f in state.figures.values() if f.side != side and not f.tag.lurks]
    gap = _GAP + math.ceil(math.sqrt(hexes / 3))
    for to in sorted(
        at.within(_LOOK_AROUND), key=lambda to: (to.distance(at), abs(to.center[1] - at.center[1]))
    ):
        if all(to.distance(foe) >= gap for foe in foes) and not obstacle(state, to):
            return to
    return at


def title_for(figures: Iterable[Figure]) -> str:
    """Returns a title such as "Knight against 8 × Orc", or "" if there are not two sides."""
    sides: dict[str, list[Figure]] = {}
    for figure in sorted(figures, key=lambda figure: figure.npc):
        sides.setdefault(figure.side, []).append(figure)
    return " against ".join(map(known_as, list(sides.values())[:3])) if len(sides) > 1 else ""


def known_as(side: list[Figure]) -> str:
    """Returns a short name for a side's figures, such as "3 × Orc and Ogre"."""
    kinds = [kind_of(figure.name) for figure in side]
    alike = kinds.count(kinds[0])
    first = f"{alike} × {kinds[0]}" if alike > 1 else side[0].name
    others = [figure.name for figure, kind in zip(side, kinds, strict=True) if kind != kinds[0]]
    return " and ".join([first, f"{len(others)} others"] if others[1:] else [first, *others])
