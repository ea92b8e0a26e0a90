"""The mark on a mook that has failed the HT roll at which it drops."""

from collections.abc import Callable, Hashable

from passado.combat.base.success_rolls import roll_for
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Checked
from passado.model.effect import EffectType, NoData
from passado.model.figure import Drops, Figure
from passado.model.target import Target

FALTERED = EffectType("faltered", NoData)


def roll_ht(
    game: Game,
    figure_id: str,
    key: str,
    purpose: str,
    target: Callable[[Figure], Target],
    reads: Callable[[int], Hashable] = lambda margin: None,
) -> Procedure[Checked]:
    """Makes a HT roll as `roll_for` does, and marks a mook that is set to drop if it fails."""
    roll = yield from roll_for(game, figure_id, key, purpose, target, reads)
    figure = game[figure_id]
    if figure.tag.drops is Drops.AT_FAILED_ROLL and not roll.success:
        game.add_effect(figure_id, FALTERED.make({}, ends=figure.until_next_turn()))
    return roll
