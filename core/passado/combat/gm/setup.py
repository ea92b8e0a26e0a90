"""Setting the scene: figures, their places and the ground."""

import re
from itertools import count

from pydantic import Field

from passado.combat.base.edition import EDITION
from passado.combat.body.held_items import first_grips
from passado.combat.body.holds import end_broken_holds
from passado.combat.gm.auto_facing import (
    auto_face,
    facing_enemy,
    newly_threatened,
    turn_from_unseen,
)
from passado.combat.gm.walking_on import closed_up, facing_after, is_walking_on
from passado.combat.riding.mounting import mount_at
from passado.combat.riding.pair import seat
from passado.combat.sequence.figure_names import STRANGER, kind_of, make_way, numbered
from passado.combat.sequence.party import with_home
from passado.combat.sequence.sides import guess_side, vacate_side
from passado.combat.sequence.turns import initiative, leave_turn
from passado.combat.space.occupancy import (
    SOLID,
    can_cross,
    can_stand_in,
    carry,
    make_room,
    nearest_free,
    obstacle,
    occupant,
    place,
    within_steps,
)
from passado.engine.command import Command, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.geometry import COMPASS, Hex
from passado.model.battlefield import Terrain
from passado.model.events import (
    Joined,
    Left,
    OrderChanged,
    Painted,
    Tagged,
    TitleChanged,
    TurnsChanged,
)
from passado.model.figure import Cover, Figure, Tag
from passado.model.shape import shape
from passado.model.sheet import Sheet
from passado.model.state import State
from passado.wording import capitalized, counted, is_secret, listed

LONGEST_NAME = 80
MOST_FIGURES = 500
_FARTHEST_FOR_ROOM = 12


def overriding(
    game: Game, text: str, figure_id: str | None = None, working: str = "", *, secret: bool = False
) -> None:
    """Logs something that the GM did by hand, unless the fight is still being set up."""
    if game.state.phase != "setup":
        game.note(text, figure_id, working=working, kind="gm", secret=secret)


