"""The traits that take away a body's hands or give it more legs."""

import re

from passado.model.memo import memoized
from passado.model.sheet import Part, Sheet
from passado.traits.definition import Status, Trait, TraitDef
from passado.traits.registry import has_trait, known_traits

_QUADRUPED = TraitDef(id="quadruped", name="Quadruped")
_HEXAPOD = TraitDef(id="hexapod", name="Hexapod", also=("Insectoid",))
_ARACHNOID = TraitDef(id="arachnoid", name="Arachnoid")
_LEGS = {_HEXAPOD: 6, _ARACHNOID: 8}
_EXTRA_LEGS = TraitDef(
    id="extra-legs",
    name="Extra Legs",
    specialized=True,
    understands=r"cannot kick|extra.flexible|long|\d",
    status_of=lambda trait: Status.REMINDER if _kicks_far(trait) else Status.PLAYED,
)
_ONE_ARM = TraitDef(id="one-arm", name="One Arm")
_ONE_HAND = TraitDef(id="one-hand", name="One Hand")
_HANDLESS = (
    _QUADRUPED,
    *_LEGS,
    TraitDef(id="no-fine-manipulators", name="No Fine Manipulators"),
    TraitDef(id="no-manipulators", name="No Manipulators"),
    TraitDef(id="vermiform", name="Vermiform"),
    TraitDef(id="ichthyoid", name="Ichthyoid"),
)
_MANY_LEGGED = (
    _QUADRUPED,
    *_LEGS,
    _EXTRA_LEGS,
    TraitDef(id="horizontal", name="Horizontal"),
    TraitDef(id="centaur", name="Centaur", also=("Centaur Body", "Centauroid")),
)
_NUMBERS = {"six": "6", "eight": "8"}

TRAITS = tuple(dict.fromkeys((*_HANDLESS, *_MANY_LEGGED, _ONE_ARM, _ONE_HAND)))


@memoized
def lacks_hands(sheet: Sheet) -> bool:
    """Returns whether a sheet's traits say that it has no hands."""
    return any(trait.definition in _HANDLESS for trait in known_traits(sheet.traits))


@memoized
def lacks_off(sheet: Sheet, part: Part) -> bool:
    """Returns whether a sheet's traits take away the arm, or the hand, of the off side."""
    handless = part is Part.HAND and has_trait(sheet.traits, _ONE_HAND)
    return handless or has_trait(sheet.traits, _ONE_ARM)


def _cannot_kick(trait: Trait) -> bool:
    return "cannot kick" in trait.written.casefold()


def _kicks_far(trait: Trait) -> bool:
    return "long" in trait.written.casefold() and not _cannot_kick(trait)


@memoized
def can_kick(sheet: Sheet) -> bool:
    return not any(
        trait.definition.id == "no-legs"
        or (trait.definition is _EXTRA_LEGS and _cannot_kick(trait))
        for trait in known_traits(sheet.traits)
    )


def legs(sheet: Sheet) -> int:
    """Returns how many legs a body has. No file stores that, so names of parts and traits tell."""
    names = " ".join(own.name.lower() for own in sheet.plan if own.part is Part.LEG)
    pairs = len(set(re.findall("fore|mid|hind", names)))
    return max(_legs_by_traits(sheet), 2 * pairs, *map(int, re.findall(r"\b\d{1,2}\b", names)))


def _legs_by_traits(sheet: Sheet) -> int:
    count = 2
    for trait in known_traits(sheet.traits):
        if trait.definition in _MANY_LEGGED:
            words = re.findall(r"\b(?:\d{1,2}|six|eight)\b", trait.specialty.lower())
            usual = _LEGS.get(trait.definition, 4)
            count = max(count, usual, *(int(_NUMBERS.get(word, word)) for word in words))
    return count
