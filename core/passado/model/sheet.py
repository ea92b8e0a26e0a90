"""A character sheet: what a fighter is before the fight does anything to it."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from passado.dice import Dice
from passado.model.attack_effects import (
    Affliction,
    Binding,
    Delivery,
    Dose,
    Drain,
    Limits,
    Residue,
    Spread,
)
from passado.model.base import Frozen
from passado.model.effect import Effect
from passado.model.entry import Entry
from passado.model.memo import WithMemo
from passado.model.nouns import noun

MOST_HEXES = 37
MOST_EXTRA_ATTACKS = 10
DAMAGE_TYPES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi-": "small piercing",
    "pi": "piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "cor": "corrosion",
    "tox": "toxic",
    "fat": "fatigue",
}


Side = Literal["left", "right"]


class Part(StrEnum):
    """A part of the body, without its side."""

    SKULL = "skull"
    FACE = "face"
    EYE = "eye"
    NECK = "neck"
    TORSO = "torso"
    VITALS = "vitals"
    GROIN = "groin"
    ARM = "arm"
    HAND = "hand"
    LEG = "leg"
    FOOT = "foot"


class Damage(Frozen):
    dice: Dice
    type: str
    """A key of `DAMAGE_TYPES`."""
    divisor: float = 1
    explosive: bool = False
    fragments: Dice | None = None
    kinds: tuple[str, ...] = ()
    """What it is besides its type, such as "cold" or "silver". See `model.damage_kinds`."""
    ignores_dr: bool = False
    knockback: Literal[0, 1, 2] = 1
    """How many times its basic damage counts for knockback."""
    wounds: bool = True
    blunt_trauma: bool = True
    dr_times: int = 1
    """How many times DR counts against it, as it does against pellets that strike as one."""

    def __str__(self) -> str:
        divisor = "" if self.divisor == 1 else f"({self.divisor:g})"
        fragments = f" [{self.fragments}]" if self.fragments else ""
        explosive = " ex" if self.explosive else ""
        divisor = "(∞)" if self.ignores_dr else divisor
        marks = (" nkb", "", " dkb")[self.knockback] + ("" if self.wounds else " nw")
        marks += "" if self.blunt_trauma else " nbt"
        marks += f", DR × {self.dr_times}" if self.dr_times > 1 else ""
        return f"{self.dice}{divisor}{fragments} {self.type}{explosive}{marks}"


class AttackEffect(Frozen):
    """Something that a hit does, beside or in place of the attack's own damage."""

    delivery: Delivery = "direct"
    """A follow-up passes DR if the attack's own damage did, and a side effect needs it to."""
    damage: Damage | None = None
    affliction: Affliction | None = None
    binding: Binding | None = None
    drain: Drain | None = None
    dose: Dose = Dose()
    while_held: bool = False
    """Whether it works again on each of the attacker's turns, while it holds the victim."""


class Missile(Frozen):
    """The columns of a ranged weapon's table."""

    accuracy: int = 0
    half_range: int | None = None
    """Yards at which damage halves, if it ever does."""
    max_range: int | None = None
    min_range: int = 0
    """Yards within which it cannot be used, as for a mortar."""
    rate: int = Field(default=1, ge=1)
    """The most shots in one attack."""
    full_auto: bool = False
    """Whether it must fire at least a quarter of its rate: the `!` of the weapon tables."""
    pellets: int = Field(default=1, ge=1)
    recoil: int = Field(default=1, ge=1)
    shots: int = 0
    """The shots that it holds when full. With 0 it never runs out."""
    reload: int = 0
    """The Ready maneuvers that reloading takes."""
    reloads_singly: bool = False
    thrown: bool = False
    bulk: int = 0
    snap: int = 0
    """Third edition's SS, where its tables give one."""
    malfunction: int = 0
    """The least attack roll on which it malfunctions. With 0 it never does."""
    scope: int = 0
    fixed_scope: bool = False
    """Whether its scope gives nothing until it can give its whole bonus."""
    laser_sight: bool = False
    mount: Literal["", "bipod", "tripod"] = ""
    fuse: int = 0
    """The seconds from arming it until it goes off. With 0 it goes off where it lands."""
    shatters: bool = False
    """Whether it is a flask, of which a throw leaves nothing to pick up."""
    leaves: Residue | None = None

    @property
    def range(self) -> str:
        span = f"{self.min_range}-{self.max_range}" if self.min_range else self.max_range
        return "/".join(str(yards) for yards in (self.half_range, span) if yards)


