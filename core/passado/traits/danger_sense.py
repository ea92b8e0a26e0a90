"""Danger Sense: a roll against Per to escape being surprised."""

from passado.combat.base.hooks import FOREWARNED
from passado.combat.base.roll_types import Purpose
from passado.combat.base.success_rolls import against, roll_for
from passado.engine.game import Game, Procedure
from passado.traits.definition import Trait, TraitDef


def _warns(trait: Trait, game: Game, figure_id: str) -> Procedure[bool | None]:
    perception = against(game, "Per", Purpose.REACTION)
    roll = yield from roll_for(game, figure_id, "danger-sense", trait.name, perception)
    result = "senses the danger in time" if roll.success else "senses nothing"
    game.note(f"{game[figure_id].name} {result}.", figure_id, roll, for_npc="")
    return roll.success or None


TRAITS = (TraitDef(id="danger-sense", name="Danger Sense", hooks=(FOREWARNED.own(_warns),)),)
