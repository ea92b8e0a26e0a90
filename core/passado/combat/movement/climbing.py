"""Climbing a wall, a rope or a ladder, and clambering onto or over something low.

Either takes several turns, which pass by themselves. The climber stays in the lower hex meanwhile.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypedDict

from passado.combat.base.attack_types import Defense
from passado.combat.base.hooks import (
    ACTIONS,
    CONDITION_ENDS,
    DEFENSE_BARS,
    FIGHT_ENDS,
    INJURED,
    RETREAT_BARS,
    TURN_ENDS,
    Ended,
)
from passado.combat.base.injury_types import Injury
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.body_types import has_hands
from passado.combat.body.skills import skill_target
from passado.combat.movement.falling import HARMLESS_DROP, fall_dice, fall_to, yards_down
from passado.combat.movement.jumping import obstacle_name
from passado.combat.movement.modes import Feat, Leap, MovementMode
from passado.combat.space.ledges import is_ledge, is_low_obstacle, wall_on
from passado.combat.space.occupancy import can_stand_in, make_room, place
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.stunned import STUNNED
from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Adjust
from passado.engine.rolls import Checked, chance_of
from passado.errors import Refused
from passado.geometry import Hex, direction_to
from passado.model.battlefield import Terrain
from passado.model.effect import Effect
from passado.model.figure import Figure, Posture
from passado.model.target import Target
from passado.wording import counted, percent

_SECONDS_TO_CLAMBER = 2
_SECONDS_A_FOOT = 5
_RUNGS_UP, _RUNGS_DOWN = 3, 2
_SECONDS_BETWEEN_ROLLS = 300

CLINGING_SPEED = Adjust[Figure, int](lambda figure: figure)
"""The yards a second at which a figure walks on walls with no roll, or 0 if it cannot."""


class Climb(TypedDict):
    start: list[int]
    to: list[int]
    seconds: int
    done: int
    rolls: bool


class _Terms(NamedTuple):
    deed: str
    seconds: int
    rolls: bool


class Climbing(MovementMode):
    def leaps(self, at: Hex, direction: int, run: int, *, careful: bool) -> Iterator[Leap]:
        game, figure, field = self.mover.game, self.mover.figure, self.field
        to, wall = at.neighbor(direction), wall_on(field, at, direction)
        if not (game and figure and can_stand_in(field, to)) or (wall and wall.tall):
            return
        clings = CLINGING_SPEED.apply(game, figure, 0)
        if is_low_obstacle(field, at, direction):
            if careful or self.mover.posture is not Posture.STANDING:
                yield Leap(CLIMB.id, to, self.mover.all_points)
        elif is_ledge(field, at, to) and (clings or has_hands(figure.sheet)):
            down = field.surface(to) < field.surface(at)
            sure = clings or Terrain.LADDER in (field.at(to), field.at(at))
            if careful or not down or sure:
                # A sure way down must cost less than jumping, to be chosen over it.
                yield Leap(CLIMB.id, to, 1 if down and sure else self.mover.all_points)


def _terms(game: Game, figure: Figure, to: Hex) -> _Terms:
    field, where = game.state.battlefield, obstacle_name(game, figure.hex, to)
    rise = field.surface(to) - field.surface(figure.hex)
    if speed := CLINGING_SPEED.apply(game, figure, 0):
        return _Terms(f"climbs {where}", max(1, math.ceil(abs(rise) / 3 / speed)), False)
    if abs(rise) <= HARMLESS_DROP:
        return _Terms(f"clambers {where}", _SECONDS_TO_CLAMBER, False)
    if Terrain.LADDER in (field.at(figure.hex), field.at(to)):
        seconds = math.ceil(abs(rise) / (_RUNGS_UP if rise > 0 else _RUNGS_DOWN))
        return _Terms(f"climbs {where} by the ladder", seconds, False)
    if _is_by_rope(game, figure.hex, to):
        return _Terms(
            f"climbs {where} by the rope", rise if rise > 0 else math.ceil(-rise / 2), True
        )
    return _Terms(f"climbs {where}", abs(rise) * _SECONDS_A_FOOT, True)


def _is_by_rope(game: Game, start: Hex, to: Hex) -> bool:
    return Terrain.ROPE in map(game.state.battlefield.at, (start, to))


def climbing_target(game: Game, figure: Figure, start: Hex, to: Hex) -> Target:
    field, target = game.state.battlefield, skill_target(game, figure, "Climbing")
    if _is_by_rope(game, start, to):
        target = target.plus(-2 if field.surface(to) > field.surface(start) else -1, "rope")
    else:
        target = target.plus(-3, "sheer wall")
    return target.plus(-figure.sheet.encumbrance, "encumbrance")


def _roll_to_climb(game: Game, figure_id: str, start: Hex, to: Hex) -> Procedure[Checked]:
    target = partial(climbing_target, game, start=start, to=to)
    return roll_for(game, figure_id, "climb", "to climb", target)


def _remark(game: Game, figure: Figure, to: Hex) -> str:
    terms = _terms(game, figure, to)
    words = f"{terms.deed.capitalize()} in {counted(terms.seconds, 'turn')}"
    if not terms.rolls:
        return f"{words}, with no roll"
    score, yards = climbing_target(game, figure, figure.hex, to).value, yards_down(game, figure, to)
    cost = f"falls for {fall_dice(game, figure, yards, to)}" if yards else "wastes the turn"
    return f"{words}: Climbing {score}, {percent(chance_of(score))}. A failure {cost}"


def _chance(game: Game, figure: Figure, to: Hex) -> float:
    return (
        chance_of(climbing_target(game, figure, figure.hex, to).value)
        if _terms(game, figure, to).rolls
        else 1
    )


def _begin(game: Game, figure_id: str, to: Hex) -> Procedure[bool]:
    figure = game[figure_id]
    terms, descends = _terms(game, figure, to), yards_down(game, figure, to) > 0
    roll = None
    if terms.rolls:
        roll = yield from _roll_to_climb(game, figure_id, figure.hex, to)
    if roll and not roll.success:
        game.note(f"{figure.name} finds no hold.", figure_id, roll)
        if descends:
            yield from fall_to(game, figure_id, to)
        return False
    working = " · ".join(
        filter(None, (roll.working if roll else "", counted(terms.seconds, "turn")))
    )
    game.note(f"{figure.name} {terms.deed}.", figure_id, roll, working=working)
    climb = Climb(start=[*figure.hex], to=[*to], seconds=terms.seconds, done=0, rolls=terms.rolls)
    game.add_effect(figure_id, CLIMBING.make(climb))
    return False


def _lower_hex(game: Game, climb: Climb) -> Hex:
    return min(Hex(*climb["start"]), Hex(*climb["to"]), key=game.state.battlefield.surface)


def _has_lost_hold(game: Game, figure: Figure, climb: Climb) -> bool:
    moved = figure.hex not in (Hex(*climb["start"]), _lower_hex(game, climb))
    floored = figure.altitude > 0 and figure.posture is not Posture.STANDING
    return figure.out or figure.has(STUNNED) or moved or floored


def _let_go(game: Game, figure_id: str, *, controlled: bool) -> Procedure[None]:
    yards = game[figure_id].altitude
    CLIMBING.end(game, figure_id)
    place(game, figure_id, altitude=yards)
    yield from fall_to(game, figure_id, game[figure_id].hex, controlled=controlled)


def _climb_on(effect: Effect, game: Game, figure_id: str) -> Procedure[None]:
    figure, climb, field = game[figure_id], CLIMBING.read(effect), game.state.battlefield
    done = climb["done"] + 1
    slips = _has_lost_hold(game, figure, climb)
    if not slips and climb["rolls"] and done % _SECONDS_BETWEEN_ROLLS == 0:
        roll = yield from _roll_to_climb(game, figure_id, Hex(*climb["start"]), Hex(*climb["to"]))
        game.note(f"{figure.name} {'climbs on' if roll.success else 'slips'}.", figure_id, roll)
        slips = not roll.success
    if slips:
        yield from _let_go(game, figure_id, controlled=False)
    elif done >= climb["seconds"]:
        _arrive(effect, game, figure_id)
    else:
        start, to, lower = Hex(*climb["start"]), Hex(*climb["to"]), _lower_hex(game, climb)
        feet = (
            field.surface(start)
            + (field.surface(to) - field.surface(start)) * done / climb["seconds"]
        )
        game.add_effect(figure_id, CLIMBING.make(climb | {"done": done}))
        place(game, figure_id, lower, altitude=int(feet - field.surface(lower)) // 3)


def _arrive(effect: Effect, game: Game, figure_id: str) -> None:
    climb = CLIMBING.read(effect)
    start, to = Hex(*climb["start"]), Hex(*climb["to"])
    CLIMBING.end(game, figure_id)
    if can_stand_in(game.state.battlefield, to) and not game[figure_id].out:
        place(game, figure_id, to, direction_to(start, to))
        make_room(game, figure_id)
        game.note(f"{game[figure_id].name} finishes the climb.", figure_id)


def _hurt(effect: Effect, game: Game, injury: Injury) -> Procedure[None]:
    if _has_lost_hold(game, game[injury.victim], CLIMBING.read(effect)):
        yield from _let_go(game, injury.victim, controlled=False)


def _back_on_the_ground(effect: Effect, game: Game, ended: Ended) -> None:
    place(game, ended.figure.id, altitude=0)


def _hands_are_busy(effect: Effect, game: Game, defense: Defense) -> Iterator[str]:
    if defense.weapon:
        yield "a climber can only dodge"


def _no_retreat(effect: Effect, game: Game, figure: Figure) -> Iterator[str]:
    yield f"{figure.name} is climbing"


class StopClimbing(FigureCommand):
    """Has a climber let go, and drop from the height that it has reached."""

    kind = "stop-climbing"

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        if not figure.has(CLIMBING):
            raise Refused(f"{figure.name} is not climbing.")
        game.note(f"{figure.name} stops climbing.", figure.id)
        yield from _let_go(game, figure.id, controlled=True)


def _offer_to_stop(effect: Effect, game: Game, figure: Figure) -> Iterator[Action]:
    climb = CLIMBING.read(effect)
    left = counted(climb["seconds"] - climb["done"], "turn")
    command = StopClimbing(figure=figure.id)
    yield Action(
        id="stop-climbing", label="Stop climbing", detail=f"{left} to go.", command=command
    )


CLIMBING = ConditionDef(
    "climbing",
    Climb,
    label="climbing",
    prevents_acting=True,
    busy=True,
    visible=True,
    badge=Badge("climbing", rank=45),
    hooks=(
        TURN_ENDS.own(_climb_on),
        INJURED.own(_hurt),
        FIGHT_ENDS.own(_arrive),
        CONDITION_ENDS.own(_back_on_the_ground),
        DEFENSE_BARS.own(_hands_are_busy),
        RETREAT_BARS.own(_no_retreat),
        ACTIONS.own(_offer_to_stop),
    ),
)
CLIMB = Feat(id="climb", whole_turn=True, remark=_remark, chance=_chance, perform=_begin)
