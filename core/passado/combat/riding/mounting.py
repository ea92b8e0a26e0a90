"""Getting on and off a mount, and having it attack."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import TURN_BEGINS
from passado.combat.base.maneuver import ATTACK, MOVE, Pace, maneuvers
from passado.combat.base.success_rolls import roll_for
from passado.combat.body.holds import why_held_in_place
from passado.combat.body.steeds import can_carry, is_steed
from passado.combat.maneuvers.move import flight_actions, walk
from passado.combat.maneuvers.posture import CHANGE_POSTURE
from passado.combat.movement.falling import take_fall
from passado.combat.movement.flying import FLIGHT, FLYING
from passado.combat.movement.high_speed import speed_of
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    exert,
    incapacity,
    turn_lost,
    why_not_allowed,
)
from passado.combat.planning.move_allowance import hexes_in
from passado.combat.planning.move_planner import HALTED, MovePlan, Planner
from passado.combat.riding.pair import seat
from passado.combat.riding.skill import leap_target
from passado.combat.riding.spooking import BUCKING
from passado.combat.riding.unseating import FROM_THE_SADDLE
from passado.combat.space.occupancy import can_cross, distance
from passado.combat.space.saddle import hex_beside, part
from passado.conditions.definition import ConditionDef
from passado.engine.command import Action, Command, FigureCommand, on_map
from passado.engine.game import Game, Procedure
from passado.engine.rolls import chance_of
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.effect import Effect
from passado.model.events import TurnsChanged
from passado.model.figure import Figure
from passado.model.route import Gait
from passado.model.state import State
from passado.model.turn import Turn
from passado.wording import capitalized, percent

_MOUNT_ATTACKED = "mount attacked"


def why_not_a_mount(state: State, rider: Figure, mount: Figure) -> str | None:
    """Returns why one figure cannot ride another, wherever they are, or None if it can."""
    if not can_carry(mount.sheet, rider.sheet):
        return f"{mount.name} cannot carry {rider.name}"
    if rider.partner:
        return f"{rider.name} is already {'mounted' if rider.mount else 'ridden'}"
    if mount.partner:
        return f"{mount.name} {'already has a rider' if mount.rider else 'is mounted'}"
    if mount.out or not mount.posture.upright:
        return f"{mount.name} is down"
    if mount.side != rider.side and not is_steed(state, mount):
        return f"{mount.name} is a foe"
    return None


def mount_at(state: State, rider: Figure, at: Hex) -> Figure | None:
    """Returns a figure in a hex that a rider could mount, or None."""
    return next((f for f in state.figures_at(at) if not why_not_a_mount(state, rider, f)), None)


def _is_beside(state: State, at: Hex, mount: Figure) -> bool:
    return any(at.distance(to) <= 1 and can_cross(state, at, to) for to in mount.hexes)


def way_to_mount(game: Game, mount: Figure) -> tuple[Planner, MovePlan]:
    """Returns the acting figure's shortest Move to a mount's side, or a plan that is refused."""
    planner, state = Planner(game, [MOVE]), game.state
    figure, kept = planner.figure, game.turn.path
    why = (
        why_not_a_mount(state, figure, mount)
        or planner.why_immobile
        or why_held_in_place(state, figure)
        or (None if figure.posture.upright else f"{figure.name} must stand up first")
        or (f"{mount.name} must land first" if mount.altitude else None)
        or (f"{figure.name} must land first" if figure.altitude else None)
    )
    if why:
        return planner, MovePlan(kept, refusal=f"{capitalized(why)}.")
    if _is_beside(state, figure.hex, mount):
        return planner, planner.judge(MovePlan(kept))
    around = dict.fromkeys(to for at in mount.hexes for to in at.neighbors())
    sides = [
        at for at in around if at not in planner.move_costs.taken and _is_beside(state, at, mount)
    ]
    plans = [planner.plan([at], Gait.CHEAPEST) for at in sides]

    def awkwardness(plan: MovePlan) -> tuple[bool, bool, float]:
        return bool(plan.refusal), not plan.strides, sum(stride.cost for stride in plan.strides)

    nowhere = MovePlan(kept, refusal=f"There is no room beside {mount.name}.")
    return planner, min(plans, key=awkwardness, default=nowhere)


def mounting_remark(game: Game, figure: Figure, mount: Figure, *, leap: bool) -> str:
    if not leap:
        return f"Mounts {mount.name} with no roll, which takes the next turn too"
    target = leap_target(game, figure, mount)
    odds = f"{target.name} {target.value}, {percent(chance_of(target.value))}"
    return f"Leaps astride {mount.name}: {odds}, or falls a yard"


def _forget_run(game: Game) -> None:
    """Clears the turn's path, so that a run on one pair of legs earns no speed for another."""
    game.change_turn(path=())


