"""Wait: a figure holds a maneuver ready, and interrupts another's turn with it."""

from collections.abc import Iterator

from passado.combat.allowance import allowance_for, overrun
from passado.combat.choosing import forgone, incapacity
from passado.combat.hands import ready_modes
from passado.combat.hooks import WAIT_OPTIONS
from passado.combat.maneuver import ATTACK, Maneuver, Pace, find_maneuver, maneuvers
from passado.combat.planning import HALTED
from passado.combat.reach import line_to
from passado.engine.command import Action, Command, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choice, Choose, Option
from passado.errors import Refused
from passado.model.effect import Effect
from passado.model.events import Maneuvered, TurnsChanged
from passado.model.figure import Condition, Figure
from passado.model.turn import Turn


def _triggers(game: Game, figure: Figure) -> Iterator[Option]:
    yield Option(id="reach", label="A foe comes within reach")
    yield Option(id="hexes", label="A foe enters the marked hexes", needs="hexes")
    for ally in game.state.figures.values():
        if ally.side == figure.side and ally.id != figure.id and not ally.has(Condition.DEAD):
            yield Option(id=f"ally:{ally.id}", label=f"A foe attacks {ally.name}")
    detail = "The GM fires it by hand."
    yield Option(id="words", label="Something else", detail=detail, needs="text")


def _preparable(game: Game, figure: Figure) -> Iterator[Option]:
    turn = game.turn.but(acted=False)
    for maneuver in maneuvers(game):
        if maneuver.awaitable:
            allowance = allowance_for(game, figure, maneuver)
            reason = overrun(game.state, allowance, turn, turn.path)
            yield Option(id=maneuver.id, label=maneuver.label, reason=reason)


def _declare(game: Game, figure_id: str, _: str) -> Procedure[None]:
    name = game[figure_id].name
    triggers = tuple(_triggers(game, game[figure_id]))
    asked = Choose(
        key="wait-trigger",
        figure=figure_id,
        title=f"{name} waits until…",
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
            default=next(option.id for option in options if not option.reason),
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
    data = {
        "trigger": trigger.option,
        "words": words,
        "hexes": [list(at) for at in trigger.hexes],
        "maneuver": maneuver.id,
        "extras": list(prepared.extras),
        "moved": moved,
    }
    ends = figure.until_next_turn()
    game.affect(figure.id, Effect(kind=Condition.WAITING, label="waiting", data=data, ends=ends))
    if moved and not maneuver.keeps_defenses:
        game.emit(Maneuvered(figure=figure.id, maneuver=maneuver.id, turns=figure.turns))
    text = f"{figure.name} prepares the {maneuver.label} maneuver, and waits until {words}."
    game.note(text, figure.id)


WAIT = Maneuver(
    id="wait",
    name="Wait",
    summary="Hold a maneuver until something happens, and interrupt with it.",
    pace=Pace.NONE,
    moves_after=False,
    perform=_declare,
)


def _waiters(game: Game, foe: Figure) -> Iterator[tuple[Figure, Effect]]:
    """Those who could interrupt a foe, and have not already let the chance go this turn."""
    for figure_id in game.state.order:
        figure = game[figure_id]
        waiting = figure.effect(Condition.WAITING)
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
        if waiting.data["trigger"] == "hexes" and list(mover.hex) in waiting.data["hexes"]:
            return figure
        if waiting.data["trigger"] == "reach":
            lines = (line_to(game.state, figure, mover, *m) for m in ready_modes(game, figure))
            if any(line and line.ahead for line in lines):
                return figure
    return None


def waiting_for_attack(game: Game, attacker: Figure, defender: str) -> Figure | None:
    waiters = _waiters(game, attacker)
    return next(
        (f for f, waiting in waiters if waiting.data["trigger"] == f"ally:{defender}"), None
    )


def interrupt(game: Game, waiter_id: str, rest: Command | None = None) -> None:
    """Gives a waiting figure its turn. The one interrupted goes on with `rest` afterward."""
    waiter = game[waiter_id]
    data = waiter.all(Condition.WAITING)[0].data
    if actor := game.state.actor:
        resume = {"at": list(actor.hex), "command": rest.stored()} if rest else None
        game.change_turn(interrupted=resume, used=(*game.turn.used, f"passed:{waiter_id}"))
    maneuver = find_maneuver(game, data["maneuver"])
    if forgone(waiter, maneuver):
        maneuver = ATTACK
    turn = Turn(
        figure=waiter_id,
        start=waiter.hex,
        start_facing=waiter.facing,
        only=(maneuver.id,),
        used=(*data["extras"], *([HALTED] if data["moved"] else [])),
    )
    game.emit(TurnsChanged(turns=(*game.state.turns, turn)))
    game.note(f"{waiter.name} was waiting, and interrupts.", waiter_id, kind="turn")


class TriggerWait(FigureCommand):
    """Lets a waiting figure act now."""

    kind = "trigger-wait"
    anytime = False

    def run(self, game: Game) -> None:
        figure = self.subject(game)
        if not figure.has(Condition.WAITING):
            raise Refused(f"{figure.name} is not waiting.")
        if reason := _cannot_interrupt(game, figure):
            raise Refused(f"{reason}.")
        interrupt(game, figure.id)


def wait_actions(game: Game, figure: Figure) -> Iterator[Action]:
    if (waiting := figure.effect(Condition.WAITING)) and not game.state.turn_of(figure.id):
        yield Action(
            id="trigger-wait",
            label="Trigger it now",
            detail=f"Waiting until {waiting.data['words']}.",
            group="Wait",
            reason=incapacity(figure),
            command=TriggerWait(figure=figure.id),
        )
