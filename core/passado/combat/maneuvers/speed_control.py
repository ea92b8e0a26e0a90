"""The rolls of high speed: turning too soon, braking hard, and what follows a loss of control."""

from collections.abc import Iterator
from itertools import pairwise

from passado.combat.base.collisions import collision_dice
from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import DO_NOTHING, find_maneuver
from passado.combat.base.success_rolls import roll_for
from passado.combat.movement.falling import collide, fall_to
from passado.combat.movement.flying import FLYING
from passado.combat.movement.high_speed import (
    SPEEDING,
    Speed,
    Velocity,
    braking_target,
    enhancement,
    medium_of,
    move_in,
    speed_of,
    turning_target,
    yards_along,
)
from passado.combat.planning.move_allowance import (
    Path,
    allowance_for,
    before_last_turns,
    keeps_speed,
)
from passado.combat.planning.move_planner import HALTED
from passado.combat.planning.pathfinding import FigureMoveCosts
from passado.combat.space.occupancy import occupant, place
from passado.combat.status.put_out import fall
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.engine.rolls import chance_of
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.target import Target
from passado.model.turn import Stride
from passado.wording import counted, percent

_PAID_FOR = EffectType("speed-paid", NoData, informs_tactics=False)
"""Marks a figure that has paid the FP for a minute of high speed."""
_MINUTE = 60


def hard_turns_ahead(game: Game, figure: Figure, kept: Path, strides: Path) -> list[int]:
    """Returns, for each roll to turn that some more strides call for, the index of its stride.

    Going on may make an earlier turn too tight. That one is rolled for at the first stride.
    """
    if (speed := speed_of(game, figure)) is None:
        return []
    rolled = speed.hard_turns(kept)
    due = (index for index in speed.hard_turns((*kept, *strides)) if index not in rolled)
    return [max(0, index - len(kept)) for index in due]


def _odds(target: Target) -> str:
    return f"{target.name} {target.value}, {percent(chance_of(target.value))}"


def _cost_of_failure(figure: Figure, speed: Speed, velocity: int) -> str:
    if speed.medium == "ground" and figure.mount:
        return "the mount falls and throws its rider"
    if speed.medium == "ground":
        return f"falls for {collision_dice(2 * figure.sheet.hp, velocity)}"
    return "falls" if speed.medium == "air" else "tumbles to a stop"


def speed_remarks(game: Game, figure: Figure, kept: Path, strides: Path) -> Iterator[str]:
    """Yields what high speed means for a path: its rolls, and the next turn's limits."""
    path, speed = (*kept, *strides), speed_of(game, figure)
    yards = yards_along(path)
    if speed and (turns := len(hard_turns_ahead(game, figure, kept, strides))):
        odds = _odds(turning_target(game, figure, speed, yards))
        often = f" {turns} times" if turns > 1 else ""
        failure = _cost_of_failure(figure, speed, max(yards, speed.least))
        yield f"Turns within {speed.radius(yards)} hexes{often}: {odds}, or {failure}"
    if speed and (covered := speed.covered(path)) < speed.least:
        short = f"Must go {counted(speed.least - covered, 'yard')} more"
        if target := braking_target(game, figure, speed, covered):
            failure = _cost_of_failure(figure, speed, speed.velocity)
            short += f", or brake hard: {_odds(target)}, or {failure}"
        yield short
    elif velocity := velocity_after(game, figure, path):
        move = move_in(game, figure, velocity["medium"])
        top = int(move * enhancement(game, figure, velocity["medium"]).factor)
        least = f"{yards - move} to" if yards > move else "up to"
        yield f"Speed {yards}. Next turn: {least} {min(top, yards + move)} yards"


def velocity_after(game: Game, figure: Figure, path: Path) -> Velocity | None:
    """Returns the velocity that a turn's path leaves a figure with, if that is Move or more."""
    if not path or enhancement(game, figure, medium := medium_of(game, figure)).factor <= 1:
        return None
    yards, run = yards_along(path), before_last_turns(path)
    landed = medium == "air" and (path[-1].altitude == 0 or not figure.altitude)
    if landed or yards < move_in(game, figure, medium):
        return None
    if not keeps_speed(game.state, figure, run, medium):
        return None
    speed = speed_of(game, figure)
    if speed:
        return Velocity(medium=medium, yards=yards, straight=speed.straight_after(path))
    facings = [game.turn.start_facing, *(stride.facing for stride in path)]
    turns = [index for index, (a, b) in enumerate(pairwise(facings)) if a != b]
    straight = yards_along(path[turns[-1] if turns else 0 :])
    return None if turns[1:] else Velocity(medium=medium, yards=yards, straight=straight)


def straight_ahead(game: Game, figure: Figure, yards: int) -> list[Stride]:
    """Returns up to so many strides straight on, as far as nothing and nobody is in the way."""
    costs, at, strides = FigureMoveCosts(game, figure), figure.hex, list[Stride]()
    while len(strides) < yards:
        at, cost = costs.around(at)[figure.facing]
        if cost is None or occupant(game.state, at, figure.id):
            break
        strides.append(Stride(kind="forward", hex=at, facing=figure.facing, cost=cost[0]))
    return strides


