"""The traits that take away a body's hands or give it more legs."""

import re

from passado.model.sheet import Part, Sheet
from passado.traits.definition import TraitDef
from passado.traits.registry import known_traits

_QUADRUPED = TraitDef(id="quadruped", name="Quadruped")
_HANDLESS = (
    _QUADRUPED,
    TraitDef(id="no-fine-manipulators", name="No Fine Manipulators"),
    TraitDef(id="no-manipulators", name="No Manipulators"),
    TraitDef(id="vermiform", name="Vermiform"),
    TraitDef(id="ichthyoid", name="Ichthyoid"),
)
_MANY_LEGGED = (
    _QUADRUPED,
    TraitDef(id="extra-legs", name="Extra Legs", specialized=True),
    TraitDef(id="horizontal", name="Horizontal"),
    TraitDef(id="centaur", name="Centaur", also=("Centaur Body",)),
)
_NUMBERS = {"six": "6", "eight": "8"}

TRAITS = tuple(dict.fromkeys((*_HANDLESS, *_MANY_LEGGED)))


def lacks_hands(sheet: Sheet) -> bool:
    """Returns whether a sheet's traits say that it has no hands."""
    return any(trait.definition in _HANDLESS for trait in known_traits(sheet.traits))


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
            count = max(count, 4, *(int(_NUMBERS.get(word, word)) for word in words))
    return count
