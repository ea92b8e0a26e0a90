"""What a sheet says of a spell, and an effect that the GM gives one."""

from passado.dice import Dice
from passado.model.base import Frozen


class SpellWords(Frozen):
    """A spell's columns, in its file's own words. `passado.magic.spellbook` reads them."""

    spell_class: str = ""
    cost: str = ""
    upkeep: str = ""
    time: str = ""
    duration: str = ""
    resist: str = ""


class OwnEffect(Frozen):
    """What the GM says that a spell does, where Passado has no rule for it."""

    modifiers: dict[str, int] = {}
    """They last as long as the spell. The keys are those of a condition of the GM's own."""
    dice: Dice | None = None
    """The damage that it does at once."""
    damage_type: str | None = None
    """Without one, the dice are injury that no DR stops."""
    kinds: tuple[str, ...] = ()
    per_point: bool = False
    """Whether all of that is for each point of energy."""
