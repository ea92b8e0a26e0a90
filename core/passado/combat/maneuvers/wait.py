"""Wait: a figure holds a maneuver ready, and interrupts another's turn with it."""

from collections.abc import Iterator

from passado.combat.base.hooks import WAIT_OPTIONS
from passado.combat.base.maneuver import ATTACK, Maneuver, Pace, find_maneuver, maneuvers
from passado.combat.body.ammunition import ready_missiles
from passado.combat.body.held_items import ready_modes
from passado.combat.planning.choose_maneuver import incapacity, why_too_late
from passado.combat.planning.move_allowance import allowance_for, why_too_far
from passado.combat.planning.move_planner import HALTED
from passado.combat.planning.reach import line_to
from passado.combat.space.line_of_sight import sightline
from passado.conditions.waiting import WAITING, Wait
from passado.engine.command import Action, Command, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choice, Choose, Option
from passado.errors import Refused
from passado.geometry import Arc, Hex, arc_of
from passado.model.events import ManeuverChanged, TurnsChanged
from passado.model.figure import Cover, Figure, Out
from passado.model.turn import Interrupted, Turn

_WATCHING = "watching:"
_ALL_IN_VIEW = 99
_ONE_LINE = 4
"""A straight line of any length is as easy to watch as this many hexes."""


def hexes_watched(turn: Turn | None) -> int:
    """Returns how many hexes a triggered Wait was watching, for opportunity fire."""
    used = turn.used if turn else ()
    return next((int(u.removeprefix(_WATCHING)) for u in used if u.startswith(_WATCHING)), 0)


def _watched_count(trigger: str, hexes: list[Hex]) -> int:
    if trigger != "hexes":
        return _ALL_IN_VIEW if trigger == "sight" else 0
    far = max(hexes, key=hexes[0].distance)
    other = max(hexes, key=far.distance)
    line = {far, other, *(at for pair in far.between(other) for at in pair)}
    straight = line >= set(hexes) and len(hexes) <= far.distance(other) + 1
    return min(len(hexes), _ONE_LINE) if straight else len(hexes)


def _has_a_shot(game: Game, figure: Figure, foe: Figure) -> bool:
    ranges = (mode.missile.max_range for _, mode in ready_missiles(game, figure))
    return (
        any(most is None or figure.hex.distance(foe.hex) <= most for most in ranges)
        and arc_of(figure.hex, figure.facing, foe.hex) is Arc.FRONT
        and sightline(game.state, figure, foe).cover is not Cover.FULL
    )


def _triggers(game: Game, figure: Figure) -> Iterator[Option]:
    shoots = bool(ready_missiles(game, figure))
    yield Option(id="reach", label="A foe comes within reach")
    detail = "A shot loses nothing for one hex, 2 for a line, and up to 5." if shoots else ""
    yield Option(id="hexes", label="A foe enters the marked hexes", detail=detail, needs="hexes")
    if shoots:
        yield Option(id="sight", label="A foe moves into view", detail="The shot is at −5.")
    for ally in game.state.figures.values():
        if ally.side == figure.side and ally.id != figure.id and not ally.has(Out.DEAD):
            yield Option(id=f"ally:{ally.id}", label=f"A foe attacks {ally.name}")
    detail = "The GM fires it by hand."
    yield Option(id="words", label="Something else", detail=detail, needs="text")


def _preparable(game: Game, figure: Figure) -> Iterator[Option]:
    turn = game.turn.but(acted=False)
    for maneuver in maneuvers(game):
        if maneuver.awaitable:
            allowance = allowance_for(game, figure, maneuver)
            reason = why_too_far(game.state, allowance, turn, turn.path)
            strikes = any(not blow.feint for blow in maneuver.blows)
            yield Option(id=maneuver.id, label=maneuver.label, reason=reason, takes_extras=strikes)


def _declare(game: Game, figure_id: str, _: str) -> Procedure[None]:
    name = game[figure_id].name
    triggers = tuple(_triggers(game, game[figure_id]))
    asked = Choose(
        key="wait-trigger",
        figure=figure_id,
        title=f"{name} waits for what?",
        options=triggers,
        default="reach",
    )
    trigger = yield from game.choose(lambda: asked)

    def what() -> Choose:
        options = tuple(_preparable(game, game[figure_id]))
        if all(option.reason for option in options):
            options = (Option(id=ATTACK.id, label=ATTACK.label),)
        return Choose(
            key="wait-maneuver",
            figure=figure_id,
            title=f"{name} will then…",
            options=options,
            default=min((o.id for o in options if not o.reason), key=lambda key: key != ATTACK.id),
            extras=tuple(WAIT_OPTIONS.all(game, game[figure_id])),
        )

    prepared = yield from game.choose(what)
    label = asked.option(trigger.option).label
    words = " ".join(trigger.text.split()).removesuffix(".") or label[0].lower() + label[1:]
    _begin_waiting(game, game[figure_id], trigger, prepared, words)


