"""Fast-Draw of a weapon. Arrows and ammunition are in `quick_loading`."""

from collections.abc import Iterator

from passado.combat.base.edition import EDITION
from passado.combat.base.maneuver import find_maneuver
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import roll_for, roll_target
from passado.combat.body.held_items import drop, grip_for, set_grip
from passado.combat.maneuvers.ready import READY, hand_for
from passado.combat.planning.choose_maneuver import (
    acting,
    commit,
    incapacity,
    turn_lost,
    why_not_allowed,
)
from passado.engine.command import Action, Command
from passado.engine.game import Game, Procedure
from passado.errors import Refused
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.model.target import Target

_FAST_DRAW = "Fast-Draw"


def _fast_draw_skill(figure: Figure, weapon: Weapon) -> int:
    """Returns a figure's Fast-Draw for a weapon, or 0.

    The skill's specialty, if it has one, must be in the name of the weapon or of its skill.
    """
    names = " ".join((weapon.name, *(mode.skill_name for mode in weapon.modes))).casefold()
    if any(mode.fencing for mode in weapon.modes):
        names += " sword"
    skills = ((name.casefold(), level) for name, level in figure.sheet.skills.items())
    return max(
        (
            level
            for name, level in skills
            if name.startswith("fast-draw") and name.removeprefix("fast-draw").strip(" ()") in names
        ),
        default=0,
    )


def _drawable(figure: Figure) -> list[Weapon]:
    return [
        weapon
        for weapon in figure.sheet.weapons
        if not (weapon.natural or weapon.is_shield or figure.grip(weapon.id))
        and weapon.id not in figure.lost
        and _fast_draw_skill(figure, weapon)
    ]


def _no_fast_draw(game: Game, figure: Figure, weapon: Weapon) -> str | None:
    if hand_for(figure, weapon) is None:
        return "no hand is free"
    return incapacity(figure) or why_not_allowed(game, find_maneuver(game, READY.id))


class FastDraw(Command):
    """The acting figure draws a weapon in no time; or, on a failed roll, as its maneuver."""

    kind = "fast-draw"
    weapon: str

    def run(self, game: Game) -> Procedure[None]:
        figure = acting(game)
        weapon = next((w for w in _drawable(figure) if w.id == self.weapon), None)
        if weapon is None:
            raise Refused(f"{figure.name} has no such weapon to fast-draw.")
        if reason := _no_fast_draw(game, figure, weapon):
            raise Refused(f"No {_FAST_DRAW}: {reason}.")

        def speed(figure: Figure) -> Target:
            skill = Target.of(_FAST_DRAW, _fast_draw_skill(figure, weapon))
            return roll_target(game, figure, "DX", Purpose.FAST_DRAW, score=skill)

        def hindered() -> str | None:
            reason = (
                None if hand_for(game[figure.id], weapon) else f"{figure.name}’s hands are full."
            )
            return turn_lost(game, figure.id) or reason

        with game.requiring(hindered):
            roll = yield from roll_for(game, figure.id, "fast-draw", _FAST_DRAW, speed)
            set_grip(game, figure.id, grip_for(weapon, hand_for(game[figure.id], weapon) or "main"))
            how = "in a flash" if roll.success else "slowly, which takes the turn"
            game.note(f"{figure.name} draws the {weapon.noun} {how}.", figure.id, roll)
            if not roll.success:
                commit(game, find_maneuver(game, READY.id), acted=True)
            if roll.fumble and EDITION.of(game).drops_fumbled_draw:
                drop(game, figure.id, weapon.id)
                game.note(f"{figure.name} drops it.", figure.id, kind="condition")


def fast_draws(game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure:
        return
    for weapon in _drawable(figure):
        yield Action(
            id=f"fast-draw:{weapon.id}",
            label=f"Fast-draw the {weapon.noun}",
            detail=f"A failed roll makes it a {find_maneuver(game, READY.id).name}.",
            group="Free actions",
            reason=_no_fast_draw(game, figure, weapon),
            command=FastDraw(weapon=weapon.id),
        )