class Mount(Command):
    """The acting figure goes to a mount's side and gets on, as its Move.

    That takes its next turn too, unless it leaps astride, which takes a roll.
    """

    kind = "mount"
    mount: str
    leap: bool = False

    def run(self, game: Game) -> Procedure[None]:
        rider_id = acting(game).id
        if refusal := way_to_mount(game, on_map(game, self.mount))[1].refusal:
            raise Refused(refusal)

        def spoiled() -> str | None:
            gone = None if self.mount in game.state.figures else "The mount is gone"
            why = gone or why_not_a_mount(game.state, game[rider_id], game[self.mount])
            return turn_lost(game, rider_id) or (why and f"{why}.")

        with game.requiring(spoiled):
            yield from exert(game, rider_id)
            plan = way_to_mount(game, game[self.mount])[1]
            if plan.refusal:
                game.note(plan.refusal, rider_id, for_npc="")
            elif not plan.strides or (yield from walk(game, plan, lambda _: self)):
                commit(game, MOVE, acted=True)
                game.mark_used(HALTED)
                yield from self._get_on(game, rider_id)

    def _get_on(self, game: Game, rider_id: str) -> Procedure[None]:
        rider, name = game[rider_id], game[self.mount].name
        if not self.leap:
            game.note(f"{rider.name} begins to mount {name}.", rider_id)
            ends = rider.through_next_turn()
            game.add_effect(rider_id, MOUNTING.make({"mount": self.mount}, ends=ends))
            return
        roll = yield from roll_for(
            game,
            rider_id,
            "mount",
            "to leap astride",
            lambda it: leap_target(game, it, game[self.mount]),
        )
        deed = f"leaps astride {name}" if roll.success else f"leaps for {name}, and misses"
        game.note(f"{rider.name} {deed}.", rider_id, roll)
        if roll.success:
            seat(game, rider_id, self.mount)
            _forget_run(game)
        else:
            yield from take_fall(game, rider_id, 1)


class HalfMounted(TypedDict):
    mount: str


def _finish_mounting(effect: Effect, game: Game, rider_id: str) -> None:
    MOUNTING.end(game, rider_id)
    state, rider = game.state, game[rider_id]
    mount = state.figures.get(MOUNTING.read(effect)["mount"])
    unable = incapacity(rider) or why_held_in_place(state, rider) or not rider.posture.upright
    if unable or not mount or why_not_a_mount(state, rider, mount) or distance(rider, mount) > 1:
        game.note(f"{rider.name} does not get into the saddle.", rider_id)
        return
    commit(game, CHANGE_POSTURE, acted=True)
    seat(game, rider_id, mount.id)
    game.note(f"{rider.name} swings into {mount.name}’s saddle.", rider_id)


MOUNTING = ConditionDef(
    "mounting",
    HalfMounted,
    label="mounting",
    momentary=True,
    visible=True,
    hooks=(TURN_BEGINS.own(_finish_mounting),),
)


def _why_not_dismount(game: Game, rider: Figure) -> str | None:
    if rider.mount is None:
        return f"{rider.name} is not mounted"
    if rider.altitude:
        return f"{game[rider.mount].name} must land first"
    if hex_beside(game.state, rider) is None:
        return "there is no room to get down"
    # A spooked mount takes all of its rider's turns, but the rider can always jump.
    return incapacity(rider) if rider.has(BUCKING) else why_not_allowed(game, MOVE)


