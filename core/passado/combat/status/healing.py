"""Giving a figure back lost HP or FP."""

from passado.combat.base.edition import EDITION
from passado.combat.space.occupancy import make_room
from passado.conditions.out_of_the_fight import OUT
from passado.engine.game import Game
from passado.engine.rolls import RollTotal
from passado.model.events import PointsChanged
from passado.model.figure import Figure, Out
from passado.wording import number


def healing_rate(figure: Figure) -> int:
    """Returns what healing is multiplied by, for a fourth-edition figure with 20 HP or more."""
    return max(1, figure.sheet.hp // 10) if figure.sheet.edition == 4 else 1


def regain(
    game: Game,
    figure_id: str,
    points: int,
    roll: RollTotal | None = None,
    *,
    fatigue: bool = False,
    times: int = 1,
) -> None:
    """Gives a figure HP, or else FP, up to its full score, and logs that."""
    figure, words = game[figure_id], EDITION.of(game).words
    was, full = (figure.fp, figure.sheet.fp) if fatigue else (figure.hp, figure.sheet.hp)
    gained, pool = max(0, min(points * times, full - was)), words.fp if fatigue else words.hp
    hp, fp = (figure.hp, was + gained) if fatigue else (was + gained, figure.fp)
    game.emit(PointsChanged(figure=figure_id, hp=hp, fp=fp))
    rolled = (roll.working if roll else str(points)) + (f", × {times}" if times > 1 else "")
    game.note(
        f"{figure.name} regains {gained} {pool}.",
        figure_id,
        roll,
        working=f"{rolled} · {pool} {number(was)} → {number(was + gained)}",
        kind="condition",
        for_npc=f"{figure.name}’s wounds close." if gained and not fatigue else "",
    )
    if fatigue and fp > 0:
        OUT[Out.COLLAPSED].end(game, figure_id)
        make_room(game, figure_id)
