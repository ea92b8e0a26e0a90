"""An attack at each of its stages, from declared to landed."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from fractions import Fraction
from typing import Literal

from passado.combat.base.maneuver import DefenseKind, Maneuver
from passado.combat.base.tight_beams import is_tight_beam
from passado.engine.game import Game, Procedure
from passado.engine.questions import Choice, Option
from passado.engine.rolls import Checked, RollTotal
from passado.geometry import Hex
from passado.model.base import Copyable
from passado.model.damage_kinds import is_beam, with_kinds
from passado.model.figure import Figure
from passado.model.sheet import BodyPart, Damage, Mode, Part, Sheet, Weapon
from passado.model.target import Target
from passado.records import record

HEAD = (Part.SKULL, Part.FACE, Part.EYE)
ARMS = (Part.ARM, Part.HAND)
LARGE_SHIELD = "large shield"
"""The source of an attack's penalty for carrying a large shield."""
DECEPTION = "deception"
"""The source of a defense's penalty for a feint or a Deceptive Attack."""
LEGS = (Part.LEG, Part.FOOT)
CRIPPLES = (*ARMS, *LEGS, Part.EYE)


@record
class Location:
    name: str
    part: Part
    penalty: int
    side: Literal["left", "right"] | None = None
    own: BodyPart | None = field(default=None, compare=False)
    """Its entry in the sheet's body plan, or None for one of the edition's own locations."""

    @property
    def grips(self) -> bool:
        """Returns whether it is an arm or a hand, and not a wing or a tail that is wounded like
        one.
        """
        return self.part in ARMS and bool(re.search(r"\b(arm|hand)s?\b", self.name))

    @property
    def id(self) -> str:
        if self.own:
            return self.name.replace(" ", "-")
        return f"{self.side}-{self.part}" if self.side else str(self.part)

    def hand(self, sheet: Sheet) -> Literal["main", "off"]:
        """Returns which of a fighter's hands is on this location's side."""
        return "main" if (self.side == "left") == sheet.left_handed else "off"


class BodyMode(Mode):
    """A use of the whole body, such as a slam, whose reach does not grow with size."""


@record
class Contest:
    mine: Target
    theirs: Target
    regular: bool = False
    """Whether it is a Regular Contest, decided only when one side succeeds and the other fails."""


@record(kw_only=True)
class Technique:
    """An attack that is not a plain blow: a slam, a grapple, a disarm."""

    id: str
    name: str
    summary: str
    deed: str
    """Its log text, such as "tries to shove {foe}". {mark} is the part or weapon aimed at."""
    arms: Callable[[Figure, Figure], Iterable[tuple[Weapon, Mode]]]
    """Gives the weapons and modes that the first figure could use for it against the second."""
    lacking: str = ""
    """The reason to show when `arms` gives nothing."""
    rare: bool = False
    """Whether it is left off the list when `arms` gives nothing."""
    mark: Literal["trunk", "part", "weapon"] = "trunk"
    sure: bool = False
    """Whether it hits with no roll and no defense."""
    running: bool = False
    """Whether it takes no penalty for being made on the move."""
    bars: "Callable[[Game, Strike], Iterable[str]]" = lambda game, strike: ()
    hints: "Callable[[Game, Strike], Iterable[str]]" = lambda game, strike: ()
    aim: "Callable[[Game, Strike, Target], Target]" = lambda game, strike, target: target
    """Adds its own modifiers, which take the place of the hit location's."""
    damage: "Callable[[Game, Strike], Damage] | None" = None
    apply_hit: "Callable[[Game, AttackResult], Procedure[None] | None] | None" = None
    """Applies a hit, in place of the usual damage."""
    afterward: "Callable[[Game, AttackResult], None] | None" = None
    contest: "Callable[[Game, Strike], Contest] | None" = None
    """Gives the contest that is rolled in place of the attack and the defense."""
    settle: "Callable[[Game, Strike, int], Procedure[None] | None] | None" = None
    """Applies the result of that contest, given the attacker's margin of victory."""