def _must_jump(game: Game, rider: Figure) -> bool:
    edition, speed = EDITION.of(game), speed_of(game, rider)
    moving = hexes_in(game.turn.path) > edition.step(edition.move(game, rider))
    return moving or rider.has(BUCKING) or bool(speed and speed.least)


class Dismount(Command):
    """The acting figure gets off its mount, as its Move. From a moving one, that is a fall."""

    kind = "dismount"

    def run(self, game: Game) -> Procedure[None]:
        rider = acting(game)
        if why := _why_not_dismount(game, rider):
            raise Refused(f"{capitalized(why)}.")
        with game.requiring(lambda: turn_lost(game, rider.id)):
            yield from exert(game, rider.id)
            if game[rider.id].mount is None:
                return
            jumps = _must_jump(game, rider)
            commit(game, MOVE, acted=True)
            game.mark_used(HALTED)
            game.note(
                f"{rider.name} {'jumps from the saddle' if jumps else 'dismounts'}.", rider.id
            )
            FLYING.end(game, rider.id)
            part(game, rider.id)
            _forget_run(game)
            yield from take_fall(game, rider.id, FROM_THE_SADDLE if jumps else 0, controlled=True)


class Unseat(FigureCommand):
    """Sets a rider down beside its mount, free of the rules."""

    kind = "unseat"

    def run(self, game: Game) -> None:
        rider = self.subject(game)
        if rider.mount is None or rider.altitude:
            raise Refused(f"{rider.name} is not on a mount that stands on the ground.")
        part(game, rider.id)
        game.note(f"The GM has {rider.name} dismount.", rider.id, kind="gm")


def _why_mount_cannot_attack(game: Game, rider: Figure) -> str | None:
    if rider.mount is None:
        return f"{rider.name} is not mounted"
    if _MOUNT_ATTACKED in game.turn.used:
        return "the mount has had its attack"
    return "the mount is spooked" if rider.has(BUCKING) else incapacity(game[rider.mount])


class MountAttacks(Command):
    """Gives the acting figure's mount a turn in which to attack. The rider's then goes on."""

    kind = "mount-attacks"

    def run(self, game: Game) -> None:
        rider, edition = acting(game), EDITION.of(game)
        if why := _why_mount_cannot_attack(game, rider):
            raise Refused(f"{capitalized(why)}.")
        mount = game.state.carrier(rider)
        ran = hexes_in(game.turn.path) > edition.step(edition.move(game, rider))
        running = (m for m in maneuvers(game) if ran and m.blows and m.pace is Pace.FULL)
        game.mark_used(_MOUNT_ATTACKED)
        turn = Turn(figure=mount.id, start=mount.hex, start_facing=mount.facing, used=(HALTED,))
        game.emit(TurnsChanged(turns=(*game.state.turns, turn)))
        game.note(f"{mount.name} acts for {rider.name}.", mount.id, kind="turn")
        commit(game, next(running, ATTACK), acted=False)


def riding_actions(game: Game, figure: Figure) -> Iterator[Action]:
    """Yields what the dock offers a rider."""
    if figure.mount is None:
        return
    if game.state.actor is not figure:
        detail = "Free of the rules."
        yield Action(id="unseat", label="Dismount", detail=detail, command=Unseat(figure=figure.id))
        return
    risk = "At this pace it is a fall of 2 yards, unless an Acrobatics roll is made."
    yield Action(
        id="dismount",
        label="Dismount",
        detail=risk if _must_jump(game, figure) else "It takes a Move.",
        reason=_why_not_dismount(game, figure),
        command=Dismount(),
    )
    yield Action(
        id="mount-attacks",
        label="Attack with the mount",
        detail="Click its foe, and end its turn to go on with the rider’s, who attacks at −2.",
        reason=_why_mount_cannot_attack(game, figure),
        command=MountAttacks(),
    )
    if FLIGHT.apply(game, figure, None) is None:
        yield from flight_actions(game, figure)
