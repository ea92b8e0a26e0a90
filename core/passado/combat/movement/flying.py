"""Flight: air Move, the hexes that a flyer can cross, and what brings it down."""

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    EACH_SECOND,
    INJURED,
    MOVE,
    TURN_BEGINS,
    TURN_ENDS,
)
from passado.combat.base.injury_types import Injury
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.movement.falling import fall_to
from passado.combat.movement.modes import MOVEMENT_MODES, Costs, Modes, MovementMode
from passado.combat.space.ledges import wall_on
from passado.combat.space.occupancy import can_stand_in, place
from passado.conditions.crippled import CRIPPLED
from passado.conditions.definition import ConditionDef
from passado.conditions.registry import preventing_action
from passado.engine.command import AFTER_COMMAND
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust
from passado.engine.ruleset import Phase
from passado.geometry import Hex, direction_to
from passado.model.battlefield import Battlefield
from passado.model.effect import Effect, NoData
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.records import record

HIGHEST_ALTITUDE = 1000


@record(kw_only=True)
class Flight:
    """How a figure flies."""

    move: int
    """Its air Move, unhurt and with no load."""
    top_speed: int
    winged: bool = False
    """It falls if it is stunned, or if a wing is crippled."""
    hovers: bool = True
    """If not, it must cover a quarter of its top speed each turn."""


FLIGHT = Adjust[Figure, Flight | None](lambda figure: figure)
"""How a figure flies, or None if it does not."""


def flight_of(game: Game, figure: Figure) -> Flight | None:
    return FLIGHT.apply(game, game.state.carrier(figure), None)


def why_grounded(game: Game, figure: Figure) -> str | None:
    """Returns why a figure cannot be in the air now, or None if it can."""
    figure = game.state.carrier(figure)
    flight = flight_of(game, figure)
    if flight is None:
        return f"{figure.name} cannot fly"
    if figure.out or figure.posture is not Posture.STANDING:
        return f"{figure.name} is down"
    if flight.winged and any("wing" in each["name"] for each in CRIPPLED.all(figure)):
        return f"{figure.name} has a crippled wing"
    helpless = preventing_action(figure)
    if flight.winged and helpless and (helpless.ends is None or helpless.ends.at == "end"):
        return f"{figure.name} is {helpless.label}"
    return None


def can_fly_across(field: Battlefield, at: Hex, direction: int) -> bool:
    """Returns whether a flyer can cross to a neighbor. Walls are taken to reach the ceiling."""
    wall = wall_on(field, at, direction)
    return can_stand_in(field, at.neighbor(direction)) and not (wall and wall.tall)


class Flying(MovementMode):
    def stride(self, at: Hex, to: Hex) -> Costs | None:
        return (1, 2) if can_fly_across(self.field, at, direction_to(at, to)) else None


def is_airborne(game: Game, figure: Figure) -> bool:
    """Returns whether a figure, or the mount under it, is flying above the ground."""
    pair = (figure, game[figure.partner]) if figure.partner else (figure,)
    return any(each.altitude and each.has(FLYING) for each in pair)


def take_off(game: Game, figure_id: str) -> None:
    """Has a figure move by flight, until it begins a turn on the ground."""
    if not game[figure_id].has(FLYING):
        game.add_effect(figure_id, FLYING.make({}))


def set_altitude(game: Game, figure_id: str, yards: int) -> None:
    """Puts a figure at an altitude, free of the rules."""
    place(game, figure_id, altitude=yards)
    if yards:
        take_off(game, figure_id)
    else:
        FLYING.end(game, figure_id)


def _flies(effect: Effect, game: Game, figure: Figure, modes: Modes) -> Modes:
    return (Flying,)


def _air_move(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    flight, sheet = flight_of(game, figure), figure.sheet
    if flight is None:
        return move
    loaded = max(1, flight.move * (5 - sheet.encumbrance) // 5)
    aloft = figure.but(sheet=sheet.but(basic_move=flight.move, move=loaded))
    return EDITION.of(game).unhindered_move(aloft)


def _fall(game: Game, figure_id: str, why: str) -> Procedure[None]:
    FLYING.end(game, figure_id)
    if game[figure_id].altitude:
        game.note(f"{game[figure_id].name} drops out of the air.", figure_id, working=why)
        yield from fall_to(game, figure_id, game[figure_id].hex)


def _stay_up(effect: Effect, game: Game, figure: Figure) -> Procedure[None]:
    if why := why_grounded(game, game[figure.id]):
        yield from _fall(game, figure.id, why)


def _drop_the_grounded(game: Game, _: None) -> Procedure[None]:
    """Brings down every flyer that can no longer stay up, however that came about."""
    for figure in game.state.having(FLYING):
        if figure.altitude and (why := why_grounded(game, game[figure.id])):
            yield from _fall(game, figure.id, why)


def _when_injured(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    yield from _stay_up(effect, game, game[injury.victim])


def _turn_begins(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    if game[figure_id].altitude:
        yield from _stay_up(effect, game, game[figure_id])
    else:
        FLYING.end(game, figure_id)


def stall_speed(game: Game, figure: Figure) -> int:
    """Returns the yards that a figure must cover each turn to stay in the air."""
    flight = flight_of(game, figure)
    return 0 if flight is None or flight.hovers else -(-flight.top_speed // 4)


def _stall(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    figure = game[figure_id]
    covered = sum(stride.kind != "turn" for stride in game.turn.path)
    if not figure.altitude or covered >= stall_speed(game, figure):
        return

    def recovery(figure: Figure) -> Target:
        return roll_target(game, figure, "DX").plus(-4, "stall")

    roll = yield from roll_for(game, figure_id, "stall", "to recover from a stall", recovery)
    result = "stalls, and recovers" if roll.success else "stalls"
    game.note(f"{figure.name} {result}.", figure_id, roll)
    if not roll.success:
        yield from _fall(game, figure_id, "it cannot hover")


FLYING = ConditionDef(
    "flying",
    NoData,
    badge=None,
    hooks=(
        MOVEMENT_MODES.own(_flies),
        MOVE.own(_air_move, Phase.BASE),
        INJURED.own(_when_injured),
        EACH_SECOND.own(_stay_up),
        TURN_BEGINS.own(_turn_begins, Phase.BASE),
        TURN_ENDS.own(_stall),
    ),
)
"""It has no label, since the figure's altitude shows it."""

HOOKS = (AFTER_COMMAND(_drop_the_grounded),)