@record(kw_only=True)
class Strike(Copyable):
    """A declared attack, or feint."""

    attacker: str
    defender: str
    weapon: Weapon
    mode: Mode
    maneuver: Maneuver
    location: Location | None
    """The hit location, or None until a random one is rolled."""
    options: Mapping[str, int] = field(default_factory=dict)
    """The level of each attack option taken."""
    inherited: frozenset[str] = frozenset()
    """The options that an earlier attack of this turn forces on it."""
    modifier: int = 0
    feint: bool = False
    speed: int = 0
    """The yards a second of a slam that does not come from a run, such as a swing."""
    strayed: bool = False
    """Whether it has hit some other part or figure than the one it was aimed at."""
    at: Hex | None = None
    """The hex that an explosive, a cone or an area is aimed at, in place of the defender."""
    hits: int = 1
    """How many shots of a burst are on target."""
    halved: bool = False
    cover_dr: int = 0
    """The DR of the cover that it has gone through."""
    unseen: bool = False
    """Whether cover hides where it comes from."""
    technique: Technique | None = None
    target_weapon: Weapon | None = None
    """The defender's weapon that it is aimed at."""
    kinds: tuple[str, ...] = ()
    """Kinds of damage that the GM has marked this one blow with."""
    margin: int = 0
    """A malediction's margin of success, once it has been rolled."""
    suppressing: int = 0
    """The shots of suppression fire in the zone that the defender has entered."""
    most_hits: int | None = None
    """The hits that suppression fire has left to give."""

    @property
    def sure(self) -> bool:
        """Returns whether it needs no attack roll."""
        return self.technique.sure if self.technique else self.mode.emanates

    @property
    def bare(self) -> bool:
        """Returns whether it is struck with a part of the body that a weapon or armor can hurt."""
        return bool(self.weapon.natural) and self.mode.melee and not self.mode.as_weapon

    @property
    def thrusts(self) -> bool:
        return self.mode.melee and not self.mode.swung and self.weapon.natural is None

    @property
    def tight_beam(self) -> bool:
        damage, marks = self.mode.damage, (*self.weapon.kinds, *self.kinds)
        marked = damage is not None and is_beam(with_kinds(damage, marks))
        return marked or is_tight_beam(self.weapon, self.mode)


@record
class Aim:
    """The Aim that a shooter has built up for the next shot."""

    foe: str
    weapon: str
    turns: int
    braced: bool = False
    walking: bool = False


@record
class Threat:
    """A figure in an area that is about to be struck."""

    figure: str
    origin: Hex
    harm: Callable[[Figure], float]
    """A measure of what a figure would suffer, for comparing one place with another."""


@record
class RolledAttack:
    """An attack whose dice have been rolled."""

    strike: Strike
    roll: Checked


@record(kw_only=True)
class Defense(Copyable):
    strike: Strike
    kind: DefenseKind
    weapon: Weapon | None = None
    mode: Mode | None = None
    retreat: bool = False
    extras: tuple[str, ...] = ()
    modifier: int = 0

    @property
    def defender(self) -> str:
        return self.strike.defender

    @property
    def id(self) -> str:
        """Returns an id such as "parry:rapier", which is the same with a retreat or without."""
        return f"{self.kind}:{self.weapon.id}" if self.weapon else str(self.kind)


@record
class RolledDefense:
    """A defense whose dice have been rolled."""

    defense: Defense
    roll: Checked


@record
class AttackResult:
    """How an attack came out, before any damage."""

    strike: Strike
    """The strike as it ended: its location is settled, and its defender is whoever it reached."""
    result: Literal["hit", "defended", "missed"]
    critical: bool = False
    """Whether the edition's table of critical hits, or of misses, applies."""
    defenses: tuple[RolledDefense, ...] = ()
    afterward: Callable[[], Procedure[None] | None] | None = None
    """What a rule does after the hit or the miss has been applied."""

    @property
    def dodge(self) -> Checked | None:
        """Returns the roll of a successful dodge, or None."""
        last = self.defenses[-1] if self.defenses else None
        made = last and last.roll.success and last.defense.kind is DefenseKind.DODGE
        return last.roll if last and made else None


@record
class Intervention:
    """Something other than an ordinary defense that the defense card offers."""

    option: Option
    figure: str
    run: Callable[[Choice], Procedure[AttackResult | None]]
    """Carries it out. It returns None if the attack still needs a defense."""


@record(kw_only=True)
class Hit(Copyable):
    """Basic damage that has reached a figure."""

    victim: str
    basic: int
    damage: Damage
    location: Location
    origin: Hex | None = None
    """Where it came from. Knockback is away from there."""
    from_front: bool = True
    roll: RollTotal | None = None
    armor: Literal["whole", "half", "half up", "none"] = "whole"
    chinks: bool = False
    major: bool = False
    """Whether it is a major wound if any damage gets through."""
    numbing: bool = False
    knocks_back: bool = True
    collision: bool = False
    """Whether it comes from being knocked back into something, and not from an attack."""
    falling: bool = False
    """All armor counts as flexible against it."""
    cause: str = ""
    """What does it, if that is not the attack itself: "the poison"."""
    why: str = ""
    """What was done to the roll to get the basic damage, such as " × 2"."""
    cover_dr: int = 0
    large_area: bool = False
    """Whether it covers the whole body, so that the weakest armor counts too."""
    tight_beam: bool = False
    """Whether it is burning damage that is narrow enough to reach the vitals."""

    @property
    def cover(self) -> int:
        """Returns the basic damage that cover takes. Only an armor divisor lessens it."""
        if not self.cover_dr:
            return 0
        return math.floor(self.cover_dr * self.damage.dr_times / Fraction(str(self.damage.divisor)))

    @property
    def past_cover(self) -> int:
        """Returns the basic damage that reaches the victim's own armor."""
        return max(0, self.basic - self.cover)


@record(kw_only=True)
class Wound:
    """What a hit did."""

    injury: int = 0
    penetrating: int = 0
    major: bool = False
    crippled: bool = False
    shock: int = 0
    knockdown: int | None = None
    """The target of the HT roll against knockdown, or None if there was no roll."""
    knockback: int = 0