def clean_name(name: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refused("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Refused(f"A name can have at most {LONGEST_NAME} characters.")
    return name


def note_secret_name(game: Game, figure_id: str) -> None:
    """Says in the GM's log who a Stranger is."""
    if (tag := game[figure_id].tag).secret_name:
        game.note(f"{tag.name} is {tag.secret_name}.", figure_id, secret=True)


def _room_near(state: State, at: Hex) -> Hex:
    free = nearest_free(state, at) if at in state.battlefield else None
    if free is None:
        raise Refused("There is no room for a figure there.")
    return free


def _room_for_body(state: State, at: Hex, hexes: int, facing: int) -> Hex:
    """Returns the nearest place for a head from which other figures do not cramp the body."""
    if hexes == 1:
        return at
    taken = {there for figure in state.figures.values() for there in figure.hexes}

    def body(head: Hex) -> list[Hex]:
        return [Hex(head.q + q, head.r + r) for q, r in shape(hexes, facing)]

    def fits(head: Hex) -> bool:
        whole = body(head)
        return taken.isdisjoint(whole) and all(can_cross(state, head, to) for to in whole)

    if taken.isdisjoint(body(at)):
        return at
    return next(filter(fits, within_steps(state, at, _FARTHEST_FOR_ROOM)), at)


def _enter(game: Game, figure: Figure) -> None:
    """Puts a figure on the map, and into the order ahead of the first who is slower."""
    game.emit(Joined(figure=figure))
    order = list(game.state.order)
    slower = (
        i for i, key in enumerate(order) if initiative(game, game[key]) < initiative(game, figure)
    )
    order.insert(next(slower, len(order)), figure.id)
    game.emit(OrderChanged(order=tuple(order)))


class Arrival(Command):
    """A command that puts figures on the map."""

    anytime = True
    hidden: bool = False
    """Whether they arrive hidden."""


class AddFigure(Arrival):
    """Puts a fighter on the map, in the nearest free hex.

    Left to itself it gets a side and a number, and faces the nearest enemy.
    """

    kind = "add"
    sheet: Sheet
    hex: Hex
    side: str | None = None
    facing: int | None = None
    name: str | None = None
    player: bool | None = None
    """Whether it is a player's figure. Left out, it is if `player_rolls` is."""
    player_rolls: bool = False
    defends_itself: bool = False

    def run(self, game: Game) -> None:
        tag = Tag(
            name="",
            player=self.player_rolls if self.player is None else self.player,
            player_rolls=self.player_rolls,
            defends_itself=self.defends_itself,
            side_guessed=not self.side,
            hidden=self.hidden,
            faced=self.facing is not None,
        )
        self.enter(game, tag)

    def enter(self, game: Game, like: Tag, *, first_of_several: bool = False) -> Figure:
        """Adds the figure with a copy of the tag `like`, under its own name and side, and returns
        it.
        """
        state = game.state
        if len(state.figures) >= MOST_FIGURES:
            raise Refused(f"A fight can have at most {MOST_FIGURES} figures.")
        at = _room_near(state, self.hex)
        sheet, changes = EDITION.of(game).adopt(self.sheet)
        kind = clean_name(self.name or sheet.name[:LONGEST_NAME])
        secret_name = kind if is_secret(kind) else ""
        kind = STRANGER if secret_name else kind
        name = numbered(state, kind, like)
        slug = re.sub(r"[\W_]+", "-", name.lower()).strip("-") or "figure"
        # Ids break ties in the turn order, so a hidden figure must not take a visible one's id.
        if like.lurks:
            slug = f"hidden-{slug}"
        if first_of_several and name == kind:
            name += " 1"
        ids = (slug if n == 1 else f"{slug}-{n}" for n in count(1))
        side = clean_name(self.side) if self.side else guess_side(state, sheet, at, like)
        figure = Figure(
            id=next(key for key in ids if key not in state.figures and key not in state.removed),
            sheet=sheet,
            tag=with_home(state, like.but(name=name, secret_name=secret_name, side=side)),
            hex=at,
            hp=sheet.hp,
            fp=sheet.fp,
            grips=first_grips(sheet),
            effects=sheet.habits,
        )
        facing = facing_enemy(game, figure) if self.facing is None else self.facing % 6
        _enter(game, figure.but(hex=_room_for_body(state, at, sheet.hexes, facing), facing=facing))
        if sheet.hexes > 1:
            place(game, figure.id)
        make_way(game, figure.id)
        vacate_side(game, figure)
        if changes and (
            twin := next((f for f in state.figures.values() if f.sheet == sheet), None)
        ):
            working = f"converted as {game[twin.id].name} was"
        else:
            working = "; ".join(changes)
        game.note(f"{name} joins the {figure.side} side.", figure.id, working=working)
        note_secret_name(game, figure.id)
        if not like.faced:
            auto_face(game, newly_threatened(game, figure))
        return game[figure.id]


class CopyFigure(FigureCommand, Arrival):
    """Adds fresh, numbered copies of a figure beside it."""

    kind = "copy"
    copies: int = Field(default=1, ge=1, le=MOST_FIGURES)

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        add = AddFigure(
            sheet=figure.sheet,
            hex=figure.hex,
            side=figure.side,
            facing=figure.facing,
            name=figure.tag.secret_name or kind_of(figure.name),
        )
        like = figure.tag.but(
            cover=Cover.NONE, known=False, hidden=self.hidden or figure.tag.hidden
        )
        for _ in range(self.copies):
            add.enter(game, like)


class RemoveFigure(FigureCommand):
    """Takes a figure off the map. `RestoreFigure` brings it back at any later time."""

    kind = "remove"

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        was_acting = game.state.actor is figure
        game.note(f"The GM takes {figure.name} off the map.", figure.id, kind="gm")
        game.emit(Left(figure=figure.id))
        end_broken_holds(game)
        if was_acting:
            yield from leave_turn(game)
        elif game.state.turn_of(figure.id):
            others = tuple(turn for turn in game.state.turns if turn.figure != figure.id)
            game.emit(TurnsChanged(turns=others))


class RestoreFigure(FigureCommand, Arrival):
    """Brings a removed figure back as it was."""

    kind = "restore"

    def run(self, game: Game) -> None:
        figure = game.state.removed.get(self.figure)
        if figure is None:
            raise Refused("That figure has not been removed.")
        tag = figure.tag.but(hidden=self.hidden or figure.tag.hidden)
        _enter(game, figure.but(hex=_room_near(game.state, figure.hex), tag=tag))
        place(game, figure.id)
        game.note(f"The GM brings {figure.name} back.", figure.id, kind="gm")


class Reposition(Command):
    """Puts figures in other hexes, free of the rules. One that is put on a mount rides it."""

    kind = "reposition"
    anytime = True
    places: dict[str, Hex] = Field(min_length=1)

    def run(self, game: Game) -> None:
        names = [on_map(game, figure_id).name for figure_id in self.places]
        (first, to), *others = self.places.items()
        if not others and (mount := mount_at(game.state, game[first], to)):
            seat(game, first, mount.id)
            overriding(game, f"The GM puts {names[0]} on {mount.name}.")
            return
        staying = {
            key: figure
            for key, figure in game.state.figures.items()
            if key not in self.places and figure.partner not in self.places
        }
        walking = is_walking_on(game.state, *self.places)
        places = closed_up(game.state, self.places) if walking and others else self.places
        # Those who share a hex already may go on sharing one.
        moves = {(game[figure_id].hex, at) for figure_id, at in places.items()}
        if len(moves) > len(set(places.values())):
            raise Refused("Two figures cannot stand in one hex.")
        for at in places.values():
            look = occupant if can_stand_in(game.state.battlefield, at) else obstacle
            if blocker := look(game.state.but(figures=staying), at):
                raise Refused(f"{capitalized(blocker)} is in the way.")
        facing = facing_after(game.state, game[first].hex, to) if walking else None
        carried = {key: at for key, at in places.items() if game[key].rider not in places}
        carry(game, carried)
        for figure_id in carried:
            if facing is not None and not game[figure_id].out:
                place(game, figure_id, facing=facing)
        for figure_id in places:
            # One who lies down may have stretched into a hex that a later one was given.
            make_room(game, figure_id)
        if walking:
            game.note(f"{listed(names)} {'walk' if names[1:] else 'walks'} on.")
        else:
            overriding(game, f"The GM repositions {listed(names)}.")
        turn_from_unseen(game)


class Face(FigureCommand):
    """Turns a figure, free of the rules."""

    kind = "face"
    facing: int

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        place(game, figure.id, facing=self.facing)
        if game.state.phase == "setup" and not figure.tag.faced:
            game.emit(Tagged(figure=figure.id, tag=figure.tag.but(faced=True)))
        if is_walking_on(game.state, figure.id):
            return
        overriding(
            game, f"The GM turns {figure.name} to face {COMPASS[self.facing % 6]}.", figure.id
        )


class Paint(Command):
    """Sets the terrain of some hexes. Nothing solid is put where a figure is."""

    kind = "paint"
    anytime = True
    hexes: tuple[Hex, ...]
    terrain: Terrain

    def run(self, game: Game) -> None:
        state = game.state
        taken = {at for figure in state.figures.values() for at in figure.hexes}
        hexes = [at for at in self.hexes if at in state.battlefield]
        hexes = [at for at in hexes if not (self.terrain in SOLID and at in taken)]
        if not hexes:
            raise Refused(f"There is no room for {self.terrain} there.")
        game.emit(Painted(terrain=dict.fromkeys(hexes, self.terrain)))
        working = f"{self.terrain}, {counted(len(hexes), 'hex', 'hexes')}"
        overriding(game, "The GM changes the map.", working=working)


class Retitle(Command):
    """Names the fight."""

    kind = "retitle"
    anytime = True
    title: str

    def run(self, game: Game) -> None:
        game.emit(TitleChanged(title=clean_name(self.title)))
