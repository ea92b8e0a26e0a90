"""What a trait is: its definition, and one as a sheet has it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import field
from enum import StrEnum
from typing import Literal

from passado.combat.base.hooks import ROLL_TARGET
from passado.combat.base.roll_types import Attribute, Purpose, SuccessRoll
from passado.engine.game import Game
from passado.engine.ruleset import FigureHandler
from passado.model.figure import Figure
from passado.model.target import Target
from passado.records import record

Score = Literal["dodge", "parry", "block"]


class Status(StrEnum):
    """How much of a trait, an attack, a spell or an item Passado plays."""

    PLAYED = "played"
    """Passado applies all that it does in a fight."""
    SCORES = "scores"
    """All that it does in a fight is already in the sheet's numbers."""
    REMINDER = "reminder"
    """Some or all of it is left to the GM."""
    NONE = "none"
    """It has no bearing on a fight."""


@record
class Trait:
    """A trait on a sheet. "Weapon Master (Bow; Chi)" has the specialty Bow and the modifier Chi."""

    definition: "TraitDef"
    level: int = 1
    specialty: str = ""
    modifiers: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def written(self) -> str:
        """Returns it as a sheet stores it, without its level."""
        details = "; ".join(filter(None, [self.specialty, *self.modifiers]))
        if self.modifiers and self.definition.specialized and not self.specialty:
            details = f"All; {details}"
        return f"{self.name} ({details})" if details else self.name

    def modifier(self, pattern: str) -> re.Match[str] | None:
        """Returns the match of the first modifier that starts with a pattern, in any case."""
        matches = (re.match(pattern, each, re.IGNORECASE) for each in self.modifiers)
        return next(filter(None, matches), None)

    def scaled(self, amount: int) -> int:
        """Returns an amount for each level if the trait has levels, and otherwise just once."""
        return amount * self.level if self.definition.leveled else amount


@record(kw_only=True)
class RollBonus:
    """A trait's modifier to the success rolls that meet all of the conditions given."""

    bonus: int
    attribute: Attribute | None = None
    """If set, the roll must be against this attribute itself, and not against a skill."""
    purpose: Purpose | None = None
    editions: tuple[int, ...] = (3, 4)

    def applied(self, trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
        fits = (
            game.state.rules.edition in self.editions
            and (self.purpose is None or self.purpose in roll.purposes)
            and (self.attribute is None or (roll.attribute == self.attribute and not roll.skill))
        )
        return target.plus(trait.scaled(self.bonus), trait.name) if fits else target


@record(kw_only=True, eq=False)
class TraitDef:
    """All that a trait does, for every figure that has it."""

    id: str
    name: str
    """Its name as the books spell it, and as sheets store it."""
    also: tuple[str, ...] = ()
    """Other spellings."""
    family: str = ""
    """A pattern for the names of its kinds, such as Acrophobia, which are then its specialty."""
    leveled: bool = False
    specialized: bool = False
    """Whether the first thing in its brackets is a specialty, and not a modifier."""
    understands: str = ""
    """A pattern for the start of each modifier that it plays. Any other makes it a reminder,
    as do words after the match that limit it. With ".*", `status_of` judges them all."""
    reads_notes_of: str = ""
    """A pattern for the modifiers whose notes it needs. Those are kept, as "Bane: Fire"."""
    status: Status = Status.PLAYED
    status_of: Callable[[Trait], Status] | None = None
    """Takes the place of `status`, where that depends on the level, specialty or modifiers."""
    editions: tuple[int, ...] = (3, 4)
    """In any other it does nothing, and is a reminder."""
    replaces: tuple[str, ...] = ()
    """The ids of lesser traits that count for nothing beside it."""
    repeats: bool = False
    """Whether each listing acts by itself, as two Vulnerabilities do. If not, levels add up."""
    includes: tuple[str, ...] = ()
    """The traits that come with it, as a sheet would write them."""
    in_scores: Mapping[Score, int] = field(default_factory=dict)
    """Bonuses that a sheet's scores already include. Only working out a sheet adds them."""
    next_second: Callable[[Trait, Figure, int], int | None] | None = None
    """Returns the next second in which its `EACH_SECOND` handler has work. Such a handler needs
    this, or a rest skips it."""
    rolls: tuple[RollBonus, ...] = ()
    hooks: tuple[FigureHandler[Trait], ...] = ()

    @property
    def handlers(self) -> tuple[FigureHandler[Trait], ...]:
        return *(ROLL_TARGET.own(bonus.applied) for bonus in self.rolls), *self.hooks
