"""Moving hex by hex: past foes, into a Wait, and up to a sprint."""

from collections.abc import Callable, Iterator
from itertools import groupby, takewhile
from operator import itemgetter

from pydantic import Field

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import AREA_ENTERED, EXTRA_MOVEMENT, FIRE_ENTERED, OVERRUN
from passado.combat.base.maneuver import find_maneuver
from passado.combat.base.success_rolls import against
from passado.combat.body.holds import enter, foes_in_close_combat
from passado.combat.maneuvers.evade import evade, foes_along, still_open
from passado.combat.maneuvers.speed_control import hard_turns_ahead, keep_speed, turn_hard
from passado.combat.maneuvers.wait import interrupt, waiting_for_mover
from passado.combat.movement.flying import FLYING, HIGHEST_ALTITUDE, take_off, why_grounded
from passado.combat.movement.high_speed import SPEEDING
from passado.combat.movement.modes import FEATS
from passado.combat.movement.swimming import is_swimming, keep_afloat
from passado.combat.planning.choose_maneuver import acting, exert, turn_lost
from passado.combat.planning.flight_planner import WalkOrFly
from passado.combat.planning.move_allowance import Path, before_last_turns, hexes_in, runs_forward
from passado.combat.planning.move_planner import HALTED, MovePlan, Planner, extra_movement
from passado.combat.space.lasting import exposure_name, hazards_at, was_exposed
from passado.combat.space.multi_hex import runs_over
from passado.combat.space.occupancy import clear_of, make_room, obstacle, place
from passado.combat.status.exertion import exertion_cost
from passado.conditions.close_combat import engaged
from passado.conditions.faltered import roll_ht
from passado.conditions.running import MOMENTUM, RUNNING, Momentum
from passado.conditions.suppressing import is_under_fire
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choose, Option
from passado.errors import Refused
from passado.geometry import COMPASS, Hex, direction_to, sides_between
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.route import Gait
from passado.model.turn import Stride
from passado.wording import counted, listed, number

SPRINTED = EffectType("sprinted", NoData, bears_on_injury=False)
SPRINT_SECONDS = 15
"""How long a figure can sprint between rolls against fatigue."""


_STRIDE_NAMES = {"rise": "posture"}


class Move(Command):
    """Moves the acting figure through some hexes by the rules, or just turns it."""

    kind = "move"
    waypoints: tuple[Hex, ...] = ()
    gait: Gait = Gait.CHEAPEST
    facing: int | None = None
    altitude: int | None = Field(default=None, ge=0, le=HIGHEST_ALTITUDE)
    """For a flyer, the yards above the ground at which it ends."""

    def run(self, game: Game) -> Procedure[None]:
        mover, planned_in = acting(game).id, game.state
        plan = self._plan(Planner(game))
        boost = extra_movement(game) if plan.refusal else None
        if plan.refusal and (boost is None or self._plan(boost[1]).refusal):
            raise Refused(plan.refusal)
        with game.requiring(lambda: turn_lost(game, mover)):
            if boost and not (yield from _agrees_to(game, mover, boost[0])):
                return
            yield from exert(game, mover)
            if game.state is not planned_in:
                plan = self._plan(Planner(game))
            if plan.refusal:
                game.note(plan.refusal, mover, for_npc="")
            else:
                yield from walk(game, plan, self._rest)

    def _plan(self, planner: Planner) -> MovePlan:
        return WalkOrFly(planner).plan(self.waypoints, self.gait, self.facing, self.altitude)[1]

    def _rest(self, left: Path) -> Command | None:
        ahead = [stride.hex for stride in left if stride.kind != "turn"]
        waypoints = tuple(at for at in self.waypoints if at in ahead)
        return self.but(waypoints=waypoints) if left else None


def flight_actions(game: Game, figure: Figure) -> Iterator[Action]:
    """Yields the acting flyer's moves straight up and down."""
    if game.state.actor is not figure or why_grounded(game, figure):
        return
    detail = "Each yard costs 1. Shift+Up and Shift+Down do the same, and work while you drag."
    choices = {
        "fly-up": ("Fly up", figure.altitude + 1),
        "fly-down": ("Fly down", figure.altitude - 1),
    }
    for key, (label, altitude) in (choices | {"land": ("Land", 0)}).items():
        if 0 <= altitude <= HIGHEST_ALTITUDE and (altitude or (key == "land" and figure.altitude)):
            yield Action(id=key, label=label, detail=detail, command=Move(altitude=altitude))


