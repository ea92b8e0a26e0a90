"""Extra Arms, Long Arms, and Stretching of the arms."""

import re

from passado.combat.base.attack_types import Strike
from passado.combat.base.hooks import ATTACK_TARGET, ROLL_TARGET, WEAPON_DAMAGE, Wielding
from passado.combat.base.roll_types import Purpose, SuccessRoll
from passado.engine.game import Game
from passado.model.memo import memoized
from passado.model.sheet import Damage, Sheet
from passado.model.target import Target
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.registry import known_traits

_ARMS_ONLY = r"(limited\W+)?arms only"
_ONLY_GRASPS = "foot manipulators"


def _arm_bonus(trait: Trait) -> int:
    """Returns the bonus to grappling. Feet that grasp are no more limbs than the usual two."""
    return 0 if _ONLY_GRASPS in trait.written.casefold() else 2 * trait.level


def _grabs(trait: Trait, game: Game, strike: Strike, target: Target) -> Target:
    grapples = strike.technique and strike.technique.id == "grapple"
    return target.plus(_arm_bonus(trait) if grapples else 0, trait.name)


def _wrestles(trait: Trait, game: Game, roll: SuccessRoll, target: Target) -> Target:
    wrestles = Purpose.HOLD in roll.purposes or Purpose.BREAK_FREE in roll.purposes
    return target.plus(_arm_bonus(trait) if wrestles else 0, trait.name)


def _length(trait: Trait) -> int:
    found = re.search(r"\d{1,2}", " ".join(trait.modifiers))
    return int(found[0]) if found else trait.level


def _swings_harder(trait: Trait, game: Game, wielding: Wielding, damage: Damage) -> Damage:
    if not (wielding.mode.swung and wielding.mode.by_formula):
        return damage
    return damage.but(dice=damage.dice.plus(_length(trait) * damage.dice.count))


_LONG_ARMS = TraitDef(
    id="long-arms",
    name="Long Arms",
    leveled=True,
    understands=r"(SM )?\+?\d{1,2}( SM)?$",
    hooks=(WEAPON_DAMAGE.own(_swings_harder),),
)


_STRETCHING = TraitDef(
    id="stretching",
    name="Stretching",
    leveled=True,
    understands=_ARMS_ONLY,
    reads_notes_of="limited",
    # A whole body that stretches also steps and squeezes, which is not played.
    status_of=lambda trait: Status.PLAYED if trait.modifier(_ARMS_ONLY) else Status.REMINDER,
)

_EXTRA_ARMS = TraitDef(
    id="extra-arms",
    name="Extra Arms",
    also=("Extra Arm",),
    leveled=True,
    understands=_ONLY_GRASPS,
    status_of=lambda trait: Status.PLAYED if _arm_bonus(trait) else Status.NONE,
    hooks=(ATTACK_TARGET.own(_grabs), ROLL_TARGET.own(_wrestles)),
)
TRAITS = (
    _STRETCHING,
    _EXTRA_ARMS,
    _LONG_ARMS,
)


@memoized
def arm_size(sheet: Sheet) -> int:
    """Returns the Size Modifier that sets the reach of a sheet's arms."""
    if not sheet.traits:
        return sheet.size
    traits = known_traits(sheet.traits)
    longer = (_length(t) for t in traits if t.definition in (_LONG_ARMS, _STRETCHING))
    return sheet.size + sum(longer)


def extra_hands(sheet: Sheet) -> int:
    """Returns how many hands a sheet has beyond the usual two."""
    arms = (t for t in known_traits(sheet.traits) if t.definition is _EXTRA_ARMS and _arm_bonus(t))
    return sum(trait.level for trait in arms)
