"""Whether a wound kills: outright, or by a failed roll."""

from collections.abc import Hashable, Iterable

from passado.combat.base.hooks import MARGIN_MATTERS, MORTALITY, WOUND_ROLLED
from passado.combat.base.injury_types import Dying, Mortality, WoundRoll
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against
from passado.combat.status.put_out import put_out
from passado.conditions.faltered import roll_ht
from passado.engine.game import Game, Procedure
from passado.model.events import PointsChanged
from passado.model.figure import Out
from passado.wording import number

DESTROYED_AT = 10
"""Nothing is left of a body at this multiple of −HP."""

_MORTAL = Mortality()


def check_death(
    game: Game, dying: Dying, lines: Iterable[int], *, lingers_within: int = 0
) -> Procedure[None]:
    """Kills a figure that has lost too much, or has it roll at each of some HP that it has passed.

    A roll that fails by no more than `lingers_within` is a mortal wound.
    """
    figure, mortality = dying.figure, MORTALITY.apply(game, dying, _MORTAL)
    _check_automatic_death(game, dying, mortality)
    lingers_within = lingers_within if mortality.lingers else 0
    for line in lines if mortality.rolls else ():
        if figure.hp <= line < figure.hp + dying.injury and not game[figure.id].has(Out.DEAD):
            yield from _roll_to_survive(game, figure.id, line, lingers_within)


def _check_automatic_death(game: Game, dying: Dying, mortality: Mortality) -> None:
    figure, multiple = dying.figure, mortality.killed_at
    if multiple is None or figure.hp > -multiple * figure.sheet.hp or figure.has(Out.DEAD):
        return
    working = f"HP {number(figure.hp)} is at or past −{multiple} × {figure.sheet.hp}"
    if mortality.cause:
        working = f"{mortality.cause}: {working if multiple else f'{dying.injury} in one wound'}"
    if mortality.returns:
        working += " · it will come back to life"
    game.note(f"{figure.name} is killed outright.", figure.id, working=working, kind="condition")
    put_out(game, figure.id, Out.DEAD)


def _roll_to_survive(game: Game, victim: str, line: int, lingers_within: int) -> Procedure[None]:
    exact = MARGIN_MATTERS.first(game, game[victim])

    def reads(margin: int) -> Hashable:
        return margin if exact else margin >= -lingers_within if lingers_within else None

    purpose, health = f"to survive {number(line)} HP", against(game, "HT", Purpose.DEATH)
    roll = yield from roll_ht(game, victim, "death", purpose, health, reads)
    figure = game[victim]
    if roll.success:
        game.note(f"{figure.name} survives reaching {number(line)} HP.", victim, roll, for_npc="")
    else:
        near = 0 < lingers_within >= -roll.margin
        lingers = near and not figure.has(Out.MORTALLY_WOUNDED)
        fate = "is mortally wounded" if lingers else "dies"
        game.note(f"{figure.name} {fate}.", victim, roll, kind="condition")
        put_out(game, victim, Out.MORTALLY_WOUNDED if lingers else Out.DEAD)
    yield from WOUND_ROLLED.run(game, WoundRoll(victim, "death", roll))


def destroy(game: Game, figure_id: str, deed: str, cause: str) -> None:
    """Kills a figure and leaves nothing of it. `deed` ends the sentence, as "shatters" does."""
    figure = game[figure_id]
    hp = min(figure.hp, -DESTROYED_AT * figure.sheet.hp)
    game.note(f"{figure.name} {deed}.", figure_id, working=cause, kind="condition")
    game.emit(PointsChanged(figure=figure_id, hp=hp, fp=figure.fp))
    put_out(game, figure_id, Out.DEAD)
