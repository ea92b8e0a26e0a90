"""Which maneuvers the acting figure is likely to want, so that the dock puts them first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from passado.combat.body.ammunition import shots_left
from passado.combat.body.body_types import has_hands
from passado.combat.body.held_items import missiles
from passado.conditions.registry import preventing_action
from passado.engine.game import Game
from passado.magic.casting import why_not_now
from passado.model.figure import Figure
from passado.views.dock import ManeuverMenu, maneuver_menus
from passado.views.spells import spell_actions, turn_spells

_USUAL = ("move", "attack", "move-and-attack", "all-out-attack", "all-out-defense", "wait")
_MOST_IN_FRONT = 9


def offered_maneuvers(game: Game) -> tuple[list[ManeuverMenu], list[ManeuverMenu]]:
    """Returns the menus that get buttons, the likeliest first, and those that go under More."""
    figure = game[game.turn.figure]
    menus = {menu.id: menu for menu in maneuver_menus(game)}
    front: dict[str, ManeuverMenu] = {}
    usual = (menus[key] for key in (*_USUAL, *_by_body(figure)) if key in menus)
    for menu in (*_pressing(game, figure, menus), *usual):
        if len(front) < _MOST_IN_FRONT:
            front.setdefault(menu.id, menu)
    return list(front.values()), [menu for menu in menus.values() if menu.id not in front]


def _shoots(figure: Figure) -> bool:
    """Returns whether it wields something to aim. A mace that could be thrown does not count."""
    return any(
        not (mode.jet or mode.emanates or mode.malediction)
        and not (mode.missile.thrown and (weapon.natural or any(m.melee for m in weapon.modes)))
        for weapon, mode in missiles(figure)
    )


def _by_body(figure: Figure) -> tuple[str, ...]:
    if not has_hands(figure.sheet):
        return ()
    return ("ready", "change-posture") if _shoots(figure) else ("ready", "feint", "change-posture")


def _reload(figure: Figure, ready: ManeuverMenu) -> ManeuverMenu | None:
    """Returns the Ready that loads an empty weapon, as a menu of its own, or None."""
    shot = (weapon for weapon, mode in missiles(figure) if not mode.missile.thrown)
    empty = {f"load:{weapon.id}" for weapon in shot if shots_left(figure, weapon) == 0}
    load = (
        next((e for e in ready.entries if e.id in empty or ready.reason), None) if empty else None
    )
    if load is None:
        return None
    entries = [replace(load, label="Reload")]
    return replace(
        ready,
        id="reload",
        name="Reload",
        summary=load.label,
        list_entries=entries.copy,
        chosen=False,
        maneuver=ready.name,
    )


def _pressing(game: Game, figure: Figure, menus: dict[str, ManeuverMenu]) -> Iterator[ManeuverMenu]:
    """Yields the menus that a figure's state or its arms call for."""
    if preventing_action(figure):
        yield menus["do-nothing"]
    if not figure.posture.upright and not figure.partner:
        posture = menus["change-posture"]
        yield replace(posture, name="Get up", maneuver=posture.name)
    ready = menus["ready"]
    if any(grip.unready for grip in figure.grips):
        yield ready
    if reload := _reload(figure, ready):
        yield reload
    if spells := turn_spells(figure):
        yield ManeuverMenu(
            id="cast",
            name="Cast a spell",
            summary="A Concentrate maneuver.",
            list_entries=partial(spell_actions, game, figure),
            chosen=False,
            moved_too_far=menus["concentrate"].moved_too_far,
            maneuver=menus["concentrate"].name,
            why_not=partial(why_not_now, game, figure, spells[0]),
        )
    if _shoots(figure):
        yield menus["aim"]