def _agrees_to(game: Game, mover: str, action: Action) -> Procedure[bool]:
    """Offers to spend FP on moving farther, and returns whether that was done."""
    options = (
        Option(id=action.id, label=action.label, cost=action.cost, detail=action.detail),
        Option(id="stay", label="Stay put"),
    )
    title = f"{game[mover].name} needs more movement"
    question = Choose(key="farther", figure=mover, title=title, options=options, default=action.id)

    def withdrawn() -> str | None:
        offered = (
            a for a in EXTRA_MOVEMENT.all(game, game[mover]) if a.id == action.id and not a.reason
        )
        return None if any(offered) else f"{action.label} is no longer possible."

    with game.requiring(withdrawn):
        if (yield from game.choose(lambda: question)).option == action.id:
            yield from action.command.procedure(game)
            return True
    return False


def walk(game: Game, plan: MovePlan, rest: Callable[[Path], Command | None]) -> Procedure[bool]:
    """Takes the strides of a plan, and returns whether it got to the end uninterrupted.

    If a Wait interrupts, `rest` is given the strides left and returns the command to resume with.
    """
    mover = acting(game).id
    done: list[Stride] = []
    told, origin = 0, game[mover].hex

    def tell() -> None:
        nonlocal told, origin
        if not game.quiet and (done[told:] or not plan.strides):
            _log_move(game, mover, origin, done[told:])
        told, origin = len(done), game[mover].hex

    game.change_turn(path=plan.kept)
    if any(stride.altitude is not None for stride in plan.strides):
        take_off(game, mover)
    if not plan.strides:
        place(game, mover, facing=plan.kept[-1].facing if plan.kept else game.turn.start_facing)
    hard_turns = hard_turns_ahead(game, game[mover], plan.kept, plan.strides)
    while ahead := plan.strides[len(done) :]:
        leg = _next_leg(game, mover, ahead)
        while hard_turns and hard_turns[0] < len(done) + len(leg):
            del hard_turns[0]
            tell()
            if not (yield from turn_hard(game, mover, plan.path, len(game.turn.path))):
                return False
        if foes := foes_along(game, mover, leg):
            tell()
            if not (yield from evade(game, mover, foes, ahead)):
                game.mark_used(HALTED)
                return False
        if leg[0].feat:
            tell()
            goes_on = yield from _attempt(game, mover, leg[0])
            told, origin = told + 1, game[mover].hex
            if not goes_on:
                game.mark_used(HALTED)
                return False
        else:
            dry = not is_swimming(game.state, game[mover])
            take_strides(game, mover, leg)
        done += leg
        if not leg[0].feat and dry and is_swimming(game.state, game[mover]):
            tell()
            yield from keep_afloat(game, mover, by_choice=True)
            game.recheck()
        onward = plan.strides[len(done) :]
        if hexes_in(leg) and hexes_in(onward) and (smaller := _underfoot(game, mover, leg[-1].hex)):
            tell()
            if not (yield from _overrun_foes(game, mover, smaller, onward)):
                game.mark_used(HALTED)
                return False
        if hexes_in(leg) and _meets_hazard(game, mover, leg):
            tell()
            if not (yield from _comes_through(game, mover, AREA_ENTERED.run(game, (mover, leg)))):
                game.mark_used(HALTED)
                return False
        if hexes_in(leg) and is_under_fire(game.state, game[mover]):
            tell()
            if not (yield from _comes_through(game, mover, FIRE_ENTERED.run(game, mover))):
                game.mark_used(HALTED)
                return False
        if hexes_in(leg) and (waiter := waiting_for_mover(game, game[mover])):
            tell()
            interrupt(game, waiter.id, rest(plan.strides[len(done) :]))
            return False
    tell()
    return True


def _meets_hazard(game: Game, mover: str, leg: Path) -> bool:
    """Returns whether some strides go into an area that has yet to act on the mover this second."""
    if not game.state.lasting:
        return False
    body = game.state.carrier(game[mover])
    met = (each for stride in leg for each in hazards_at(game.state, body, stride.hex).items())
    return any(not was_exposed(game.state, body, exposure_name(*each)) for each in met)


