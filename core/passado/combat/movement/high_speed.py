"""High speed: going faster than Move, which limits how a figure can turn and stop.

A figure's velocity is the yards that it covered last turn. It may cover up to its Move more or
less than that, so the length of a path stands for the choice to speed up or slow down.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import ALLOWANCE, MANEUVER_BARS, RETREAT_BARS, Allowance
from passado.combat.base.maneuver import DO_NOTHING, Maneuver, Pace
from passado.combat.base.success_rolls import roll_target
from passado.combat.movement.flying import FLYING
from passado.combat.movement.swimming import is_swimming, water_move
from passado.conditions.definition import Badge, ConditionDef
from passado.engine.game import Game
from passado.engine.hooks import Adjust
from passado.model.effect import Effect
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.model.turn import Stride
from passado.records import record

Medium = Literal["ground", "air", "water"]


class Enhancement(NamedTuple):
    """What a figure's Enhanced Move does in one medium."""

    factor: float = 1
    """Its top speed, as a multiple of its Move."""
    fp: int = 0
    """The cost of each minute at high speed."""


ENHANCED_MOVE = Adjust[tuple[Figure, Medium], Enhancement](lambda subject: subject[0])
CONTROL = Adjust[Figure, Target](lambda figure: figure)
"""The score with which a figure keeps control at speed. It starts as DX."""


class Velocity(TypedDict):
    medium: Medium
    yards: int
    straight: int
    """The hexes since it last turned."""


def medium_of(game: Game, figure: Figure) -> Medium:
    return "air" if figure.has(FLYING) else "water" if is_swimming(game.state, figure) else "ground"


def enhancement(game: Game, figure: Figure, medium: Medium) -> Enhancement:
    return ENHANCED_MOVE.apply(game, (game.state.carrier(figure), medium), Enhancement())


def move_in(game: Game, figure: Figure, medium: Medium) -> int:
    """Returns the yards that a figure covers in a Move, in the medium that it is in."""
    yards = water_move(game, figure) if medium == "water" else EDITION.of(game).move(game, figure)
    return max(1, yards)


def yards_along(path: Sequence[Stride]) -> int:
    """Returns the yards that a path covers. A leap counts for all that it crosses."""
    return sum(
        max(1, int(stride.cost) - 1) if stride.feat == "jump" else stride.kind != "turn"
        for stride in path
    )


@record(kw_only=True)
class Speed:
    """What a figure's velocity allows and demands this turn, in yards."""

    medium: Medium
    move: int
    top: int
    velocity: int
    facing: int
    """Its facing when the turn began."""
    straight: int
    points_a_yard: float

    @property
    def most(self) -> int:
        return min(self.top, self.velocity + self.move)

    @property
    def least(self) -> int:
        """The yards that it must cover, unless it brakes hard."""
        return max(0, self.velocity - self.move)

    def covered(self, path: Sequence[Stride]) -> int:
        """Returns the yards of velocity that a path uses up, of which slow ground takes more."""
        points = sum(stride.cost for stride in path if stride.kind != "turn")
        return max(yards_along(path), math.floor(points / self.points_a_yard))

    def radius(self, yards: int) -> int:
        """Returns the straight hexes needed before each turn, in a move of some yards."""
        velocity = max(yards, self.least)
        return velocity // self.move if velocity > self.move else 0

    def straights(self, path: Sequence[Stride]) -> Iterator[tuple[bool, int]]:
        """Yields whether each stride turns, and the straight hexes that come before it."""
        facing, straight = self.facing, self.straight
        for stride in path:
            turns = stride.facing != facing
            yield turns, straight
            facing, straight = stride.facing, (0 if turns else straight) + yards_along([stride])

    def straight_after(self, path: Sequence[Stride]) -> int:
        if not path:
            return self.straight
        *_, (turns, straight) = self.straights(path)
        return (0 if turns else straight) + yards_along(path[-1:])

    def hard_turns(self, path: Sequence[Stride]) -> list[int]:
        """Returns the indexes of the strides of a turn's whole path that turn too soon."""
        radius = self.radius(yards_along(path))
        runs = enumerate(self.straights(path))
        return [index for index, (turns, straight) in runs if turns and straight < radius]


def speed_of(game: Game, figure: Figure) -> Speed | None:
    """Returns the limits of a figure that is at high speed or may enter it, or else None."""
    data = SPEEDING.of(figure)
    if data is None or figure.posture is not Posture.STANDING:
        return None
    medium, turn = data["medium"], game.state.turn_of(figure.id)
    if medium != medium_of(game, figure):
        return None
    move = move_in(game, figure, medium)
    return Speed(
        medium=medium,
        move=move,
        top=math.floor(move * enhancement(game, figure, medium).factor),
        velocity=data["yards"],
        facing=turn.start_facing if turn else figure.facing,
        straight=data["straight"],
        points_a_yard=max(1, EDITION.of(game).move(game, figure)) / move,
    )


def velocity_of(game: Game, figure: Figure) -> int:
    """Returns how fast a figure is going in its own turn: its yards so far, or its high speed."""
    figure = game[figure.rider] if figure.rider else figure
    turn, speed = game.state.turn_of(figure.id), speed_of(game, figure)
    path = turn.path if turn else ()
    keeps_on = speed and speed.least and path and all(s.kind == "forward" for s in path)
    return max(yards_along(path), speed.velocity if speed and keeps_on else 0)


def _control(game: Game, figure: Figure) -> Target:
    return CONTROL.apply(game, figure, roll_target(game, figure, "DX")).plus(3, "to keep control")


def turning_target(game: Game, figure: Figure, speed: Speed, yards: int) -> Target:
    """Returns the roll to turn too soon, in a move of some yards."""
    velocity = max(yards, speed.least)
    return _control(game, figure).plus(1 - velocity // speed.move, f"speed {velocity}")


def braking_target(game: Game, figure: Figure, speed: Speed, yards: int) -> Target | None:
    """Returns the roll to slow down to some yards, or None if no roll can."""
    by = speed.velocity - yards
    if by > 2 * speed.move:
        return None
    return _control(game, figure).plus(-((by - speed.move) // 2), f"braking by {by}")


def _goes_farther(effect: Effect, game: Game, figure: Figure, allowance: Allowance) -> Allowance:
    speed = speed_of(game, figure) if allowance.maneuver.pace is Pace.FULL else None
    if speed is None or speed.most <= speed.move:
        return allowance
    extra = math.ceil((speed.most - speed.move) * speed.points_a_yard)
    return replace(allowance, sprint=max(extra, allowance.sprint), high_speed=speed.medium)


def _must_move(effect: Effect, game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = subject
    if maneuver.pace is not Pace.FULL and maneuver.id != DO_NOTHING.id and not figure.mount:
        speed = speed_of(game, figure)
        if speed and speed.least > speed.move:
            yield f"{figure.name} is going too fast to stop"


def _no_retreat(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    if (speed := speed_of(game, figure)) and speed.least:
        yield "no retreat at high speed"


SPEEDING = ConditionDef(
    "speeding",
    Velocity,
    momentary=True,
    ends_with_fighting=True,
    visible=True,
    badge=Badge("running", rank=81),
    hooks=(
        ALLOWANCE.own(_goes_farther),
        MANEUVER_BARS.own(_must_move),
        RETREAT_BARS.own(_no_retreat),
    ),
)
"""A figure with Enhanced Move that covered its full Move, or more, last turn."""