class Mode(Frozen):
    """One way of attacking with a weapon.

    `skill` and `parry` are the finished scores under the fighter's load, with traits and any
    lack of ST, and without a shield's bonus.
    """

    usage: str = ""
    skill_name: str = ""
    skill: int
    damage: Damage | None
    """Its damage, or None if it has none that the rules can roll."""
    damage_text: str = ""
    """The sheet's words for its damage, if they say more than is played."""
    custom: bool = False
    """Whether its damage, reach and range are this one weapon's own, and hold in either edition."""
    swung: bool = False
    muscle_powered: bool = True
    by_formula: bool = False
    """Whether Passado worked out its damage from ST. If so, it lacks the bonuses of traits."""
    reach: tuple[int, ...] = (1,)
    """Its reaches in yards, with 0 for close combat, before size adds any. Empty for a missile."""
    regrips: bool = False
    """Whether changing reach takes a Ready: the `*` of the weapon tables."""
    parry: int | None = None
    fencing: bool = False
    unbalanced: bool = False
    flail: bool = False
    sticks: bool = False
    min_st: int = 0
    two_handed: bool = False
    unwieldy: bool = False
    """Whether it is unready after each attack, unless the wielder is very strong."""
    missile: Missile = Missile()
    """Its ranged statistics, which are used only if `reach` is empty."""
    dose: Dose | None = None
    """How its own damage is resisted, delayed or repeated, if it is."""
    effects: tuple[AttackEffect, ...] = ()
    spread: Spread | None = None
    limits: Limits | None = None
    jet: bool = False
    aura: bool = False
    """Whether it hits whoever touches its owner or is touched; or, each second, its `spread`."""
    malediction: Literal[0, 1, 2, 3] = 0
    """Its penalty for range: 1 is −1 a yard, 2 the usual table, and 3 the long-distance one."""
    on_death: bool = False
    """Whether it is an explosion that goes off when its owner dies, and at no other time."""
    charges: tuple[tuple[int, Dice], ...] = ()
    """For a horn that slams: its dice after a run of at least so many yards, shortest first."""
    blockable: bool = False
    grapples: bool = False
    """Whether a hit also takes hold."""
    worries_freely: bool = False
    """Whether it does its damage again each turn that it holds on, with no attack."""
    as_weapon: bool = False
    """Whether a part of the body takes no harm from being parried, or from striking armor."""
    note: str = ""
    """What the sheet says of it, such as a usage note."""
    reminder: str = ""
    """The sheet's words for whatever Passado does not play of it."""
    sources: tuple[str, ...] = ()
    """The names of the sheet's entries that it plays, such as its item or its venom."""
    spell: str = ""
    """The name of the spell that must be cast for it."""

    @property
    def melee(self) -> bool:
        return bool(self.reach)

    @property
    def playable(self) -> bool:
        """Returns whether a hit does anything that the rules can apply."""
        return self.damage is not None or bool(self.effects or self.missile.leaves)

    @property
    def emanates(self) -> bool:
        return self.spread is not None and self.spread.shape == "emanation"

    @property
    def covers_ground(self) -> bool:
        """Returns whether it is aimed at a hex, and strikes everyone in an area."""
        return self.spread is not None or self.explodes

    @property
    def explodes(self) -> bool:
        return not self.melee and self.damage is not None and self.damage.explosive

    @property
    def firearm(self) -> bool:
        """Returns whether it shoots something too fast to block: a bullet or a beam."""
        # A sheet may give a bow fixed damage, for the ST that it was built for.
        strung = self.muscle_powered or self.skill_name in ("Bow", "Crossbow", "Sling")
        return not (self.melee or strung or self.missile.thrown or self.spell)

    @property
    def stocked(self) -> bool:
        """Returns whether it is a gun or a crossbow, which can be braced and fired from any
        posture.
        """
        return self.firearm or (not self.melee and self.skill_name == "Crossbow")


class Weapon(Frozen):
    """Anything that strikes, parries or blocks: a sword, a shield, a fist."""

    id: str
    """An id that is unique on its sheet."""
    name: str
    modes: tuple[Mode, ...] = ()
    weight: float = 0
    quality: Literal["cheap", "good", "fine", "very fine"] = "good"
    natural: Part | None = None
    """The body part that strikes, for a natural weapon: hand for a punch, face for a bite."""
    shield_bonus: int = 0
    block: int | None = None
    """The finished Block score, without `shield_bonus`."""
    large_shield: bool = False
    kinds: tuple[str, ...] = ()
    """Kinds that the damage of all its modes has, such as "silver"."""
    stowed: bool = False
    """Whether it is only carried, and so is never in hand as a fight begins."""

    @property
    def noun(self) -> str:
        """Returns its name for use in a sentence."""
        return noun(self.name)

    @property
    def is_shield(self) -> bool:
        return self.block is not None or self.shield_bonus > 0


