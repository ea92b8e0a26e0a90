"""What can be guessed about the sides: who joins which, where, and what to call the fight."""

import math
from collections.abc import Collection, Iterable
from itertools import chain, count

from passado.combat.sequence.figure_names import kind_of
from passado.combat.sequence.party import Party
from passado.combat.space.occupancy import obstacle, passable, within_steps
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.events import Tagged
from passado.model.figure import SIDES, Figure, Tag
from passado.model.sheet import Sheet
from passado.model.state import State

_GAP = 3
"""Yards between a squad that has just come and its foes. Any nearer is taken for a friend."""
_LOOK_AROUND = 20


def guess_side(state: State, sheet: Sheet, at: Hex, tag: Tag, *, placed: bool = False) -> str:
    """Returns the side for a newcomer. An NPC is never put on the party's.

    An NPC joins one of its kind or, if it was `placed` by hand, its neighbor. Any other is a foe.
    """
    if tag.player:
        return side_for_players(state)
    figures = [figure for figure in state.figures.values() if tag.lurks or not figure.tag.lurks]
    party = {figure.tag.home or figure.side for figure in state.everyone if figure.tag.player}
    party = party or {state.viewpoint} - {""}
    likely_party = party or {SIDES[0]}
    # Nobody is hidden from their own side.
    barred = likely_party if tag.lurks else party
    taken = {figure.side for figure in figures} | barred
    figures = [figure for figure in figures if figure.npc and figure.side not in barred]
    if twin := next((figure for figure in figures if figure.sheet.name == sheet.name), None):
        return twin.side
    figures.sort(key=lambda figure: figure.hex.distance(at))
    # The first two are foes however near they are, since a duel is set up face to face.
    if placed and state.phase == "setup" and figures[1:] and figures[0].hex.distance(at) < _GAP:
        return figures[0].side
    if not placed:
        figures = [figure for figure in figures if figure.side not in likely_party]
    if figures and len(taken) > 1:
        return figures[0].side
    return _first_side_but(taken)


def _first_side_but(taken: Collection[str]) -> str:
    spares = (f"Side {number}" for number in count(len(SIDES) + 1))
    return next(side for side in chain(SIDES, spares) if side not in taken)


def side_for_players(state: State, marked: Collection[str] = ()) -> str:
    """Returns the side for a player's figure that the GM has given none.

    It is the other players' side, or else one with no NPC. The `marked` are about to be players'.
    """
    others = [figure for figure in state.everyone if figure.id not in marked]
    if player := next((figure for figure in others if figure.tag.player), None):
        return player.tag.home or player.side
    if state.viewpoint and state.phase != "setup":
        return state.viewpoint
    taken = {figure.side for figure in others if not _gives_way(figure)}
    own = (figure.side for figure in state.figures.values() if figure.id in marked)
    return next((side for side in own if side not in taken), _first_side_but(taken))


def _gives_way(figure: Figure) -> bool:
    # If the party avoided a hidden figure's side, its color would give that figure away.
    return figure.tag.lurks and figure.tag.side_guessed


def vacate_side(game: Game, newcomer: Figure) -> None:
    """Moves hidden NPCs off a side that was guessed both for them and for a player's figure."""
    if newcomer.npc or not newcomer.tag.side_guessed:
        return
    for figure in game.state.figures.values():
        if figure.side == newcomer.side and _gives_way(figure):
            side = guess_side(game.state, figure.sheet, figure.hex, figure.tag)
            game.emit(Tagged(figure=figure.id, tag=figure.tag.but(side=side)))
            game.note(f"{figure.name} changes to the {side} side.", figure.id, secret=True)


def home_side(state: State, marked: Collection[str]) -> str | None:
    """Returns the side on which to gather the players' figures, or None if they are rivals."""
    players = [figure for figure in state.figures.values() if figure.tag.player]
    with_npcs = {figure.side for figure in state.everyone if figure.npc and not _gives_way(figure)}
    alone = all(figure.tag.side_guessed and figure.side not in with_npcs for figure in players)
    if alone and SIDES[0] not in with_npcs:
        return SIDES[0]
    figures = [figure for figure in state.figures.values() if not figure.tag.lurks]
    settled = {figure.side for figure in players if figure.id not in marked}
    duel = len(figures) == 2 and len(marked) == 1
    # A third hero shows that the first two, who were taken for a duel, are a party.
    if duel or (len(settled) > 1 and any(figure.npc for figure in figures)):
        return None
    if SIDES[0] in settled & Party.of(state).sides:
        return SIDES[0]

    def lead(side: str) -> int:
        return sum(-1 if figure.npc else 1 for figure in figures if figure.side == side)

    return max(dict.fromkeys(figure.side for figure in players), key=lead)


def clear_of_foes(state: State, at: Hex, side: str, hexes: int) -> Hex:
    """Returns the nearest center, clear of foes, for a group of so many hexes, or else `at`.

    It is never past a wall from `at`, unless nobody could stand there.
    """
    foes = [f.hex for f in state.figures.values() if f.side != side and not f.tag.lurks]
    gap = _GAP + math.ceil(math.sqrt(hexes / 3))
    near = within_steps(state, at, _LOOK_AROUND) if passable(state, at) else at.within(_LOOK_AROUND)
    for to in sorted(near, key=lambda to: (to.distance(at), abs(to.center[1] - at.center[1]), to)):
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
    """Returns a short name for some figures, such as "8 × Orc and Ogre"."""
    kinds = [kind_of(figure.name) for figure in side]
    alike = kinds.count(kinds[0])
    first = f"{alike} × {kinds[0]}" if alike > 1 else side[0].name
    others = [figure.name for figure, kind in zip(side, kinds, strict=True) if kind != kinds[0]]
    return " and ".join([first, f"{len(others)} others"] if others[1:] else [first, *others])
