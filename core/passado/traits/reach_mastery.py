"""Reach Mastery: changing a long weapon's reach once a turn, as a free action."""

from collections.abc import Iterator

from passado.combat.base.hooks import ACTIONS
from passado.combat.body.held_items import held, held_reaches, set_grip
from passado.combat.planning.choose_maneuver import acting, incapacity
from passado.engine.command import Action, Command
from passado.engine.game import Game
from passado.errors import Refused
from passado.model.figure import Figure
from passado.traits.definition import Trait, TraitDef

_ID = "reach-mastery"


class ShiftReach(Command):
    """The acting figure changes the reach at which it holds a weapon, in no time."""

    kind = "shift-reach"
    weapon: str
    reach: int

    def run(self, game: Game) -> None:
        figure = acting(game)
        offered = (each for each in ACTIONS.all(game, figure) if each.command == self)
        action, grip = next(offered, None), figure.grip(self.weapon)
        if not (action and grip):
            raise Refused(f"{figure.name} cannot shift to that reach freely.")
        if action.reason:
            raise Refused(f"No Reach Mastery: {action.reason}.")
        set_grip(game, figure.id, grip.but(reach=self.reach))
        game.mark_used(_ID)
        noun = figure.sheet.weapon(self.weapon).noun
        game.note(f"{figure.name} slides the {noun} to reach {self.reach or 'C'}.", figure.id)


def _shifts(trait: Trait, game: Game, figure: Figure) -> Iterator[Action]:
    if game.state.actor is not figure:
        return
    for grip, weapon in zip(figure.grips, held(figure), strict=True):
        names = " ".join((weapon.name, *(mode.skill_name for mode in weapon.modes))).casefold()
        if grip.unready or trait.specialty.casefold() not in names:
            continue
        for reach in held_reaches(weapon, grip.hand):
            if reach != grip.reach:
                yield Action(
                    id=f"{_ID}:{weapon.id}:{reach}",
                    label=f"Hold the {weapon.noun} at reach {reach or 'C'}",
                    group="Free actions",
                    reason="once a turn" if _ID in game.turn.used else incapacity(figure),
                    command=ShiftReach(weapon=weapon.id, reach=reach),
                )


TRAITS = (
    TraitDef(
        id=_ID, name="Reach Mastery", specialized=True, editions=(4,), hooks=(ACTIONS.own(_shifts),)
    ),
)
