"""A spooked mount: calming it, and losing control of it."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import MANEUVER_BARS, MOVE, TURN_BEGINS
from passado.combat.base.maneuver import DO_NOTHING, Maneuver
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.held_items import drop_held
from passado.combat.body.steeds import SAPIENT_IQ
from passado.combat.maneuvers.ready import READY
from passado.combat.maneuvers.speed_control import straight_ahead
from passado.combat.movement.high_speed import SPEEDING
from passado.combat.planning.choose_maneuver import commit, incapacity
from passado.combat.planning.move_planner import HALTED
from passado.combat.riding.skill import LOOSE_SADDLE, UNRULY, control_target
from passado.combat.riding.unseating import FROM_THE_SADDLE, THROWN_HARD, throw
from passado.combat.space.occupancy import place
from passado.combat.status.put_out import fall
from passado.conditions.definition import ConditionDef
from passado.dice import Dice
from passado.engine.game import Game, Procedure
from passado.engine.questions import Roll
from passado.engine.rolls import Checked
from passado.engine.ruleset import Phase
from passado.geometry import direction_to
from passado.model.effect import Effect, NoData
from passado.model.figure import Figure

_IN_A_ROW = 3
_MISHAPS = {
    2: "throws its rider",
    3: "shakes its rider off",
    4: "jolts everything from its rider’s hands",
    5: "bolts at the enemy",
    6: "exhausts itself",
    7: "exhausts itself",
    8: "turns unruly",
    9: "turns unruly",
    10: "bolts away",
    11: "works its saddle loose",
    12: "falls",
}


class Struggle(TypedDict):
    run: int
    """The rider's successes in a row, or if negative, its failures."""


def _roll_control(
    game: Game, rider_id: str, purpose: str, bonus: int = 0, why: str = ""
) -> Procedure[Checked]:
    return roll_for(
        game, rider_id, "riding", purpose, lambda it: control_target(game, it).plus(bonus, why)
    )


def control_mount(game: Game, rider_id: str, bonus: int, why: str) -> Procedure[bool]:
    """Makes a Riding roll that spooks the mount if it fails. Returns whether it is in hand."""
    mount = game.state.carrier(game[rider_id])
    if mount.sheet.iq >= SAPIENT_IQ:
        return True
    roll = yield from _roll_control(game, rider_id, "to control the mount", bonus, why)
    if roll.success:
        game.note(f"{game[rider_id].name} keeps {mount.name} in hand.", rider_id, roll)
        return True
    game.note(f"{mount.name} is spooked.", rider_id, roll, kind="condition")
    SPEEDING.end(game, rider_id)
    game.add_effect(rider_id, BUCKING.make({"run": 0}))
    if roll.critical:
        yield from _lose_control(game, rider_id)
    return False


def _struggle(effect: Effect, game: Game, rider_id: str) -> Procedure[None]:
    if incapacity(game[rider_id]):
        return
    commit(game, READY, acted=True)
    game.mark_used(HALTED)
    roll = yield from _roll_control(game, rider_id, "to calm the mount")
    rider, before = game[rider_id], BUCKING.read(effect)["run"]
    if rider.mount is None:
        return
    run = max(0, before) + 1 if roll.success else min(0, before) - 1
    decided = roll.critical or abs(run) >= _IN_A_ROW
    deeds = ("loses control of", "calms") if decided else ("struggles with", "steadies")
    game.note(f"{rider.name} {deeds[roll.success]} {game[rider.mount].name}.", rider_id, roll)
    game.add_effect(rider_id, BUCKING.make({"run": 0 if decided else run}))
    if decided and roll.success:
        BUCKING.end(game, rider_id)
    elif decided:
        yield from _lose_control(game, rider_id)


def _lose_control(game: Game, rider_id: str) -> Procedure[None]:
    question = Roll(key="lost-control", figure=rider_id, title="Loss of control", dice=Dice(2))
    roll = yield from game.roll(question)
    mount, row = game.state.carrier(game[rider_id]), min(max(roll.total, 2), 12)
    if mount.id == rider_id:
        return
    game.note(f"{mount.name} {_MISHAPS[row]}.", rider_id, roll, kind="condition")
    if row <= 3:
        yield from throw(game, rider_id, THROWN_HARD if row == 2 else FROM_THE_SADDLE)
    elif row == 4:
        drop_held(game, rider_id)
        yield from _lose_control(game, rider_id)
    elif row in (5, 10):
        _bolt(game, game[rider_id], away=row == 10)
    elif row == 12:
        fall(game, mount.id)
    else:
        condition = BLOWN if row <= 7 else UNRULY if row <= 9 else LOOSE_SADDLE
        game.add_effect(mount.id, condition.make({}))
        BUCKING.end(game, rider_id)


def _bolt(game: Game, rider: Figure, *, away: bool) -> None:
    foes = (foe.hex for foe in game.state.foes_of(rider) if foe.hex != rider.hex)
    if foe := min(foes, key=rider.hex.distance, default=None):
        place(game, rider.id, facing=direction_to(rider.hex, foe) + 3 * away)
    if way := straight_ahead(game, game[rider.id], EDITION.of(game).move(game, rider)):
        place(game, rider.id, way[-1].hex)


def _only_ready(effect: Effect, game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    if subject[1].id not in (READY.id, DO_NOTHING.id):
        yield "the mount is spooked"


def _slowed(effect: Effect, game: Game, figure: Figure, move: int) -> int:
    return min(move, 2)


BUCKING = ConditionDef(
    "bucking",
    Struggle,
    label="mount spooked",
    visible=True,
    ends_with_fighting=True,
    hooks=(TURN_BEGINS.own(_struggle, Phase.CAP), MANEUVER_BARS.own(_only_ready)),
)
"""It is the rider who has this condition."""
BLOWN = ConditionDef(
    "blown",
    NoData,
    label="exhausted mount",
    visible=True,
    ends_with_fighting=True,
    hooks=(MOVE.own(_slowed, Phase.CAP),),
)
