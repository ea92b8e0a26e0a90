"""Shots left, and reloading. Spare ammunition runs out only if the sheet lists some."""

from typing import NotRequired, TypedDict

from passado.combat.body.fuses import fuse_of
from passado.combat.body.gun_faults import why_faulty
from passado.combat.body.held_items import missiles, unusable
from passado.combat.body.items import Stock, stock_of, use_up
from passado.engine.game import Game
from passado.model.consumables import Ammunition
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
    spares: NotRequired[dict[str, int]]
    """The spare ammunition left, by name. Only `LOADING` has it."""


AMMUNITION = EffectType("ammunition", Load, of_weapon=True, carried=True, bears_on_injury=False)
"""A weapon's load. There is one for each weapon that is not full."""
LOADING = EffectType("loading", Load, of_weapon=True, bears_on_injury=False)
"""Marks a turn spent on reloading, and holds the load as it was before."""


def magazine(weapon: Weapon) -> Missile | None:
    """Returns the statistics that give a weapon's shots, which all its modes share, or None."""
    return next((m.missile for m in weapon.modes if not m.melee and m.missile.shots), None)


def supplies(figure: Figure, weapon: Weapon) -> list[Stock]:
    """Returns the ammunition that the sheet lists for a weapon, in the order that it is used."""
    mode = next((m for m in weapon.modes if not m.melee and m.missile.shots), None)
    if mode is None or weapon.natural:
        return []
    fitting = (
        stock
        for stock in stock_of(figure)
        if isinstance(stock.kind, Ammunition) and stock.kind.fits(weapon, mode)
    )
    return sorted(fitting, key=lambda stock: (not _is_whole_load(stock), not stock.kind.played))


def _is_whole_load(stock: Stock) -> bool:
    return isinstance(stock.kind, Ammunition) and stock.kind.whole_load


def _counts_when_shot(weapon: Weapon) -> bool:
    """Returns whether the shot in a weapon is still one of those listed, as a bow's arrow is."""
    return not any(mode.firearm for mode in weapon.modes)


def why_no_spares(figure: Figure, weapon: Weapon) -> str | None:
    listed = supplies(figure, weapon)
    if not listed or any(stock.left for stock in listed):
        return None
    assert isinstance(listed[0].kind, Ammunition)
    return f"no {listed[0].kind.noun}s are left"


def is_spent(figure: Figure, weapon: Weapon) -> bool:
    """Returns whether a weapon has no shot in it, and nothing to load it with."""
    empty = shots_left(figure, weapon) == 0 or _counts_when_shot(weapon)
    return empty and why_no_spares(figure, weapon) is not None


def _draw_spares(game: Game, figure_id: str, weapon: Weapon, wanted: int) -> int:
    """Uses up spare ammunition for some shots, and returns for how many there was enough."""
    listed, drawn = supplies(game[figure_id], weapon), 0
    for stock in listed:
        if stock.left and drawn < wanted:
            taken = 1 if _is_whole_load(stock) else min(stock.left, wanted - drawn)
            use_up(game, figure_id, stock.name, taken)
            drawn = wanted if _is_whole_load(stock) else drawn + taken
    return drawn if listed else wanted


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
    if not mode.missile.thrown and figure.effects and is_spent(figure, weapon):
        return why_no_spares(figure, weapon)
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
        if _counts_when_shot(weapon):
            _draw_spares(game, figure_id, weapon, shots)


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
        return
    wanted = 1 if full.reloads_singly else full.shots - left
    if not _counts_when_shot(weapon):
        next_up = next((stock for stock in supplies(figure, weapon) if stock.left), None)
        wanted = full.shots - left if next_up and _is_whole_load(next_up) else wanted
        wanted = _draw_spares(game, figure_id, weapon, wanted)
    set_load(game, figure_id, weapon, left + wanted)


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
    if spares := {stock.name: stock.left for stock in supplies(figure, weapon)}:
        before["spares"] = spares
    game.add_effect(figure_id, LOADING.make(before, ends=figure.until_next_turn()))
    game.note(f"{figure.name} {text}.", figure_id, working=working)


def restore_load(game: Game, figure_id: str, before: Load) -> None:
    """Puts a weapon's load and spare ammunition back as they were before a second of loading."""
    weapon = game[figure_id].sheet.weapon(before["weapon"])
    set_load(game, figure_id, weapon, before["left"], before["seconds"])
    for stock in supplies(game[figure_id], weapon):
        had = before.get("spares", {}).get(stock.name, stock.left)
        use_up(game, figure_id, stock.name, stock.left - had)


def refill(game: Game, figure_id: str, weapon: Weapon) -> None:
    """Loads a weapon as far as its spare ammunition goes, as there is time to between fights."""
    while seconds_to_load(game[figure_id], weapon) and not why_no_spares(game[figure_id], weapon):
        load_for_a_second(game, figure_id, weapon)
