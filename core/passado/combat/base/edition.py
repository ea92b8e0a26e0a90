"""What an edition must supply. The rest of its rules are hooks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from fractions import Fraction

from passado.combat.base.attack_types import (
    Aim,
    AttackResult,
    Defense,
    Hit,
    Location,
    Strike,
    Wound,
)
from passado.combat.base.hooks import MOVE
from passado.engine.game import Game, Procedure
from passado.engine.hooks import Provide
from passado.engine.rolls import is_critical
from passado.engine.ruleset import Handler
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.target import Target


@dataclass(frozen=True)
class EditionTerms:
    """What an edition calls the things that every edition has."""

    hp: str = "HP"
    fp: str = "FP"
    shield_bonus: str = "DB"
    posture: str = "Posture"


class Edition(ABC):
    number: int
    title: str
    words = EditionTerms()
    bad_footing = -1
    """To every defense."""
    plain_rules: tuple[str, ...] = ()
    """The optional rules that its own books include."""
    plain_settings: tuple[str, ...] = ()
    """The settings that make those rules read as its books do."""
    hooks: tuple[Handler, ...]
    locations: tuple[Location, ...]
    random_locations: Mapping[int, tuple[str, ...]]
    """The location for each total of 3d, or the right and left ones that a die picks between."""

    def location(self, location_id: str) -> Location:
        """By id or name, or by part alone for the right one of a pair."""
        for location in self.locations:
            if location_id in (location.id, location.name, location.part):
                return location
        raise Refused(f"{self.title} has no hit location {location_id!r}.")

    @property
    def torso(self) -> Location:
        return self.location(Part.TORSO)

    def from_behind(self, location: Location) -> Location:
        """Where a random location falls when the blow comes from the back."""
        return location

    def adopt(self, sheet: Sheet) -> tuple[Sheet, tuple[str, ...]]:
        """The sheet as this edition plays it, and what had to change."""
        if sheet.edition == self.number:
            return sheet, ()
        if sheet.source is None or sheet.source.edition != self.number:
            raise Refused(f"{sheet.name}’s sheet cannot be converted to {self.title.lower()}.")
        restored = sheet.source.but(
            habits=sheet.habits,
            portrait=sheet.portrait,
            name=sheet.name,
            import_notes=sheet.import_notes,
        )
        return restored, (f"the sheet has its scores for {self.title.lower()}",)

    def protection_text(self, game: Game, figure: Figure) -> str:
        """The armor on its torso, as the edition's sheets print it."""
        return f"DR {self.dr(game, figure, Part.TORSO)}"

    def move(self, game: Game, figure: Figure) -> int:
        """Returns its Move as it is now."""
        return max(0, MOVE.apply(game, figure, self.unhindered_move(figure)))

    def strength(self, figure: Figure) -> int:
        """What it makes a ST roll against."""
        return figure.sheet.st

    def parry(self, figure: Figure, mode: Mode, target: Target) -> Target:
        """A weapon's Parry, with what the figure's other hand does to it."""
        return target

    def passive_defense(self, game: Game, strike: Strike) -> Target | None:
        """What is rolled against a hit that meets no active defense, if anything is."""
        return None

    def defense_is_critical(self, total: int, score: int) -> bool:
        return is_critical(total, score)

    def ready_turns(self, figure: Figure, weapon: Weapon, mode: Mode) -> int:
        """How many Ready maneuvers a weapon needs after attacking."""
        return 0

    def unready_on_fall(self, game: Game, figure_id: str) -> AbstractContextManager[None]:
        """Adds whatever else the edition has follow from a fall within the block."""
        return nullcontext()

    def attack_is_critical(self, mode: Mode, total: int, score: int) -> bool:
        return is_critical(total, score)

    def shield_stops(self, mode: Mode) -> bool:
        """Whether a shield's bonus counts against an attack of this kind."""
        return True

    @abstractmethod
    def range_modifier(self, yards: float) -> int: ...

    @abstractmethod
    def halves_damage(self, mode: Mode, yards: int) -> bool: ...

    @abstractmethod
    def aim_bonus(self, mode: Mode, aim: Aim, yards: int) -> dict[str, int]:
        """Each part of it, by its label."""

    @abstractmethod
    def retrained(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        """Somebody else's weapon, with this sheet's skill, Parry and Block."""

    @abstractmethod
    def initiative(self, figure: Figure) -> tuple[float, ...]:
        """Higher goes first."""

    @abstractmethod
    def unhindered_move(self, figure: Figure) -> int:
        """Returns its Move under its load, wounds and fatigue, before traits and conditions."""

    @abstractmethod
    def dodge(self, figure: Figure) -> int: ...

    @abstractmethod
    def dr(self, game: Game, figure: Figure, part: Part) -> int:
        """From the front, against no type of damage in particular."""

    @abstractmethod
    def hp_and_fp_conditions(self, figure: Figure) -> list[str]:
        """The conditions that follow from its HP and FP alone."""

    @abstractmethod
    def step(self, move: int) -> int: ...

    @abstractmethod
    def sprint_bonus(self, move: int) -> int: ...

    @abstractmethod
    def ground_cost(self, terrain: Terrain, cost: int) -> int:
        """The points for entering a hex that would cost `cost` on open ground."""

    @abstractmethod
    def shield_bonus(self, figure: Figure) -> int:
        """What its shield adds, on the sides that it covers."""

    @abstractmethod
    def retreat_bonus(self, figure: Figure, defense: Defense) -> int: ...

    @abstractmethod
    def one_handed(self, figure: Figure, mode: Mode) -> bool:
        """Whether it is strong enough to use a two-handed weapon in one hand."""

    @abstractmethod
    def grazes_torso(self, location: Location, mode: Mode) -> bool:
        """Whether missing a location by 1 hits the torso."""

    @abstractmethod
    def breaks_on(self, game: Game, strike: Strike, weapon: Weapon) -> int:
        """The highest roll of a die on which the defender's weapon breaks, if it stops the blow."""

    @abstractmethod
    def stay_conscious(self, game: Game, figure_id: str) -> Procedure[None]:
        """The roll that a figure owes for fighting on at 0 HP or less, if it is there."""

    @abstractmethod
    def apply_hit(self, game: Game, outcome: AttackResult) -> Procedure[None]:
        """Rolls a hit's damage, and all that follows."""

    @abstractmethod
    def injuries(self, game: Game, outcome: AttackResult) -> Iterator[tuple[int, Fraction]]:
        """The HP that a hit itself takes, for each way that the dice of `apply_hit` can fall."""

    @abstractmethod
    def wound(self, game: Game, hit: Hit) -> Procedure[Wound]: ...

    @abstractmethod
    def shove(self, game: Game, figure_id: str, origin: Hex, basic: int) -> Procedure[int]:
        """The knockback of some basic damage, with no injury. Gives its yards."""

    @abstractmethod
    def injure(self, game: Game, figure_id: str, amount: int) -> Procedure[None]:
        """Takes HP that no armor stops and that has no location."""

    @abstractmethod
    def tire(self, game: Game, figure_id: str, fatigue: int) -> Procedure[None]: ...


EDITION = Provide[Edition]()
