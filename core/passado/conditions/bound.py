"""Bound, as by a web: at −4 DX, and unable to move, turn or change posture until it is free."""

from collections.abc import Iterator
from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.combat.base.hooks import (
    MANEUVER_BARS,
    READY_TASKS,
    RETREAT_BARS,
    ROLL_TARGET,
    ReadyTask,
)
from passado.combat.base.maneuver import MOVE, Maneuver
from passado.combat.base.roll_types import SuccessRoll
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.conditions.definition import Badge, ConditionDef
from passado.conditions.grappled import GRAPPLED
from passado.dice import THREE_DICE
from passado.engine.game import Game, Procedure
from passado.engine.questions import Option, Roll, whole_margin
from passado.engine.ruleset import Phase
from passado.model.attack_effects import Binding
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.target import Target

_NEED_FREEDOM = (MOVE.id, "change-posture", "aim", "concentrate", "wait")
_OUTMATCHED = 4
"""A suggested turn does not struggle against a binding that is stronger by more than this."""


class Bonds(TypedDict):
    st: int
    dr: int
    breakable: bool


def bind(game: Game, figure_id: str, binding: Binding, source: str) -> None:
    """Binds a figure, or adds a layer if it is bound already."""
    figure, st = game[figure_id], binding.st
    if earlier := BOUND.of(figure):
        st = max(st, earlier["st"] + 1 if binding.layers else earlier["st"])
    game.add_effect(figure_id, BOUND.make(Bonds(st=st, dr=binding.dr, breakable=binding.breakable)))
    text = f"{figure.name} is bound{' again' if earlier else ''} by the {source}."
    working = f"ST {st}, DR {binding.dr}"
    game.note(text, figure_id, working=working, kind="condition", secret_working=True)


def _effort(game: Game, figure: Figure) -> Target:
    """Returns the better of a figure's ST and its Escape, which the binding does not hinder."""
    best = roll_target(game, figure, "ST")
    if level := figure.sheet.skills.get("Escape"):
        escape = roll_target(game, figure, "DX", score=Target.of("Escape", level))
        return max(best, escape.without(BOUND.id), key=lambda target: target.value)
    return best


def _struggle(game: Game, figure_id: str) -> Procedure[None]:
    mine = yield from roll_for(
        game, figure_id, "escape", "to get free", lambda f: _effort(game, f), whole_margin
    )
    name = game[figure_id].name
    game.note(f"{name} struggles against the binding.", figure_id, mine)
    roll = yield from game.roll(Roll(key="binding", figure=None, title="Binding", dice=THREE_DICE))
    if not (bonds := BOUND.of(game[figure_id])):
        return
    free = mine.margin > bonds["st"] - roll.total
    game.note(
        f"{name} gets free." if free else f"The binding holds {name}, who tires.",
        figure_id,
        roll,
        working=f"its ST {bonds['st']} rolls {roll.total}",
        kind="condition",
        secret_working=True,
    )
    if free:
        BOUND.end(game, figure_id)
    else:
        yield from EDITION.of(game).tire(game, figure_id, 1)


def _offer(effect: Effect, game: Game, figure: Figure) -> Iterator[ReadyTask]:
    hopeful = _effort(game, figure).value >= BOUND.read(effect)["st"] - _OUTMATCHED
    fresh = 3 * figure.fp > figure.sheet.fp or not figure.sheet.fp
    detail = "A Quick Contest of ST or Escape. Failing costs 1 FP."
    option = Option(id="escape", label="Struggle free", detail=detail)
    yield ReadyTask(option, _struggle, urgent=fresh and hopeful)


def _hinder(effect: Effect, game: Game, roll: SuccessRoll, target: Target) -> Target:
    hindered = roll.attribute == "DX" and not target.amount(GRAPPLED.id)
    return target.plus(-4, "bound", BOUND.id) if hindered else target


def _bars(effect: Effect, game: Game, subject: tuple[Figure, Maneuver]) -> Iterator[str]:
    figure, maneuver = subject
    if maneuver.id in _NEED_FREEDOM or any(blow.feint for blow in maneuver.blows):
        yield f"{figure.name} is bound"


BOUND = ConditionDef(
    "bound",
    Bonds,
    label="bound",
    visible=True,
    badge=Badge("grappled", rank=11),
    hooks=(
        ROLL_TARGET.own(_hinder, Phase.DEPENDENT),
        MANEUVER_BARS.own(_bars),
        RETREAT_BARS.own(lambda effect, game, figure: ["no retreat while bound"]),
        READY_TASKS.own(_offer),
    ),
)
