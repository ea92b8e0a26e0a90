"""Attacks that take Ready maneuvers first, or that work only in some circumstance."""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ReadyTask
from passado.engine.command import Action
from passado.engine.game import Game
from passado.engine.questions import Option
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.traits.switches import is_on, switch
from passado.wording import capitalized, counted


class Prepared(TypedDict):
    weapon: str


_PREPARED = EffectType("prepared", Prepared, of_weapon=True, known_to_foes=False)
"""One Ready toward an attack that takes extra time."""


def _is_on_at_first(mode: Mode) -> bool:
    """Returns False for an aura that needs a circumstance, which would otherwise strike unasked."""
    return not (mode.aura and mode.limits and mode.limits.only)


def is_switched_on(figure: Figure, weapon: Weapon, mode: Mode) -> bool:
    return is_on(figure, weapon.name, at_first=_is_on_at_first(mode))


def _readies_left(figure: Figure, weapon: Weapon) -> int:
    needed = max((mode.limits.readies for mode in weapon.modes if mode.limits), default=0)
    return needed and max(0, needed - _PREPARED.all(figure).count({"weapon": weapon.id}))


def _prepare(game: Game, figure_id: str, weapon: Weapon) -> None:
    game.add_effect(figure_id, _PREPARED.make({"weapon": weapon.id}), stack=True)
    figure = game[figure_id]
    left = _readies_left(figure, weapon)
    working = f"{counted(left, 'more Ready', 'more Readies')}" if left else "it is ready"
    text, seen = f"{figure.name} readies the {weapon.noun}.", f"{figure.name} gathers itself."
    game.note(text, figure_id, working=working, for_npc=seen)


def tasks(game: Game, figure: Figure) -> Iterator[ReadyTask]:
    for weapon in figure.sheet.weapons:
        if left := _readies_left(figure, weapon):
            detail = f"{counted(left, 'Ready', 'Readies')} to go."
            option = Option(id=f"prepare:{weapon.id}", label=weapon.name, detail=detail)
            yield ReadyTask(option, partial(_prepare, weapon=weapon))


def bars(game: Game, strike: Strike) -> Iterator[str]:
    attacker, limits = game[strike.attacker], strike.mode.limits
    if limits and limits.readies and (left := _readies_left(attacker, strike.weapon)):
        yield f"it takes {counted(left, 'Ready', 'Readies')} first"
    if limits and limits.only and not is_switched_on(attacker, strike.weapon, strike.mode):
        yield f"it is switched off ({limits.only})"


def spend(game: Game, strike: Strike) -> None:
    if strike.mode.limits and strike.mode.limits.readies:
        used = _PREPARED.where(lambda data: data["weapon"] == strike.weapon.id)
        game.remove_effects(strike.attacker, used)


def switches(game: Game, figure: Figure) -> Iterator[Action]:
    """Yields a switch for each aura, and each attack that works only in some circumstance."""
    for weapon in figure.sheet.weapons:
        for mode in weapon.modes:
            if only := (mode.limits and mode.limits.only) or (mode.aura and "it is an aura"):
                yield switch(
                    figure, weapon.name, f"{capitalized(only)}.", at_first=_is_on_at_first(mode)
                )
                break
