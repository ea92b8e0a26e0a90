"""A rider and its mount as one mover, with one turn.

The rider is the figure that moves, by the mount's Move and modes, and `occupancy.place` keeps the
mount under it. The mount takes no turns, but may attack within its rider's.
"""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    CONDITION_ENDS,
    EXERTING,
    INJURED,
    MANEUVER_BARS,
    MOVE,
    SITS_OUT,
    TURN_BEGINS,
    TURN_ENDS,
    Ended,
)
from passado.combat.base.injury_types import Injury
from passado.combat.base.maneuver import DO_NOTHING, Maneuver
from passado.combat.body.steeds import is_steed
from passado.combat.maneuvers.posture import CHANGE_POSTURE
from passado.combat.movement.climbing import Climbing
from passado.combat.movement.flying import FLYING, set_altitude
from passado.combat.movement.high_speed import CONTROL, SPEEDING
from passado.combat.movement.jumping import BALKS
from passado.combat.movement.knockback import HOLDS_FAST
from passado.combat.movement.modes import MOVEMENT_MODES, Modes
from passado.combat.planning.pathfinding import USUAL_MODES
from passado.combat.riding.mounted_combat import MOUNT_HOOKS, RIDER_HOOKS
from passado.combat.riding.skill import control_target, is_war_trained
from passado.combat.riding.spooking import BUCKING, control_mount
from passado.combat.riding.unseating import keep_seat, resist_knockback
from passado.combat.space.occupancy import make_room, place
from passado.combat.space.saddle import unlink
from passado.conditions.definition import ConditionDef
from passado.conditions.fled import FLED
from passado.conditions.registry import preventing_action
from passado.conditions.running import RUNNING
from passado.conditions.shock import coming_shock
from passado.engine.command import AFTER_COMMAND
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Phase
from passado.model.effect import Effect, EffectType, NoData
from passado.model.events import ManeuverChanged, Tagged
from passado.model.figure import MOUNTED_ID, RIDDEN_ID, Figure, Posture
from passado.model.target import Target

_STUNG = EffectType("stung", NoData)
"""Marks a mount that has been hurt, and whose rider has not yet rolled to control it."""


class Seat(TypedDict):
    partner: str
    """The id of a rider's mount, or of a mount's rider."""


def seat(game: Game, rider_id: str, mount_id: str) -> None:
    """Puts a rider in the saddle, free of the rules. The mount joins the rider's side."""
    rider, mount = game[rider_id], game[mount_id]
    if mount.side != rider.side:
        game.emit(Tagged(figure=mount_id, tag=mount.tag.but(side=rider.side)))
    for figure_id in (rider_id, mount_id):
        for condition in (FLYING, SPEEDING, RUNNING):
            condition.end(game, figure_id)
    game.add_effect(rider_id, MOUNTED.make({"partner": mount_id}))
    game.add_effect(mount_id, RIDDEN.make({"partner": rider_id}))
    place(game, rider_id, mount.saddle, mount.facing, Posture.STANDING)
    set_altitude(game, rider_id, mount.altitude)


def _mounts_move(effect: Effect, game: Game, rider: Figure, move: int) -> int:
    mount = game.state.carrier(rider)
    return EDITION.of(game).move(game, mount.but(effects=(*mount.effects, *rider.all(FLYING))))


def _mounts_modes(effect: Effect, game: Game, rider: Figure, modes: Modes) -> Modes:
    if rider.has(FLYING):
        return modes
    own = MOVEMENT_MODES.apply(game, game.state.carrier(rider), USUAL_MODES)
    return tuple(mode for mode in own if mode is not Climbing)


def _by_riding(effect: Effect, game: Game, rider: Figure, target: Target) -> Target:
    return control_target(game, rider)


def _balks(effect: Effect, game: Game, rider_id: str) -> Procedure[bool | None]:
    if is_war_trained(game.state.carrier(game[rider_id])):
        return None
    return not (yield from control_mount(game, rider_id, 2, "to jump")) or None


