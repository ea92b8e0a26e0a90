"""Falling down, and being put out of the fight by fainting or death."""

from collections.abc import Callable
from itertools import takewhile

from passado.combat.body.body_types import anatomy
from passado.combat.body.held_items import drop_held
from passado.combat.body.holds import end_broken_holds
from passado.combat.space.occupancy import place
from passado.conditions.definition import end_effects
from passado.conditions.faltered import roll_ht
from passado.conditions.out_of_the_fight import OUT
from passado.conditions.registry import ends_with_fighting
from passado.engine.game import Game, Procedure
from passado.model.effect import Expiry
from passado.model.figure import OUT_OF_THE_FIGHT, Figure, Out, Posture
from passado.model.target import Target


def fall(game: Game, figure_id: str) -> None:
    """Makes a figure prone, unless it is already lying down."""
    if not game[figure_id].posture.lying:
        place(game, figure_id, posture=Posture.PRONE)


def put_out(game: Game, figure_id: str, how: Out, until: Expiry | None = None) -> None:
    """Takes a figure out of the fight, for good or for a time, unless worse already has."""
    worse = takewhile(lambda each: each is not how, Out)
    if any(game[figure_id].has(kind) for kind in worse) or (until and game[figure_id].out):
        return
    end_effects(game, figure_id, lambda e: e.kind in OUT_OF_THE_FIGHT or ends_with_fighting(e))
    game.add_effect(figure_id, OUT[how].make({}, ends=until))
    fall(game, figure_id)
    drop_held(game, figure_id)
    end_broken_holds(game)


def roll_to_stay_conscious(
    game: Game, figure_id: str, target: Callable[[Figure], Target]
) -> Procedure[None]:
    """Has a figure at 0 HP or less roll against `target`, and pass out if it fails."""
    if game[figure_id].hp <= 0 and anatomy(game, game[figure_id]).faints:
        roll = yield from roll_ht(game, figure_id, "faint", "to stay conscious", target)
        result = "stays conscious" if roll.success else "passes out"
        game.note(f"{game[figure_id].name} {result}.", figure_id, roll, kind="condition")
        if not roll.success:
            put_out(game, figure_id, Out.UNCONSCIOUS)
