"""Who the players' party is. It is only ever what the GM has said, and never a guess."""

from typing import NamedTuple

from passado.engine.command import Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.events import ViewpointChosen
from passado.model.figure import Figure, Tag
from passado.model.state import State
from passado.wording import listed


class Party(NamedTuple):
    """The players' figures, and the NPCs that the GM put on `sides`, who share what they see."""

    sides: frozenset[str] = frozenset()
    has_players: bool = False
    marked_later: frozenset[str] = frozenset()
    """The ids of the players' figures, at a moment before any of them was marked."""

    @classmethod
    def of(cls, state: State) -> "Party":
        """Returns the party of the players' figures or, with none, of the chosen side."""
        # Removed figures count too, or a party that has fled would have no sides.
        if tags := [figure.tag for figure in state.everyone if figure.tag.player]:
            return cls(frozenset(tag.side for tag in tags if tag.home in ("", tag.side)), True)
        return cls(frozenset(filter(None, [state.viewpoint])))

    @property
    def exists(self) -> bool:
        return self.has_players or bool(self.sides)

    def has(self, figure: Figure) -> bool:
        tag = figure.tag
        if tag.player or tag.hidden:
            return tag.player
        if tag.side_guessed and (self.has_players or self.marked_later):
            return figure.id in self.marked_later
        return tag.side in self.sides


def with_home(state: State, tag: Tag, was: Figure | None = None) -> Tag:
    """Returns a tag that is about to be given, with the `home` that it should have.

    A player's figure that goes to a side of strangers does not make them the party.
    """
    if tag.npc:
        return tag.but(home="")
    if was and was.tag.player and was.side == tag.side:
        return tag
    party = Party.of(state)
    others = (figure for figure in state.everyone if figure is not was)
    # Once the fight has begun, a side that is empty now may be joined by foes.
    strangers = state.phase != "setup" or any(f.npc and f.side == tag.side for f in others)
    if tag.side in party.sides or not strangers:
        return tag.but(home="")
    if was and was.tag.player:
        home = was.tag.home or was.side
    else:
        homes = (figure.tag.home or figure.side for figure in state.everyone if figure.tag.player)
        home = next(homes, state.viewpoint)
    return tag.but(home="" if home == tag.side else home)


def all_sides(state: State) -> list[str]:
    """Returns each side that has a figure, on the map or removed."""
    return list(dict.fromkeys(figure.side for figure in state.everyone))


def find_side(state: State, name: str) -> str:
    """Returns the side of that name, in any letter case, or raises `Refused`."""
    sides = all_sides(state)
    if found := [side for side in sides if side.casefold() == name.strip().casefold()]:
        return name if name in found else found[0]
    raise Refused(f"This fight has no side {name!r}. It has {listed(sides) or 'no figures'}.")


class ChooseViewpoint(Command):
    """Says whose view the players are shown while no figure is a player's."""

    kind = "viewpoint"
    anytime = True
    side: str

    def run(self, game: Game) -> None:
        side = find_side(game.state, self.side)
        if side != game.state.viewpoint:
            game.emit(ViewpointChosen(viewpoint=side))
            game.note(f"The players are shown what the {side} side sees.", secret=True)
