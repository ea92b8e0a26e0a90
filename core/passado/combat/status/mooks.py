"""Mooks, who leave the fight sooner than the injury rules say."""

from passado.combat.status.put_out import put_out
from passado.conditions.faltered import FALTERED
from passado.engine.game import Game
from passado.model.figure import Drops, Out


def drop_if_beaten(game: Game, figure_id: str) -> None:
    """Puts a mook out of the fight if it has reached the point at which it is set to drop."""
    figure = game[figure_id]
    drops = figure.tag.drops
    beaten = figure.hp <= 0 if drops is Drops.AT_ZERO else figure.has(FALTERED)
    if beaten and drops is not Drops.BY_THE_RULES and not figure.out:
        working = f"it is set to drop {drops}"
        game.note(
            f"{figure.name} goes down.",
            figure_id,
            working=working,
            kind="condition",
            secret_working=True,
        )
        put_out(game, figure_id, Out.UNCONSCIOUS)