def _comes_through(game: Game, mover: str, danger: Procedure[None]) -> Procedure[bool]:
    """Has the mover meet some danger, and returns whether it can keep going."""
    before = game[mover]
    yield from danger
    game.recheck()
    after = game[mover]
    same = (after.hex, after.posture) == (before.hex, before.posture)
    return same and EDITION.of(game).move(game, after) >= EDITION.of(game).move(game, before)


def _attempt(game: Game, mover: str, stride: Stride) -> Procedure[bool]:
    """Attempts a stride's feat, and returns whether the figure can go on."""
    place(game, mover, facing=stride.facing)
    goes_on = yield from FEATS[stride.feat].perform(game, mover, stride.hex)
    game.recheck()
    game.change_turn(path=(*game.turn.path, stride.but(hex=game[mover].hex)))
    make_room(game, mover)
    return goes_on and game[mover].hex == stride.hex


def take_strides(game: Game, mover: str, strides: Path) -> None:
    """Moves a figure along strides with no checks. Ending in a foe's hex begins close combat."""
    origin, at = None, game[mover].hex
    for stride in strides:
        if stride.hex != at:
            origin, at = at, stride.hex
    # Only a multi-hex body needs each stride, for its tail to follow.
    placed = strides if game[mover].sheet.hexes > 1 else strides[-1:]
    for stride in placed:
        place(game, mover, stride.hex, stride.facing, altitude=stride.altitude)
    game.change_turn(path=(*game.turn.path, *strides))
    if origin and not any(clear_of(game[mover], other) for other in game.state.figures_at(at)):
        enter(game, mover, origin)


def _next_leg(game: Game, mover: str, ahead: Path) -> Path:
    """Returns the strides to the next hex that the mover could be stopped in."""
    if ahead[0].feat:
        return ahead[:1]
    ahead = list(takewhile(lambda stride: not stride.feat, ahead))
    stops = (
        index
        for index, stride in enumerate(ahead)
        if not obstacle(game.state, stride.hex, mover) or _underfoot(game, mover, stride.hex)
    )
    return ahead[: next(stops, len(ahead)) + 1]


def _underfoot(game: Game, mover: str, at: Hex) -> list[str]:
    """Returns the smaller foes in a hex whom a big figure has not yet run into this turn."""
    figure = game.state.carrier(game[mover])
    foes = game.state.foes_of(figure) if figure.sheet.hexes > 1 else ()
    met = (foe for foe in foes if at in foe.hexes and not (foe.mount or clear_of(figure, foe)))
    smaller = (foe.id for foe in met if runs_over(figure, foe))
    return [foe for foe in smaller if f"barged:{foe}" not in game.turn.used]


def _overrun_foes(game: Game, mover: str, foes: list[str], onward: Path) -> Procedure[bool]:
    """Slams the smaller foes in the mover's hex, and returns whether it can keep going."""
    body = game.state.carrier(game[mover])
    start = game[mover].hex
    for foe in foes:
        game.mark_used(f"barged:{foe}")
        yield from OVERRUN.run(game, (body.id, foe))
        game.recheck()
    return game[body.id].posture is body.posture and still_open(game, mover, start, onward)


def describe(strides: Path) -> str:
    """Returns the cost of some strides as text, such as "turn 2 + forward 3"."""
    plain = [
        s.cost if s.feat else min(s.cost, 2 if s.kind in ("sidestep", "back") else 1)
        for s in strides
    ]
    names = (s.feat or _STRIDE_NAMES.get(s.kind, s.kind) for s in strides)
    terms = [
        f"{name} {number(sum(cost for _, cost in run))}"
        for name, run in groupby(zip(names, plain, strict=True), key=itemgetter(0))
    ]
    extra = sum(stride.cost for stride in strides) - sum(plain)
    cause = "slow going" if all(stride.altitude is None for stride in strides) else "slope"
    return " + ".join([*terms, f"{cause} {number(extra)}"] if extra else terms)


