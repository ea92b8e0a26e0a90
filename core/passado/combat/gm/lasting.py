"""The GM's commands for lasting areas and lights."""

from collections.abc import Iterator

from pydantic import Field

from passado.combat.attacks.areas import LARGEST_AREA
from passado.combat.body.lamps import LAMPS, lamps_on
from passado.combat.space.lasting import (
    TORCH_YARDS,
    areas_in,
    end_lasting,
    hexes_around,
    lay_area,
    lay_light,
)
from passado.engine.command import Action, Command, FigureCommand
from passado.engine.game import Game
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.events import WallsChanged
from passado.model.figure import Figure
from passado.model.lasting import MOST_LIGHTS, TORCHLIGHT, WIDEST_LIGHT, AreaKind, Light
from passado.model.state import State
from passado.wording import capitalized, counted

LONGEST_AREA = 86_400
"""The most seconds for which the GM lays an area."""


def _log(game: Game, text: str, working: str = "") -> None:
    # The players are told by their own view, if they can see the place.
    if game.state.phase != "setup":
        game.note(text, working=working, kind="gm", public="")


class _AtHex(Command):
    anytime = True
    at: Hex

    def check_on_map(self, game: Game) -> None:
        if self.at not in game.state.battlefield:
            raise Refused("That hex is off the map.")


class LayLasting(_AtHex):
    """The GM lays fire, smoke, fog, darkness or grease around a hex."""

    kind = "lasting-area"
    what: AreaKind
    radius: int = Field(default=1, ge=1, le=LARGEST_AREA)
    seconds: int | None = Field(default=None, ge=1, le=LONGEST_AREA)
    penalty: int = Field(default=10, ge=1, le=10)

    def run(self, game: Game) -> None:
        self.check_on_map(game)
        if self.what is AreaKind.ATTACK:
            raise Refused("Only an attack leaves such a cloud.")
        hexes = hexes_around(game.state, self.at, self.radius)
        key = lay_area(game, self.what, hexes, self.seconds, penalty=self.penalty)
        if not areas_in(game.state)[key].hexes:
            raise Refused(f"There can be no {self.what} there.")
        time = f"for {counted(self.seconds, 'second')}" if self.seconds else "until it is removed"
        working = f"radius {self.radius}, {time}"
        _log(game, f"The GM lays {self.what}.", working=working)


class PlaceLight(_AtHex):
    """The GM makes a light part of the map."""

    kind = "place-light"
    radius: int = Field(default=TORCH_YARDS, ge=0, le=WIDEST_LIGHT)
    darkness: int = Field(default=TORCHLIGHT, ge=0, le=9)

    def run(self, game: Game) -> None:
        self.check_on_map(game)
        lights = game.state.battlefield.lights
        if len(lights) >= MOST_LIGHTS:
            raise Refused(f"A map has {MOST_LIGHTS:,} lights at most.")
        light = Light(at=self.at.center, radius=self.radius, darkness=self.darkness)
        game.emit(WallsChanged(lights={max(lights, default=0) + 1: light}))
        working = counted(self.radius, "yard")
        _log(game, "The GM places a light.", working=working)


def removable_at(state: State, at: Hex) -> tuple[int, bool, str] | None:
    """Returns what `RemoveLasting` would take from a hex: its key, whether it is one of the map's
    own lights, and its name. A light comes before an area, and the newest first.
    """
    for key, thing in reversed(state.lasting.items()):
        if isinstance(thing, Light):
            bearer = state.figures.get(thing.bearer or "")
            if at == (bearer.hex if bearer else None if thing.bearer else Hex.at(*thing.at)):
                return key, False, thing.name
    for key, light in reversed(state.battlefield.lights.items()):
        if Hex.at(*light.at) == at:
            return key, True, light.name
    areas = reversed(areas_in(state).items())
    return next(((key, False, area.name) for key, area in areas if at in area.hexes), None)


class RemoveLasting(_AtHex):
    """The GM takes away a light or an area that is in a hex."""

    kind = "remove-lasting"

    def run(self, game: Game) -> None:
        if not (found := removable_at(game.state, self.at)):
            raise Refused("There is no light or lasting area there.")
        key, of_the_map, name = found
        if of_the_map:
            game.emit(WallsChanged(lights={key: None}))
        else:
            end_lasting(game, key)
        _log(game, f"The GM removes the {name}.")


def _borne(state: State, figure_id: str, lamp: str) -> int | None:
    lights = ((key, it) for key, it in state.lasting.items() if isinstance(it, Light))
    return next((key for key, it in lights if (it.bearer, it.name) == (figure_id, lamp)), None)


class CarryLight(FigureCommand):
    """Lights a torch, a lantern or a candle that moves with a figure, or puts it out."""

    kind = "carry-light"
    lamp: str = "torch"
    on: bool = True

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if self.lamp not in LAMPS:
            raise Refused("A figure can carry a torch, a lantern or a candle.")
        key = _borne(game.state, figure.id, self.lamp)
        if self.on and key is None:
            game.note(f"{figure.name} lights a {self.lamp}.", figure.id)
            lay_light(game, figure.id, name=self.lamp, radius=LAMPS[self.lamp])
        elif key is not None and not self.on:
            game.note(f"{figure.name} puts out the {self.lamp}.", figure.id)
            end_lasting(game, key)


def lamp_switch(state: State, figure: Figure, lamp: str) -> Action:
    """Returns the control that lights a figure's lamp or puts it out."""
    on = _borne(state, figure.id, lamp) is not None
    return Action(
        id=f"light:{lamp}",
        label=capitalized(lamp),
        detail=f"Darkness is −{TORCHLIGHT} at worst within {counted(LAMPS[lamp], 'yard')}.",
        group="Light",
        command=CarryLight(figure=figure.id, lamp=lamp, on=not on),
        on=on,
    )


def lamp_actions(game: Game, figure: Figure) -> Iterator[Action]:
    """Yields a switch for each lamp that a figure has lit, or carries on a map with darkness."""
    state = game.state
    carried = lamps_on(figure.sheet) if state.battlefield.darkness else []
    for lamp in LAMPS:
        if lamp in carried or _borne(state, figure.id, lamp) is not None:
            yield lamp_switch(state, figure, lamp)
