"""The roll by which a figure resists one of its mental disadvantages."""

from passado.combat.base.success_rolls import roll_for
from passado.engine.game import Game, Procedure
from passado.engine.rolls import Checked
from passado.model.target import Target
from passado.traits.definition import Trait

USUAL_SELF_CONTROL = 12
SELF_CONTROL = (
    r"(?:self.control(?: roll)?|cr|sc|you resist on a roll of)?[: ]*(\d{1,2})(?: or less)?"
    r"(?:[:( ]+(?:resist )?(?:(?:quite |fairly )?(?:rarely|often)|almost all the time)\)?)?$"
)
"""The modifier that gives the number, as stat blocks, GCA and Fantasy Grounds write it."""
_NUMBERS = (6, 9, 12, 15)


def self_control(trait: Trait) -> int:
    """Returns a trait's self-control number. A stat block's "Berserk (9)" arrives as a level."""
    if found := trait.modifier(SELF_CONTROL):
        return int(found[1])
    return trait.level if trait.level in _NUMBERS else USUAL_SELF_CONTROL


def roll_self_control(game: Game, figure_id: str, number: int, purpose: str) -> Procedure[Checked]:
    target = Target.of("Self-control", number)
    return roll_for(game, figure_id, "self-control", purpose, lambda figure: target)
