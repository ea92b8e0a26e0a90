"""Who is in a fight: not those shut in other rooms, until they see a foe or a friend who has."""

from passado.combat.sequence.party import Party
from passado.combat.space.line_of_sight import clear
from passado.conditions.elsewhere import ELSEWHERE, hold_back, join_fight
from passado.engine.command import Command, on_map
from passado.engine.game import Game
from passado.geometry import Hex
from passado.model.battlefield import Battlefield, Terrain
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.state import State
from passado.wording import listed

_LARGEST_ROOM = 4000
"""In hexes. Anything larger counts as open country."""
_FELL_EARLIER = EffectType("fell earlier", NoData, momentary=False, informs_tactics=False)


def held_back(state: State) -> list[Figure]:
    return [figure for figure in state.having(ELSEWHERE) if not figure.out]


def raise_alarm(game: Game, figure: Figure) -> None:
    """Brings a figure into the fight, with those of its side who can see it."""
    for other in held_back(game.state):
        if other.side == figure.side and clear(game.state, other.hex, figure.hex):
            join_fight(game, other.id)


def sees_a_foe(state: State, figure: Figure) -> bool:
    """Returns whether a figure has in view a foe that is in the fight."""
    foes = (f for f in state.foes_of(figure) if not (f.tag.hidden or f.has(ELSEWHERE)))
    return any(clear(state, figure.hex, foe.hex) for foe in foes)


def notice_foes(game: Game) -> None:
    """Brings into the fight each figure that is held back and has a foe in view."""
    for figure in held_back(game.state):
        if game[figure.id].has(ELSEWHERE) and sees_a_foe(game.state, figure):
            raise_alarm(game, figure)


def _shut_room(field: Battlefield, start: Hex, outsiders: set[Hex]) -> tuple[set[Hex], bool]:
    """Returns some hexes that are open to a hex, and whether walls shut all `outsiders` out."""
    found, seen = [start], {start}
    for at in found:
        if at in outsiders or len(found) > _LARGEST_ROOM:
            return seen, False
        for to, wall in zip(at.neighbors(), field.wall_index.around(at), strict=True):
            barred = (wall and wall.tall) or field.at(to) in (Terrain.WALL, Terrain.ROCK)
            if to not in seen and to in field and not barred:
                seen.add(to)
                found.append(to)
    return seen, True


def hold_back_other_rooms(game: Game) -> None:
    """Leaves out of a new fight the foes that walls and closed doors shut off from the party.

    If that is all of them, those of the nearest room stay in it.
    """
    state, party = game.state, Party.of(game.state)
    present = [f for f in state.figures.values() if not (f.out or f.has(ELSEWHERE))]
    ours = {f.hex for f in present if party.has(f)}
    if not ours:
        return
    foes = [f for f in present if f.npc and f.side not in party.sides]
    foes.sort(key=lambda foe: min(map(foe.hex.distance, ours)))
    open_ground, rooms = set(ours), list[set[Hex]]()
    for foe in foes:
        if any(foe.hex in room for room in rooms):
            continue
        if any(clear(state, foe.hex, at) for at in ours):
            open_ground.add(foe.hex)
            continue
        hexes, shut = _shut_room(state.battlefield, foe.hex, open_ground)
        if shut:
            rooms.append(hexes)
        else:
            open_ground |= hexes
    rooms = rooms if any(foe.hex in open_ground for foe in foes) else rooms[1:]
    if waiting := [foe for foe in foes if any(foe.hex in room for room in rooms)]:
        _set_aside(game, waiting, "shut off from the party")


def _set_aside(game: Game, figures: list[Figure], why: str = "") -> None:
    for figure in figures:
        hold_back(game, figure.id)
    names, verb = listed([figure.name for figure in figures]), "are" if figures[1:] else "is"
    game.note(f"{names} {verb} not yet in the fight.", working=why, secret=True)


class HoldBack(Command):
    """Says whether some figures are not yet in the fight."""

    kind = "hold-back"
    anytime = True
    figures: tuple[str, ...]
    on: bool = True

    def run(self, game: Game) -> None:
        chosen = (on_map(game, figure_id) for figure_id in self.figures)
        changing = [figure for figure in chosen if figure.has(ELSEWHERE) != self.on]
        if not self.on:
            for figure in changing:
                join_fight(game, figure.id)
        elif changing:
            _set_aside(game, changing)


def mark_the_fallen(game: Game) -> None:
    """Records, as a new fight begins, who outside the party is already out of it."""
    party = Party.of(game.state)
    for figure in game.state.figures.values():
        if figure.out and not party.has(figure):
            game.add_effect(figure.id, _FELL_EARLIER.make({}))
        elif figure.has(_FELL_EARLIER):
            game.remove_effects(figure.id, _FELL_EARLIER)


def fell_earlier(figure: Figure) -> bool:
    """Returns whether a figure has been out since an earlier fight of the evening."""
    return figure.has(_FELL_EARLIER) and bool(figure.out)


def takes_part(figure: Figure) -> bool:
    """Returns whether a figure is or was in the latest fight."""
    return not (figure.has(ELSEWHERE) or fell_earlier(figure))
