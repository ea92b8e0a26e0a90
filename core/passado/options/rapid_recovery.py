"""Rapid Recovery: 1 FP brings an unbalanced weapon back into use."""

from collections.abc import Iterator

from passado.combat.base.hooks import ACTIONS
from passado.combat.body.held_items import SWUNG, has_swung, held, set_grip, stuck
from passado.combat.planning.choose_maneuver import incapacity
from passado.combat.status.extra_effort import EFFORT, effort_cost, spend_effort, too_tired
from passado.engine.command import Action, FigureCommand
from passado.engine.game import Game, Procedure
from passado.engine.ruleset import Rule
from passado.errors import Refused
from passado.model.effect import EffectType, NoData
from passado.model.figure import Figure
from passado.model.sheet import Weapon
from passado.options import MURPS

ID = "rapid-recovery"
_USED = EffectType(ID, NoData)
"""Marks a figure that has made its one rapid recovery of the turn."""


def _recoverable_weapon(figure: Figure) -> Weapon | None:
    for grip, weapon in zip(figure.grips, held(figure), strict=True):
        unbalanced = any(mode.unbalanced for mode in weapon.modes) and not stuck(figure, weapon.id)
        if unbalanced and (grip.unready or has_swung(figure, weapon.id)):
            return weapon
    return None


def _bar(game: Game, figure: Figure) -> str | None:
    return "once a turn" if figure.has(_USED) else incapacity(figure) or too_tired(game, figure)


class Recover(FigureCommand):
    """Spends 1 FP to save an unbalanced weapon a Ready, or to let it parry after attacking."""

    kind = "rapid-recovery"

    def run(self, game: Game) -> Procedure[None]:
        figure = self.subject(game)
        weapon = _recoverable_weapon(figure) if ID in game.state.rules.options else None
        if weapon is None:
            raise Refused(f"{figure.name} has no weapon to recover.")
        if reason := _bar(game, figure):
            raise Refused(f"No Rapid Recovery: {reason}.")
        grip = figure.grip(weapon.id)
        if grip and grip.unready:
            set_grip(game, figure.id, grip.but(unready=grip.unready - 1))
        else:
            game.remove_effects(figure.id, SWUNG.where(lambda swung: swung["weapon"] == weapon.id))
        game.add_effect(figure.id, _USED.make({}, ends=figure.until_next_turn()))
        yield from spend_effort(game, figure.id, f"hauls the {weapon.noun} back")


def offer(game: Game, figure: Figure) -> Iterator[Action]:
    if weapon := _recoverable_weapon(figure):
        yield Action(
            id=ID,
            label="Rapid Recovery",
            cost=effort_cost(game),
            detail=f"Bring the {weapon.noun} back on guard.",
            group=EFFORT,
            reason=_bar(game, figure),
            command=Recover(figure=figure.id),
        )


RULE = Rule(
    id=ID,
    title="Rapid Recovery",
    summary="1 FP brings an unbalanced weapon back into use at once.",
    source=MURPS,
    rulings=(
        "Once a turn, it either saves one Ready or lets the weapon parry after it has attacked.",
    ),
    hooks=(ACTIONS(offer),),
)