def _begin_waiting(
    game: Game, figure: Figure, trigger: Choice, prepared: Choice, words: str
) -> None:
    maneuver = find_maneuver(game, prepared.option)
    moved = bool(game.turn.path)
    data: Wait = {
        "trigger": trigger.option,
        "words": words,
        "hexes": [list(at) for at in trigger.hexes],
        "maneuver": maneuver.id,
        "extras": list(prepared.extras),
        "moved": moved,
    }
    ends = figure.until_next_turn()
    game.add_effect(figure.id, WAITING.make(data, ends=ends))
    if moved and not maneuver.keeps_defenses:
        game.emit(ManeuverChanged(figure=figure.id, maneuver=maneuver.id, turns=figure.turns))
    extras = [o.label for o in WAIT_OPTIONS.all(game, figure) if o.id in prepared.extras]
    plan = f"{', '.join([maneuver.label, *extras])}, when {words}"
    game.note(f"{figure.name} waits.", figure.id, working=plan, secret_working=figure.npc)


WAIT = Maneuver(
    id="wait",
    name="Wait",
    summary="Hold a maneuver until something happens, and interrupt with it.",
    pace=Pace.NONE,
    moves_after=False,
    perform=_declare,
)


def _waiters(game: Game, foe: Figure) -> Iterator[tuple[Figure, Wait]]:
    """Yields the waiting figures that could interrupt a foe, and have not passed this turn."""
    waiters = {figure.id for figure in game.state.having(WAITING)}
    for figure_id in filter(waiters.__contains__, game.state.order):
        figure = game[figure_id]
        waiting = WAITING.of(figure)
        if waiting is None or figure.side == foe.side or _cannot_interrupt(game, figure):
            continue
        if f"passed:{figure_id}" not in game.turn.used:
            yield figure, waiting


def _cannot_interrupt(game: Game, figure: Figure) -> str | None:
    if game.state.turn_of(figure.id):
        return f"{figure.name}’s own turn is not over"
    return incapacity(figure)


def waiting_for_mover(game: Game, mover: Figure) -> Figure | None:
    for figure, waiting in _waiters(game, mover):
        if waiting["trigger"] == "hexes" and list(mover.hex) in waiting["hexes"]:
            return figure
        if waiting["trigger"] == "sight" and _has_a_shot(game, figure, mover):
            return figure
        if waiting["trigger"] == "reach":
            lines = (line_to(game.state, figure, mover, *m) for m in ready_modes(game, figure))
            if any(line and line.ahead for line in lines):
                return figure
    return None


def waiting_for_attack(game: Game, attacker: Figure, defender: str) -> Figure | None:
    waiters = _waiters(game, attacker)
    return next((f for f, waiting in waiters if waiting["trigger"] == f"ally:{defender}"), None)


def interrupt(game: Game, waiter_id: str, rest: Command | None = None) -> None:
    """Gives a waiting figure its turn. The one interrupted goes on with `rest` afterward."""
    waiter = game[waiter_id]
    data = WAITING.all(waiter)[0]
    if actor := game.state.actor:
        dice = game.typed and game.typed.model_dump()
        resume = Interrupted(at=actor.hex, command=rest.stored(), dice=dice) if rest else None
        game.change_turn(interrupted=resume, used=(*game.turn.used, f"passed:{waiter_id}"))
    maneuver = find_maneuver(game, data["maneuver"])
    if why_too_late(waiter, maneuver):
        maneuver = ATTACK
    breadth = _watched_count(data["trigger"], [Hex(*at) for at in data["hexes"]])
    watching = [f"{_WATCHING}{breadth}"] if breadth else []
    turn = Turn(
        figure=waiter_id,
        start=waiter.hex,
        start_facing=waiter.facing,
        only=(maneuver.id,),
        used=(*data["extras"], *watching, *([HALTED] if data["moved"] else [])),
    )
    game.emit(TurnsChanged(turns=(*game.state.turns, turn)))
    whom = f" {actor.name}" if actor else ""
    game.note(f"{waiter.name} was waiting, and interrupts{whom}.", waiter_id, kind="turn")


class TriggerWait(FigureCommand):
    """Lets a waiting figure act now."""

    kind = "trigger-wait"
    anytime = False

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if not figure.has(WAITING):
            raise Refused(f"{figure.name} is not waiting.")
        if reason := _cannot_interrupt(game, figure):
            raise Refused(f"{reason}.")
        interrupt(game, figure.id)


def wait_actions(game: Game, figure: Figure) -> Iterator[Action]:
    if (waiting := WAITING.of(figure)) and not game.state.turn_of(figure.id):
        yield Action(
            id="trigger-wait",
            label="Trigger it now",
            detail=f"Waiting until {waiting['words']}.",
            group="Wait",
            hexes=tuple(Hex(*at) for at in waiting["hexes"]),
            reason=incapacity(figure),
            command=TriggerWait(figure=figure.id),
        )