class Armor(Frozen):
    """One layer of protection. The skull's own DR is the edition's to add."""

    name: str
    covers: tuple[Part, ...]
    dr: int
    dr_against: dict[str, int] = {}
    """The DR that takes the place of `dr` against a type or a kind of damage."""
    flexible: bool = False
    front_only: bool = False
    side: Side | None = None
    """The side that it covers, if it covers only the left or the right of its parts."""
    natural: bool = False
    """Whether it is hide or toughness, and not worn."""
    weight: float | None = None
    """Its weight, or None if that is not known apart from the rest of the load."""
    pd: int = 0
    """Third edition's passive defense."""
    pd_against: dict[str, int] = {}
    full_helm: bool = False
    hardened: int = 0
    """The steps by which it lessens an armor divisor."""
    ablative: Literal["", "ablative", "semi-ablative"] = ""
    on_top: bool = False
    """Whether it adds to the DR that a body plan gives a part, which is otherwise the total."""


class BodyPart(Frozen):
    """A hit location of a body that is not human."""

    name: str
    """The sheet's own word, such as "Wing". A first word of Left or Right gives it a side."""
    part: Part
    """The human part whose wounding rules it follows.

    A crippled arm or hand costs a grip only if its name has the word Arm or Hand, so a
    wing or a tail can follow the arm.
    """
    penalty: int = 0
    rolls: tuple[int, ...] = ()
    """The totals of 3d that hit it at random. A die picks between two parts that share one."""
    dr: int | None = None
    """All of its DR, a skull's own included. None takes what `Sheet.armor` gives its `part`."""
    dr_against: dict[str, int] = {}
    """The DR that takes the place of `dr` against a type or a kind of damage."""


class Sheet(WithMemo):
    name: str
    edition: int = 4
    st: int = Field(default=10, ge=0)
    dx: int = 10
    iq: int = 10
    ht: int = 10
    hp: int = Field(default=10, ge=1)
    fp: int = 10
    will: int = 10
    per: int = 10
    basic_speed: float = 5
    basic_move: int = 5
    basic_lift: float = 20
    thrust: Dice = Dice(1, -2)
    size: int = 0
    hexes: int = Field(default=1, ge=1, le=MOST_HEXES)
    """The hexes that it takes on the map: a line behind the head up to 4, and then an oval."""
    extra_attacks: int = Field(default=0, ge=0, le=MOST_EXTRA_ATTACKS)
    """The attacks added to any maneuver that attacks."""
    plan: tuple[BodyPart, ...] = ()
    """Its hit locations. Empty for a human shape, which has the edition's own."""
    load: float = 0
    """Pounds carried."""
    encumbrance: int = 0
    move: int = 5
    """Its Move when unhurt, under its load."""
    dodge: int = 8
    """Its Dodge when unhurt, under its load, with traits and without a shield."""
    body: Literal["living", "unliving", "homogenous", "diffuse"] = "living"
    male: bool = True
    left_handed: bool = False
    traits: dict[str, int] = {}
    """Each trait's level, or 1, by "Name (specialty; modifiers)". See `passado.traits`."""
    entries: tuple[Entry, ...] | None = None
    """Its file's traits, spells and items. None if it was stored in format 1, which had none."""
    skills: dict[str, int] = {}
    weapons: tuple[Weapon, ...] = ()
    """Its weapons, with the favorite first and natural weapons last."""
    armor: tuple[Armor, ...] = ()
    habits: tuple[Effect, ...] = ()
    """Effects that it starts every fight with, such as a favorite guard."""
    portrait: str = ""
    """A picture file, in base64."""
    drawing: str = ""
    """The GM's pick from `model.drawings`. If it is empty, the body and gear decide."""
    notes: str = ""
    import_notes: tuple[str, ...] = ()
    """What was guessed or left out when it was read."""
    other_gear: tuple[str, ...] = ()
    """Names of equipment that only another edition's armory has."""
    source: "Sheet | None" = None
    """The same fighter in the other edition, without its portrait.

    A third-edition sheet always has one. A fourth-edition sheet has one only if scores were
    written for third edition, which converting would not give.
    """

    def armor_on(self, part: Part, side: Side | None = None) -> list[Armor]:
        """Returns the layers of armor on a part.

        With no side given, it takes the side with less DR.
        """
        layers = [piece for piece in self.armor if part in piece.covers]
        if not any(piece.side for piece in layers):
            return layers
        sides = (side,) if side else ("left", "right")
        each_side = ([piece for piece in layers if piece.side in (None, each)] for each in sides)
        return min(each_side, key=lambda pieces: sum(piece.dr for piece in pieces))

    def weapon(self, weapon_id: str) -> Weapon:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        raise KeyError(weapon_id)
