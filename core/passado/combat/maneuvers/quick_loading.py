"""Reloading in less time, by Fast-Draw or by a trait such as Heroic Archer."""

import re
from collections.abc import Iterator

from passado.combat.base.hooks import QUICK_LOADS, QuickLoad, Wielding
from passado.combat.base.maneuver import find_maneuver
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.ammunition import (
    load_for_a_second,
    reload,
    seconds_loaded,
    seconds_to_load,
    why_no_spares,
)
from passado.combat.body.held_items import held, unusable
from passado.combat.maneuvers.ready import READY
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    exert,
    turn_lost,
    why_not_allowed,
)
from passado.conditions.grappled import GRAPPLED
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.model.target import Target

_SUPPLIES = {
    "Bow": ("arrow", "an arrow"),
    "Crossbow": ("arrow|bolt|quarrel", "a bolt"),
    "Sling": ("stone|sling|ammo", "a stone"),
}
"""By a weapon's skill, a pattern for the Fast-Draw that loads it, and what is drawn."""
_AMMUNITION = "ammo|ammunition|magazine|speedload", "the ammunition"


def _fast_draw(game: Game, wielding: Wielding) -> Iterator[QuickLoad]:
    figure = wielding.figure
    specialty, noun = _SUPPLIES.get(wielding.mode.skill_name, _AMMUNITION)
    for name, level in figure.sheet.skills.items():
        if re.match(rf"(?i)fast.?draw.*({specialty})", name):
            target = roll_target(
                game, figure, "DX", Purpose.FAST_DRAW, score=Target.of(name, level)
            )
            yield QuickLoad(
                id="fast-draw", label=f"Fast-draw {noun}", deed=f"has {noun} out", target=target
            )
            return


def ways_to_load_quickly(game: Game, figure: Figure, weapon: Weapon) -> list[QuickLoad]:
    """Returns the rolls by which a figure could save seconds in reloading a weapon."""
    mode = next((m for m in weapon.modes if not (m.melee or m.missile.thrown)), None)
    if mode is None:
        return []
    wielding = Wielding(figure, weapon, mode)
    return [*_fast_draw(game, wielding), *QUICK_LOADS.all(game, wielding)]


def _due(game: Game, figure: Figure, weapon: Weapon) -> Iterator[QuickLoad]:
    """Yields those that fit the second of reloading that comes next."""
    seconds = seconds_to_load(figure, weapon)
    if seconds and not (unusable(game, figure, weapon) or why_no_spares(figure, weapon)):
        for way in ways_to_load_quickly(game, figure, weapon):
            if seconds == 1 if way.last else not seconds_loaded(figure, weapon):
                yield way


def _bar(game: Game, figure: Figure, way: QuickLoad) -> str | None:
    if game.turn.acted:
        return f"{figure.name} has already acted this turn"
    if way.id in game.turn.used:
        return "once a turn"
    if figure.has(GRAPPLED):
        return "not while grappled"
    return why_not_allowed(game, find_maneuver(game, READY.id))


class LoadQuickly(Command):
    """The acting figure rolls to do a second of reloading in no time."""

    kind = "load-quickly"
    weapon: str
    way: str

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        weapon = next((each for each in held(figure) if each.id == self.weapon), None)
        way = weapon and next((w for w in _due(game, figure, weapon) if w.id == self.way), None)
        if not (weapon and way):
            raise Refused(f"{figure.name} cannot load that in this way now.")
        if reason := _bar(game, figure, way):
            raise Refused(f"{way.label}: {reason}.")

        def hindered() -> str | None:
            lost = None if game[figure.id].grip(weapon.id) else f"The {weapon.noun} is not in hand."
            return turn_lost(game, figure.id) or lost

        with game.requiring(hindered):
            yield from exert(game, figure.id)
            roll = yield from roll_for(
                game, figure.id, way.id, "to load quickly", lambda _: way.target
            )
            if roll.success:
                game.mark_used(way.id)
                load_for_a_second(game, figure.id, weapon)
                game.note(f"{figure.name} {way.deed} in a flash.", figure.id, roll)
                return
            commit(game, find_maneuver(game, READY.id), acted=True)
            failure = "is too slow" if way.last else "fumbles the reloading"
            game.note(f"{figure.name} {failure}, which takes the turn.", figure.id, roll)
            if way.last:
                reload(weapon, game, figure.id)


def quick_loads(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure or game.turn.acted:
        return
    for weapon in held(figure):
        for way in _due(game, figure, weapon):
            yield Action(
                id=f"{way.id}:{weapon.id}",
                label=way.label,
                detail=f"{way.target}. It saves a second, but a failure takes the turn.",
                group="Reloading",
                score=way.target.value,
                reason=_bar(game, figure, way),
                command=LoadQuickly(weapon=weapon.id, way=way.id),
            )
