"""Shots left, and reloading. Nobody runs out of spare ammunition."""

from passado.combat.body.held_items import missiles, unusable
from passado.engine.game import Game
from passado.model.effect import Effect
from passado.model.figure import Figure
from passado.model.sheet import Missile, Mode, Weapon
from passado.wording import counted

AMMUNITION = "ammunition"
"""One for each weapon that is not full."""
LOADING = "loading"
"""This turn went into reloading."""


def magazine(weapon: Weapon) -> Missile | None:
    """The line of its table that says what it holds. All of its modes share that."""
    return next((m.missile for m in weapon.modes if not m.melee and m.missile.shots), None)


def record_of(figure: Figure, weapon: Weapon) -> Effect | None:
    return next((e for e in figure.all(AMMUNITION) if e.data["weapon"] == weapon.id), None)


def shots_left(figure: Figure, weapon: Weapon) -> int | None:
    """None for a weapon that keeps no count."""
    full, record = magazine(weapon), record_of(figure, weapon)
    if full is None:
        return None
    return int(record.data["left"]) if record else full.shots


def seconds_loaded(figure: Figure, weapon: Weapon) -> int:
    record = record_of(figure, weapon)
    return record.data["seconds"] if record else 0


def cannot_shoot(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> str | None:
    empty = not mode.melee and not mode.missile.thrown and shots_left(figure, weapon) == 0
    reason = f"the {weapon.noun} is not loaded" if empty else None
    return unusable(game, figure, weapon, mode) or reason


def ready_missiles(game: Game, figure: Figure) -> list[tuple[Weapon, Mode]]:
    return [pair for pair in missiles(figure) if not cannot_shoot(game, figure, *pair)]


def set_load(game: Game, figure_id: str, weapon: Weapon, left: int, seconds: int = 0) -> None:
    full, name = magazine(weapon), weapon.noun
    game.cure(figure_id, lambda e: e.kind == AMMUNITION and e.data["weapon"] == weapon.id)
    if full is None or left >= full.shots:
        return
    label = "" if left else f"{name} empty"
    if seconds:
        label = f"loading {name} {seconds}/{full.reload}"
    data = {"weapon": weapon.id, "left": left, "seconds": seconds}
    game.affect(figure_id, Effect(kind=AMMUNITION, label=label, data=data), stack=True)


def spend(game: Game, figure_id: str, weapon: Weapon, shots: int) -> None:
    if (left := shots_left(game[figure_id], weapon)) is not None:
        set_load(game, figure_id, weapon, max(0, left - shots))


def seconds_to_load(figure: Figure, weapon: Weapon) -> int:
    """Until it is full, or has one more round if it loads singly. 0 if it is full."""
    full = magazine(weapon)
    if full is None or shots_left(figure, weapon) == full.shots:
        return 0
    return max(1, full.reload - seconds_loaded(figure, weapon))


def reload(weapon: Weapon, game: Game, figure_id: str) -> None:
    """One second of it."""
    figure, full, name = game[figure_id], magazine(weapon), weapon.noun
    assert full
    left = shots_left(figure, weapon) or 0
    if more := seconds_to_load(figure, weapon) - 1:
        set_load(game, figure_id, weapon, left, seconds_loaded(figure, weapon) + 1)
        text, working = (
            f"is loading the {name}",
            f"{counted(more, 'more Ready', 'more Readies')} to go",
        )
    else:
        now = left + 1 if full.reloads_singly else full.shots
        set_load(game, figure_id, weapon, now)
        text, working = f"has loaded the {name}", counted(now, "shot") if full.shots > 1 else ""
    before = {"weapon": weapon.id, "left": left, "seconds": seconds_loaded(figure, weapon)}
    game.affect(figure_id, Effect(kind=LOADING, data=before, ends=figure.until_next_turn()))
    game.note(f"{figure.name} {text}.", figure_id, working=working)
