"""Attacks that cost FP, need time to recharge, or can be used only so often."""

from typing import TypedDict

from passado.combat.base.edition import EDITION
from passado.engine.game import Game, Procedure
from passado.model.effect import EffectType
from passado.model.figure import Figure
from passado.model.sheet import Mode, Weapon
from passado.wording import counted, duration, number


class Use(TypedDict):
    weapon: str


USED = EffectType("used", Use, of_weapon=True, carried=True, known_to_foes=False)
"""One use of an attack whose uses are limited."""
RECHARGING = EffectType("recharging", Use, of_weapon=True, known_to_foes=False)


def uses_left(figure: Figure, weapon: Weapon, mode: Mode) -> int | None:
    """Returns the uses that an attack has left, or None if they are not limited."""
    if not (mode.limits and mode.limits.uses):
        return None
    return max(0, mode.limits.uses - USED.all(figure).count({"weapon": weapon.id}))


def why_spent(game: Game, figure: Figure, weapon: Weapon, mode: Mode) -> str | None:
    """Returns why an attack's limits keep it from being used now, or None."""
    if mode.limits is None:
        return None
    if uses_left(figure, weapon, mode) == 0:
        return f"the {weapon.noun} is used up for the day"
    for effect in figure.all(RECHARGING) if mode.limits.recharge else ():
        if effect.ends and RECHARGING.read(effect)["weapon"] == weapon.id:
            wait = duration(effect.ends.turn - figure.turns + 1)
            return f"the {weapon.noun} can be used again in {wait}"
    if figure.sheet.fp and figure.fp < mode.limits.fp:
        return f"it takes {mode.limits.fp} {EDITION.of(game).words.fp}"
    return None


def pay_for(game: Game, figure_id: str, weapon: Weapon, mode: Mode) -> Procedure[None]:
    """Takes what one use of an attack costs, and logs it for the GM."""
    if mode.limits is None:
        return
    figure, limits, use, costs = game[figure_id], mode.limits, Use(weapon=weapon.id), []
    if limits.uses:
        game.add_effect(figure_id, USED.make(use), stack=True)
        costs.append(f"has {counted(uses_left(game[figure_id], weapon, mode) or 0, 'use')} left")
    if limits.recharge:
        ends, label = figure.after_turns(limits.recharge), f"{weapon.noun} recharging"
        game.add_effect(figure_id, RECHARGING.make(use, label=label, ends=ends), stack=True)
        costs.append(f"needs {duration(limits.recharge)} to recharge")
    pool, fp, working = EDITION.of(game).words.fp, limits.fp if figure.sheet.fp else 0, ""
    if fp:
        costs.append(f"costs {fp} {pool}")
        working = f"{pool} {number(figure.fp)} → {number(figure.fp - fp)}"
    if costs:
        text = f"{figure.name}’s {weapon.noun} {', and '.join(costs)}."
        game.note(text, figure_id, working=working, kind="condition", for_npc="")
    if fp:
        yield from EDITION.of(game).tire(game, figure_id, fp)