def _log_move(game: Game, mover: str, origin: Hex, strides: Path) -> None:
    figure = game[mover]
    facing = COMPASS[figure.facing]
    hexes = hexes_in(strides)
    if hexes and figure.has(FLYING):
        _log_flight(game, figure, strides)
        return
    if not hexes:
        game.note(f"{figure.name} turns to face {facing}.", mover)
        return
    moving = before_last_turns(strides)
    foes = [foe.name for foe in foes_in_close_combat(game.state, figure)] if engaged(figure) else []
    close = f"into close combat with {listed(foes)}" if foes else ""
    if hexes_in(game.turn.path) == 1 and not (figure.posture.sprawled or figure.mount):
        way = COMPASS[direction_to(origin, figure.hex)]
        where = close or way + ("" if way == facing else f", facing {facing}")
        game.note(f"{figure.name} steps {where}.", mover)
        return
    verb = "moves"
    if figure.mount:
        verb = "gallops" if hexes > EDITION.of(game).move(game, figure) else "rides"
    elif is_swimming(game.state, figure):
        verb = "swims"
    elif figure.posture.sprawled:
        verb = "crawls"
    elif _sprinting(game, figure) or (
        figure.has(SPEEDING) and hexes > EDITION.of(game).move(game, figure)
    ):
        verb = "sprints"
    elif all(stride.kind == "back" for stride in moving):
        verb = "backs off"
    elif moving[0].kind == "turn":
        verb = "turns and runs" if hexes > 1 else "turns and moves"
    points = counted(sum(stride.cost for stride in moving), "point")
    text = (
        f"{figure.name} {verb} {counted(hexes, 'hex', 'hexes')} {close or f'and faces {facing}'}."
    )
    game.note(text, mover, working=f"{describe(moving)} = {points}")


def _log_flight(game: Game, figure: Figure, strides: Path) -> None:
    moving = before_last_turns(strides)
    hexes = sum(stride.kind not in ("turn", "vertical") for stride in moving)
    height = f"to {counted(figure.altitude, 'yard')} up" if figure.altitude else "and lands"
    deed = (
        f"flies {counted(hexes, 'hex', 'hexes')},"
        if hexes
        else "flies"
        if figure.altitude
        else "comes down"
    )
    points = counted(sum(stride.cost for stride in moving), "point")
    game.note(
        f"{figure.name} {deed} {height}.", figure.id, working=f"{describe(moving)} = {points}"
    )


def _sprinting(game: Game, figure: Figure) -> bool:
    path = before_last_turns(game.turn.path)
    fast = sum(stride.cost for stride in path) > EDITION.of(game).move(game, figure)
    return fast and figure.has(RUNNING) and runs_forward(game.state, figure, path)


def earns_sprint(game: Game, figure: Figure, path: Path) -> bool:
    """Returns whether a path earns a sprint: after any pivot, half Move or more, forward and nearly
    straight.
    """
    run = list(before_last_turns(path))
    while run and run[0].kind == "turn":
        del run[0]
    ways = sorted({stride.facing for stride in run})
    straight = len(ways) == 1 or (len(ways) == 2 and sides_between(*ways) == 1)
    far_enough = 2 * len(run) >= EDITION.of(game).move(game, figure)
    return straight and far_enough and runs_forward(game.state, figure, run)


def keep_running(game: Game, figure_id: str) -> Procedure[None]:
    """Records a figure's run or sprint at the end of its turn, and rolls for its fatigue."""
    yield from keep_speed(game, figure_id)
    figure, run = game[figure_id], before_last_turns(game.turn.path)
    if run and run[-1].kind == "forward":
        data = Momentum(yards=hexes_in(run))
        game.add_effect(figure_id, MOMENTUM.make(data, ends=figure.until_next_turn()))
    if not (figure.mount or find_maneuver(game, figure.maneuver).sprints):
        RUNNING.end(game, figure_id)
        return
    running = RUNNING.of(figure)
    seconds = 0
    if running and _sprinting(game, figure):
        seconds = running["seconds"] + 1
        game.add_effect(figure_id, SPRINTED.make({}, ends=figure.until_next_turn()))
    if earns_sprint(game, figure, game.turn.path):
        ends = figure.through_next_turn()
        game.add_effect(figure_id, RUNNING.make({"seconds": seconds}, ends=ends))
    if seconds and seconds % SPRINT_SECONDS == 0:
        figure = game.state.carrier(figure)
        figure_id = figure.id
        roll = yield from roll_ht(
            game,
            figure_id,
            "sprint",
            "to keep up the pace",
            against(game, "HT", skills=("Running",)),
        )
        cost = 0 if roll.success else exertion_cost(game, figure_id, 1)
        tiring = f"is tiring, and loses {cost} {EDITION.of(game).words.fp}" if cost else "is tiring"
        text = "keeps up the pace" if roll.success else tiring
        game.note(f"{figure.name} {text}.", figure_id, roll)
        if cost:
            yield from EDITION.of(game).tire(game, figure_id, cost)
