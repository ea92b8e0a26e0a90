"""Giving a figure back lost HP or FP."""

from passado.combat.base.edition import EDITION
from passado.combat.space.occupancy import make_room
from passado.conditions.crippled import CRIPPLED, UNTIL_HEALED
from passado.conditions.definition import end_effects
from passado.conditions.out_of_the_fight import OUT
from passado.engine.game import Game
from passado.engine.rolls import RollTotal
from passado.model.events import PointsChanged
from passado.model.figure import Figure, Out
from passado.wording import number


def healing_rate(figure: Figure) -> int:
    """Returns what healing is multiplied by, for a fourth-edition figure with 20 HP or more."""
    return max(1, figure.sheet.hp // 10) if figure.sheet.edition == 4 else 1


def heal(game: Game, figure_id: str, points: int, roll: RollTotal | None = None) -> int:
    """Heals a figure at its `healing_rate`, logs that, and returns the HP that it gained."""
    gained = regain(game, figure_id, points, roll, times=healing_rate(game[figure_id]))
    mend_limbs(game, figure_id)
    return gained


def mend_limbs(game: Game, figure_id: str) -> None:
    """Gives a figure that has all its HP the use of parts that were crippled only until healed."""
    figure, mended = game[figure_id], CRIPPLED.where(lambda part: part["how"] == UNTIL_HEALED)
    if figure.hp >= figure.sheet.hp:
        for effect in filter(mended, figure.effects):
            text = f"{figure.name}’s {CRIPPLED.read(effect)['name']} can be used again."
            game.note(text, figure_id, kind="condition")
        end_effects(game, figure_id, mended)


def restore_fp(game: Game, figure_id: str, points: int) -> int:
    """Gives a figure FP up to its full score, and returns the gain. The caller logs it."""
    figure = game[figure_id]
    gained = max(0, min(points, figure.sheet.fp - figure.fp))
    game.emit(PointsChanged(figure=figure_id, hp=figure.hp, fp=figure.fp + gained))
    if figure.fp + gained > 0 and figure.has(Out.COLLAPSED):
        OUT[Out.COLLAPSED].end(game, figure_id)
        make_room(game, figure_id)
    return gained


def regain(
    game: Game,
    figure_id: str,
    points: int,
    roll: RollTotal | None = None,
    *,
    fatigue: bool = False,
    times: int = 1,
) -> int:
    """Gives a figure HP, or else FP, up to its full score, logs that, and returns the gain."""
    figure, words = game[figure_id], EDITION.of(game).words
    was, full = (figure.fp, figure.sheet.fp) if fatigue else (figure.hp, figure.sheet.hp)
    gained, pool = max(0, min(points * times, full - was)), words.fp if fatigue else words.hp
    if fatigue:
        restore_fp(game, figure_id, gained)
    else:
        game.emit(PointsChanged(figure=figure_id, hp=was + gained, fp=figure.fp))
    rolled = (roll.working if roll else str(points)) + (f", × {times}" if times > 1 else "")
    game.note(
        f"{figure.name} regains {gained} {pool}.",
        figure_id,
        roll,
        working=f"{rolled} · {pool} {number(was)} → {number(was + gained)}",
        kind="condition",
        for_npc=f"{figure.name}’s wounds close." if gained and not fatigue else "",
    )
    return gained