def _stays_seated(effect: Effect, game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    if subject[1].id == CHANGE_POSTURE.id:
        yield "dismount first"


def _mount_begins(effect: Effect, game: Game, rider_id: str) -> Procedure[None]:
    yield from _settle(game, rider_id)
    if mount_id := game[rider_id].mount:
        yield from TURN_BEGINS.run(game, mount_id)


def _mount_exerts(effect: Effect, game: Game, rider_id: str) -> Procedure[None]:
    if game.state.actor is game[rider_id] and (mount_id := game[rider_id].mount):
        yield from EXERTING.run(game, mount_id)
        yield from _settle(game, rider_id)


def _mount_ends(effect: Effect, game: Game, rider_id: str) -> Procedure[None]:
    mount = game.state.carrier(game[rider_id])
    if mount.id != rider_id and not mount.out:
        if preventing_action(mount):
            game.emit(ManeuverChanged(figure=mount.id, maneuver=DO_NOTHING.id, turns=mount.turns))
        yield from TURN_ENDS.run(game, mount.id)
    yield from _settle(game, rider_id)


def _leaves_saddle(effect: Effect, game: Game, ended: Ended) -> None:
    for condition in (SPEEDING, RUNNING, BUCKING):
        condition.end(game, ended.figure.id)


def _carries(effect: Effect, game: Game, mount: Figure) -> Iterator[str]:
    yield "ridden"


def _only_attacks(effect: Effect, game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    if not subject[1].blows and subject[1].id != DO_NOTHING.id:
        yield f"{subject[0].name} goes where its rider does"


def _stung(effect: Effect, game: Game, injury: Injury) -> None:
    game.add_effect(injury.victim, _STUNG.make({}))


def _settle(game: Game, figure_id: str) -> Procedure[None]:
    """Applies what has become of a pair: one has gone or come back, is down, or is hurt."""
    figure = game[figure_id]
    if figure.partner is None:
        return
    other = game.state.figures.get(figure.partner)
    if other is None or other.partner != figure_id:
        unlink(game, figure_id)
        make_room(game, figure_id)
        return
    if figure.fled or other.fled:
        if not figure.fled:
            FLED.end(game, other.id)
        return
    if figure.rider:
        return
    if (other.tag.hidden, other.side) != (figure.tag.hidden, figure.side):
        tag = other.tag.but(hidden=figure.tag.hidden, side=figure.side)
        game.emit(Tagged(figure=other.id, tag=tag))
    game.remove_effects(other.id, _STUNG)
    yield from keep_seat(game, figure_id)
    rider = game[figure_id]
    if other.has(_STUNG) and rider.mount and not rider.has(BUCKING):
        yield from control_mount(game, figure_id, coming_shock(other), "the mount’s shock")
        yield from keep_seat(game, figure_id) if game[figure_id].mount else ()


def _settle_all(game: Game, _: None) -> Procedure[None]:
    for figure in game.state.having(MOUNTED_ID, RIDDEN_ID):
        yield from _settle(game, figure.id)


def _stands_by(game: Game, figure: Figure) -> Iterator[str]:
    # A stunned one needs its turns to recover in.
    if is_steed(game.state, figure) and not preventing_action(figure):
        yield "it waits for a rider"


MOUNTED = ConditionDef(
    MOUNTED_ID,
    Seat,
    label="mounted",
    visible=True,
    public_data=("partner",),
    badge=None,
    hooks=(
        *RIDER_HOOKS,
        MOVE.own(_mounts_move, Phase.CAP),
        MOVEMENT_MODES.own(_mounts_modes, Phase.CAP),
        CONTROL.own(_by_riding),
        BALKS.own(_balks),
        HOLDS_FAST.own(resist_knockback),
        MANEUVER_BARS.own(_stays_seated),
        TURN_BEGINS.own(_mount_begins),
        EXERTING.own(_mount_exerts),
        TURN_ENDS.own(_mount_ends),
        CONDITION_ENDS.own(_leaves_saddle),
    ),
)
RIDDEN = ConditionDef(
    RIDDEN_ID,
    Seat,
    label="ridden",
    visible=True,
    public_data=("partner",),
    badge=None,
    hooks=(
        *MOUNT_HOOKS,
        SITS_OUT.own(_carries),
        MANEUVER_BARS.own(_only_attacks),
        INJURED.own(_stung),
    ),
)

HOOKS = (AFTER_COMMAND(_settle_all), SITS_OUT(_stands_by))