def turn_hard(game: Game, figure_id: str, path: Path, done: int) -> Procedure[bool]:
    """Rolls for a turn that comes too soon, `done` strides into a path. Returns if it was made."""
    speed, yards = speed_of(game, game[figure_id]), yards_along(path)
    if speed is None:
        return True

    def target(figure: Figure) -> Target:
        return turning_target(game, figure, speed, yards)

    roll = yield from roll_for(game, figure_id, "control", "to turn at speed", target)
    result = "turns hard" if roll.success else "turns too hard, and loses control"
    game.note(f"{game[figure_id].name} {result}.", figure_id, roll)
    if not roll.success:
        velocity = max(yards, speed.least)
        yield from _lose_control(
            game, figure_id, speed, velocity, velocity - yards_along(path[:done])
        )
    game.recheck()
    return roll.success


def _lose_control(
    game: Game, figure_id: str, speed: Speed, velocity: int, yards_left: int
) -> Procedure[None]:
    SPEEDING.end(game, figure_id)
    game.mark_used(HALTED)
    if skid := straight_ahead(game, game[figure_id], yards_left // 4):
        place(game, figure_id, skid[-1].hex)
        game.note(f"{game[figure_id].name} skids {counted(len(skid), 'yard')}.", figure_id)
    if speed.medium == "air":
        FLYING.end(game, figure_id)
        yield from fall_to(game, figure_id, game[figure_id].hex)
    elif speed.medium == "ground":
        body = game[figure_id].mount or figure_id
        fall(game, body)
        yield from collide(game, body, velocity, hard=True)


def _run_on_or_brake(game: Game, figure_id: str, speed: Speed) -> Choose:
    figure, covered = game[figure_id], speed.covered(game.turn.path)
    short, maneuver = speed.least - covered, find_maneuver(game, game.turn.maneuver)
    target, way = braking_target(game, figure, speed, covered), straight_ahead(game, figure, short)
    moves = maneuver.id == DO_NOTHING.id or allowance_for(game, figure, maneuver).sprint
    why_not = None if moves or not target else f"{maneuver.name} allows no run"
    blocked = len(way) < short and not _ends_at_edge(game, figure, way)
    run_on = Option(
        id="run-on",
        label=f"Go on {counted(len(way), 'yard')}{', and then brake' if blocked else ''}",
        reason=why_not or ("the way is blocked" if blocked and target and not way else None),
    )
    brake = Option(
        id="brake",
        label="Brake hard",
        detail=f"On a failure it {_cost_of_failure(figure, speed, speed.velocity)}.",
        score=target.value if target else None,
        chance=float(chance_of(target.value)) if target else None,
        reason=None if target else "it is going too fast",
    )
    return Choose(
        key="slow-down",
        figure=figure_id,
        title=f"{figure.name} must cover {counted(short, 'more yard')}",
        options=(run_on, brake),
        default=brake.id if run_on.reason else run_on.id,
    )


def _ends_at_edge(game: Game, figure: Figure, way: Path) -> bool:
    end = way[-1].hex if way else figure.hex
    return end.neighbor(figure.facing) not in game.state.battlefield


def _cover_velocity(game: Game, figure_id: str, speed: Speed) -> Procedure[None]:
    choice = yield from game.choose(lambda: _run_on_or_brake(game, figure_id, speed))
    figure = game[figure_id]
    if choice.option == "run-on":
        way = straight_ahead(game, figure, speed.least - speed.covered(game.turn.path))
        if way:
            place(game, figure_id, way[-1].hex)
            game.change_turn(path=(*game.turn.path, *way))
            game.note(f"{figure.name} is carried on {counted(len(way), 'yard')}.", figure_id)
        if _ends_at_edge(game, figure, way):
            return
    if (covered := speed.covered(game.turn.path)) >= speed.least:
        return
    target, roll = braking_target(game, game[figure_id], speed, covered), None
    if target:
        roll = yield from roll_for(game, figure_id, "control", "to brake hard", lambda _: target)
    made = roll is not None and roll.success
    result = "brakes hard" if made else "cannot stop in time, and loses control"
    game.note(f"{figure.name} {result}.", figure_id, roll)
    if not made:
        yield from _lose_control(game, figure_id, speed, speed.velocity, speed.velocity - covered)


def keep_speed(game: Game, figure_id: str) -> Procedure[None]:
    """Ends a turn at high speed: covers what is left of the velocity, and records the new one."""
    speed = speed_of(game, game[figure_id])
    if speed and speed.covered(game.turn.path) < speed.least:
        yield from _cover_velocity(game, figure_id, speed)
    figure = game[figure_id]
    velocity = None if HALTED in game.turn.used else velocity_after(game, figure, game.turn.path)
    if velocity is None:
        SPEEDING.end(game, figure_id)
        return
    label, ends = f"speed {velocity['yards']}", figure.through_next_turn()
    game.add_effect(figure_id, SPEEDING.make(velocity, label=label, ends=ends))
    if speed and velocity["yards"] > speed.move:
        yield from _pay_for_speed(
            game, game.state.carrier(figure), enhancement(game, figure, speed.medium).fp
        )


def _pay_for_speed(game: Game, figure: Figure, fp: int) -> Procedure[None]:
    if fp and not figure.has(_PAID_FOR):
        edition = EDITION.of(game)
        game.add_effect(figure.id, _PAID_FOR.make({}, ends=figure.after_turns(_MINUTE - 1)))
        text = f"{figure.name} spends {fp} {edition.words.fp} on a minute of high speed."
        game.note(text, figure.id, for_npc="")
        yield from edition.tire(game, figure.id, fp)
