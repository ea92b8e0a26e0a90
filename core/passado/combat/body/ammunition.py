"""Shots left, and reloading. Nobody runs out of spare ammunition."""

from typing import TypedDict

from passado.combat.body.fuses import fuse_of
from passado.combat.body.gun_faults import why_faulty
from passado.combat.body.held_items import missiles, unusable
from passado.engine.game import Game
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Missile, Mode, Weapon
from passado.wording import counted


class Load(TypedDict):
    weapon: str
    left: int
    """The shots left."""
    seconds: int
    """The seconds spent on reloading so far."""


AMMUNITION = EffectType("ammunition", Load, of_weapon=True)
"""A weapon's load. There is one for each weapon that is not full."""
LOADING = EffectType("loading", Load, of_weapon=True)
"""Marks a turn spent on reloading, and holds the load as it was before."""


def magazine(weapon: Weapon) -> Missile | None:
    """Returns the statistics that give a weapon's shots, which all its modes share, or None."""
    return next((m.missile for m in weapon.modes if not m.melee and m.missile.shots), None)


def _load_of(figure: Figure, weapon: Weapon) -> Load | None:
    return next((load for load in AMMUNITION.all(figure) if load["weapon"] == weapon.id), None)


def shots_left(figure: Figure, weapon: Weapon) -> int | None:
    """Returns the shots in a weapon, or None for one that keeps no count."""
    full, record = magazine(weapon), _load_of(figure, weapon)
    if full is None:
        return None
    return record["left"] if record else full.shots


def seconds_loaded(figure: Figure, weapon: Weapon) -> int:
    record = _load_of(figure, weapon)
    return record["seconds"] if record else 0


def cannot_shoot(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> str | None:
    if (reason := unusable(game, figure, weapon, mode)) or mode.melee:
        return reason
    if mode.missile.fuse and not fuse_of(figure, weapon):
        return f"the {weapon.noun} takes a Ready to arm"
    empty = not mode.missile.thrown and shots_left(figure, weapon) == 0
    return why_faulty(figure, weapon) or (f"the {weapon.noun} is not loaded" if empty else None)


def ready_missiles(game: Game, figure: Figure) -> list[tuple[Weapon, Mode]]:
    return [pair for pair in missiles(figure) if not cannot_shoot(game, figure, *pair)]


def set_load(game: Game, figure_id: str, weapon: Weapon, left: int, seconds: int = 0) -> None:
    full, name = magazine(weapon), weapon.noun
    game.remove_effects(figure_id, AMMUNITION.where(lambda load: load["weapon"] == weapon.id))
    if full is None or left >= full.shots:
        return
    label = "" if left else f"{name} empty"
    if seconds:
        label = f"loading {name} {seconds}/{full.reload}"
    load = Load(weapon=weapon.id, left=left, seconds=seconds)
    game.add_effect(figure_id, AMMUNITION.make(load, label=label), stack=True)


def spend(game: Game, figure_id: str, weapon: Weapon, shots: int) -> None:
    if (left := shots_left(game[figure_id], weapon)) is not None:
        set_load(game, figure_id, weapon, max(0, left - shots))


def seconds_to_load(figure: Figure, weapon: Weapon) -> int:
    """Returns the seconds until a weapon is full, or has one more round if it loads singly."""
    full = magazine(weapon)
    if full is None or shots_left(figure, weapon) == full.shots:
        return 0
    return max(1, full.reload - seconds_loaded(figure, weapon))


def load_for_a_second(game: Game, figure_id: str, weapon: Weapon) -> None:
    """Moves a weapon's reloading on by one second. The caller logs it."""
    figure, full = game[figure_id], magazine(weapon)
    assert full
    left = shots_left(figure, weapon) or 0
    if seconds_to_load(figure, weapon) > 1:
        set_load(game, figure_id, weapon, left, seconds_loaded(figure, weapon) + 1)
    else:
        set_load(game, figure_id, weapon, left + 1 if full.reloads_singly else full.shots)


def reload(weapon: Weapon, game: Game, figure_id: str) -> None:
    """Spends one second on reloading a weapon."""
    figure, full, name = game[figure_id], magazine(weapon), weapon.noun
    assert full
    left = shots_left(figure, weapon) or 0
    load_for_a_second(game, figure_id, weapon)
    if more := seconds_to_load(figure, weapon) - 1:
        text, working = (
            f"is loading the {name}",
            f"{counted(more, 'more Ready', 'more Readies')} to go",
        )
    else:
        now = shots_left(game[figure_id], weapon) or 0
        text, working = f"has loaded the {name}", counted(now, "shot") if full.shots > 1 else ""
    before = Load(weapon=weapon.id, left=left, seconds=seconds_loaded(figure, weapon))
    game.add_effect(figure_id, LOADING.make(before, ends=figure.until_next_turn()))
    game.note(f"{figure.name} {text}.", figure_id, working=working)
