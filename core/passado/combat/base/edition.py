"""What an edition must supply. The rest of its rules are hooks."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext

from passado.combat.base.attack_types import (
    Aim,
    AttackResult,
    Defense,
    Hit,
    Location,
    Strike,
    Wound,
)
from passado.combat.base.collisions import collision_dice, fall_speed
from passado.combat.base.hooks import MOVE, WOUNDED, Wounded
from passado.combat.base.injury_types import PossibleInjury, Prediction
from passado.dice import Dice
from passado.engine.game import Game, Procedure, per_state
from passado.engine.hooks import Provide
from passado.engine.rolls import is_critical
from passado.engine.ruleset import Handler
from passado.errors import Refused
from passado.geometry import Hex
from passado.model.battlefield import Terrain
from passado.model.figure import Figure
from passado.model.sheet import Mode, Part, Sheet, Weapon
from passado.model.target import Target
from passado.records import record


@record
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
    """The modifier to every defense on bad footing."""
    drops_fumbled_draw = True
    """Whether a critical failure at Fast-Draw drops the weapon."""
    plain_rules: tuple[str, ...] = ()
    """The optional rules that its own books include."""
    plain_settings: tuple[str, ...] = ()
    """The settings that make those rules read as its books do."""
    hooks: tuple[Handler, ...]
    locations: tuple[Location, ...]
    random_locations: Mapping[int, tuple[str, ...]]
    """The location for each total of 3d, or the right and left ones that a die picks between."""

    def location(self, location_id: str) -> Location:
        """Returns a hit location by id or name, or by part alone for the right one of a pair."""
        for location in self.locations:
            if location_id in (location.id, location.name, location.part):
                return location
        raise Refused(f"{self.title} has no hit location {location_id!r}.")

    @property
    def torso(self) -> Location:
        return self.location(Part.TORSO)

    def from_behind(self, location: Location) -> Location:
        """Returns where a random location falls when the attack comes from behind."""
        return location

    def adopt(self, sheet: Sheet) -> tuple[Sheet, tuple[str, ...]]:
        """Returns the sheet as this edition plays it, and a list of what had to change."""
        if sheet.edition == self.number:
            return sheet, ()
        if sheet.source is None or sheet.source.edition != self.number:
            raise Refused(f"{sheet.name}’s sheet cannot be converted to {self.title.lower()}.")
        restored = sheet.source.but(
            habits=sheet.habits,
            portrait=sheet.portrait,
            drawing=sheet.drawing,
            name=sheet.name,
            import_notes=sheet.import_notes,
        )
        return restored, (f"the sheet has its scores for {self.title.lower()}",)

    def protection_text(self, game: Game, figure: Figure) -> str:
        """Returns the armor on a figure's torso, as the edition's sheets print it."""
        return f"DR {self.dr(game, figure, Part.TORSO)}"

    def move(self, game: Game, figure: Figure) -> int:
        """Returns a figure's Move as it is now."""
        return _move(game, figure, self)

    def strength(self, figure: Figure) -> int:
        """Returns the ST that a figure rolls against now."""
        return figure.sheet.st

    def parry(self, figure: Figure, mode: Mode, target: Target) -> Target:
        """Returns a weapon's Parry, changed for what the figure holds in its other hand."""
        return target

    def resting_bare_parry(self, figure: Figure, on_sheet: int, target: Target) -> Target:
        """Returns a bare-handed Parry against no blow in particular, for the hands now free."""
        return target

    def passive_defense(self, game: Game, strike: Strike) -> Target | None:
        """Returns what is rolled against a hit that meets no active defense, or None."""
        return None

    def defense_is_critical(self, total: int, score: int) -> bool:
        return is_critical(total, score)

    def ready_turns(self, figure: Figure, weapon: Weapon, mode: Mode) -> int:
        """Returns how many Ready maneuvers a weapon needs after attacking."""
        return 0

    def unready_on_fall(self, game: Game, figure_id: str) -> AbstractContextManager[None]:
        """Returns a context in which a fall or a stun unreadies a weapon, if the edition has that
        rule.
        """
        return nullcontext()

    def attack_is_critical(self, mode: Mode, total: int, score: int) -> bool:
        return is_critical(total, score)

    def broad_jump(self, sheet: Sheet, move: int, run: int) -> int:
        """Returns the feet of an unhurried jump, from the Move that counts and the yards run."""
        return 2 * (move + run) - 3

    def high_jump(self, sheet: Sheet, move: int, run: int) -> int:
        """Returns the inches of an unhurried high jump, from the same."""
        return 6 * (move + run) - 10

    def fall_dice(self, hp: int, yards: int, *, hard: bool) -> Dice:
        """Returns the crushing damage of a fall onto hard or soft ground."""
        return collision_dice(2 * hp if hard else hp, fall_speed(yards))

    def shield_stops(self, mode: Mode) -> bool:
        """Returns whether a shield's bonus counts against an attack of this kind."""
        return True

    @abstractmethod
    def range_modifier(self, yards: float) -> int: ...

    @abstractmethod
    def halves_damage(self, mode: Mode, yards: int) -> bool: ...

    @abstractmethod
    def aim_bonus(self, mode: Mode, aim: Aim, yards: int) -> dict[str, int]:
        """Returns each part of the bonus for an Aim, by its label."""

    @abstractmethod
    def retrained(self, sheet: Sheet, weapon: Weapon) -> Weapon:
        """Returns somebody else's weapon with this sheet's skill, Parry and Block."""

    @abstractmethod
    def initiative(self, figure: Figure) -> tuple[float, ...]:
        """Returns a figure's sort key for the turn order. The highest goes first."""

    @abstractmethod
    def unhindered_move(self, figure: Figure) -> int:
        """Returns a figure's Move with load, wounds and fatigue, before traits and conditions."""

    @abstractmethod
    def dodge(self, figure: Figure) -> int: ...

    @abstractmethod
    def dr(self, game: Game, figure: Figure, part: Part) -> int:
        """Returns the DR on a part, from the front and against no particular type of damage."""

    @abstractmethod
    def hp_and_fp_conditions(self, figure: Figure) -> list[str]:
        """Returns the conditions that follow from HP and FP alone, such as "reeling"."""

    @abstractmethod
    def step(self, move: int) -> int: ...

    @abstractmethod
    def sprint_bonus(self, move: int) -> int: ...

    @abstractmethod
    def ground_cost(self, terrain: Terrain, cost: int) -> int:
        """Returns the points for entering a hex that would cost `cost` on open ground."""

    @abstractmethod
    def shield_bonus(self, figure: Figure) -> int:
        """Returns what a figure's shield adds to its defenses, on the sides that it covers."""

    @abstractmethod
    def retreat_bonus(self, figure: Figure, defense: Defense) -> int: ...

    @abstractmethod
    def one_handed(self, figure: Figure, mode: Mode) -> bool:
        """Returns whether a figure is strong enough to use a two-handed weapon in one hand."""

    @abstractmethod
    def grazes_torso(self, location: Location, mode: Mode) -> bool:
        """Returns whether missing a location by 1 hits the torso."""

    @abstractmethod
    def breaks_on(self, game: Game, strike: Strike, weapon: Weapon) -> int:
        """Returns the highest roll of a die on which the defender's weapon breaks, if it stops the
        blow.
        """

    @abstractmethod
    def stay_conscious(self, game: Game, figure_id: str) -> Procedure[None]:
        """Has a figure at 0 HP or less roll to stay conscious. It does nothing to any other."""

    @abstractmethod
    def apply_hit(self, game: Game, outcome: AttackResult) -> Procedure[Wound]:
        """Rolls a hit's own damage, and applies all that follows. `land_hit` adds its effects."""

    @abstractmethod
    def predict(self, game: Game, hit: Hit) -> Prediction:
        """Returns the DR that a hit would meet and the injury that it would do."""

    @abstractmethod
    def injuries(self, game: Game, outcome: AttackResult) -> Iterator[PossibleInjury]:
        """Yields each HP loss that `apply_hit` can roll for the hit itself."""

    def wound(self, game: Game, hit: Hit) -> Procedure[Wound]:
        """Applies a hit's basic damage with all that follows, and returns what it did."""
        wound = yield from self.apply_damage(game, hit)
        yield from WOUNDED.run(game, Wounded(hit, wound))
        return wound

    @abstractmethod
    def apply_damage(self, game: Game, hit: Hit) -> Procedure[Wound]:
        """Applies a hit's damage by this edition's rules. Callers use `wound`."""

    @abstractmethod
    def shove(self, game: Game, figure_id: str, origin: Hex, basic: int) -> Procedure[int]:
        """Applies the knockback of some basic damage, with no injury, and returns its yards."""

    @abstractmethod
    def injure(self, game: Game, figure_id: str, amount: int) -> Procedure[None]:
        """Takes HP that no armor stops and that has no location."""

    @abstractmethod
    def tire(self, game: Game, figure_id: str, fatigue: int) -> Procedure[None]: ...


EDITION = Provide[Edition]()


@per_state
def _move(game: Game, figure: Figure, edition: Edition) -> int:
    return max(0, MOVE.apply(game, figure, edition.unhindered_move(figure)))
