"""The kinds of damage, such as fire or silver, to which some bodies and armor are sensitive.

A kind is any word or phrase in lower case. Those named here are also known by their synonyms.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from passado.model.sheet import DAMAGE_TYPES, Armor, BodyPart, Damage

FIRE, COLD, ELECTRICITY, ACID, BEAM = "fire", "cold", "electricity", "acid", "beam"
PHYSICAL, ENERGY = "physical", "energy"
LONGEST_KIND = 60
_WORDS_OF_A_KIND = 4
"""Anything longer is a sentence, of which only the kinds that it mentions count."""

ENERGIES = {
    FIRE: r"fire(?:ball|bolt)?|fiery|flam(?:e|es|ing|er)|heat|napalm",
    COLD: r"cold(?![ -]iron)|ic[ey]|frost(?:bite)?|freez(?:e|ing)|chill(?:ing)?",
    ELECTRICITY: r"electri(?:c|cal|city)|lightning|shocking|surge|electrolaser",
    ACID: r"acid(?:ic)?",
    BEAM: r"lasers?|blasters?|phasers?|tight[ -]beams?|beams?",
}
"""The kinds that say what does the harm, each with a pattern for its names."""
MATERIALS = {
    "silver": r"silver(?:ed|[ -](?:coated|plated|edged|tipped))?",
    "iron": r"(?:cold|meteoric)[ -]iron|iron",
    "wood": r"wood(?:en)?",
    "holy": r"holy|blessed",
    "unholy": r"unholy",
    "magic": r"magic(?:al)?|enchanted|puissance|spells?|sorcery|supernatural",
}
"""The kinds that say what a weapon is made of or charged with. Magic fire is still fire."""
USUAL_KINDS = (*ENERGIES, *MATERIALS)

_UNLESS_MARKED = {"burn": FIRE, "cor": ACID}
_ENERGY_TYPES = ("burn", "cor", "tox", "fat")
_TYPES = (
    {name: (short,) for short, name in DAMAGE_TYPES.items()}
    | {short: (short,) for short in DAMAGE_TYPES}
    | {"crush": ("cr",), "corrosive": ("cor",), "impale": ("imp",), "poison": ("tox",)}
    | dict.fromkeys(("pi", "piercing", "bullets"), ("pi-", "pi", "pi+", "pi++"))
)
_SEPARATOR = re.compile(r"[,/&;]|\b(?:and|or)\b")
_FILLER = re.compile(
    r"\b(?:attacks?|damage|injury|weapons?|only|all|any|similar|vs|versus|against|to|from|by)\b\.?"
    r"|\b(?:blows|wounding|multiplier|takes|extra)\b|-based|[().:]"
)


def kinds_of(damage: Damage) -> frozenset[str]:
    """Returns all that some damage counts as: its type, its kinds, and physical or energy.

    Burning is fire, and corrosion acid, unless a kind other than a material says otherwise.
    """
    return _counts_as(damage.type, damage.kinds)


@lru_cache(maxsize=256)
def _counts_as(damage_type: str, kinds: tuple[str, ...]) -> frozenset[str]:
    found = {damage_type, *kinds}
    if damage_type in _UNLESS_MARKED and all(kind in MATERIALS for kind in kinds):
        found.add(_UNLESS_MARKED[damage_type])
    if damage_type in DAMAGE_TYPES and damage_type not in _ENERGY_TYPES:
        found.add(PHYSICAL)
    elif damage_type == "burn" or found & {FIRE, COLD, ELECTRICITY}:
        found.add(ENERGY)
    return frozenset(found)


def dr_against(layer: Armor | BodyPart, damage_type: str, kinds: tuple[str, ...] = ()) -> int:
    """Returns a layer's DR against some damage: the best that names it, or else its usual DR."""
    if not (listed := layer.dr_against):
        return layer.dr or 0
    named = (listed[kind] for kind in _counts_as(damage_type, kinds) if kind in listed)
    return max(named, default=layer.dr or 0)


def is_any_of(damage: Damage, kinds: Iterable[str]) -> bool:
    """Returns whether some damage has one of some kinds or types."""
    return not kinds_of(damage).isdisjoint(kinds)


def is_beam(damage: Damage) -> bool:
    """Returns whether some damage is marked as a tight beam."""
    return damage.type == "burn" and BEAM in damage.kinds


def with_kinds(damage: Damage, kinds: Iterable[str]) -> Damage:
    if not kinds:
        return damage
    merged = tuple(dict.fromkeys((*damage.kinds, *kinds)))
    return damage if merged == damage.kinds else damage.but(kinds=merged)


def mentioned(patterns: dict[str, str], text: str) -> tuple[str, ...]:
    """Returns those of `ENERGIES` or `MATERIALS` that a name or a note mentions."""
    return tuple(k for k, names in patterns.items() if re.search(rf"(?i)\b(?:{names})\b", text))


@lru_cache(maxsize=1024)
def kinds_named(phrase: str) -> tuple[str, ...]:
    """Returns the kinds and types in a list such as "Burning or corrosion damage" or "Heat/Fire".

    Words that are not known are a kind of their own.
    """
    found: list[str] = []
    for piece in _SEPARATOR.split(re.split(r"(?<!\bvs)\. ", phrase.casefold())[0]):
        words = " ".join(_FILLER.sub(" ", piece).split())[:LONGEST_KIND]
        if len(words.split()) > _WORDS_OF_A_KIND and mentioned(ENERGIES | MATERIALS, words):
            found += mentioned(ENERGIES | MATERIALS, words)
        elif words:
            known = (k for k, names in (ENERGIES | MATERIALS).items() if re.fullmatch(names, words))
            found += _TYPES.get(words) or (next(known, words),)
    return tuple(dict.fromkeys(found))


def markable(kinds: Iterable[str]) -> tuple[str, ...]:
    """Returns the kinds that can be put on a blow, leaving out those that its type settles."""
    settled = (*DAMAGE_TYPES, PHYSICAL, ENERGY)
    return tuple(kind for kind in dict.fromkeys(kinds) if kind not in settled)


def typed_kinds(typed: Iterable[str]) -> tuple[str, ...]:
    """Returns the kinds that the GM means by some words, such as "electricity" for "Lightning"."""
    return markable(kind for words in typed for kind in kinds_named(words))


def kind_names(kinds: Iterable[str]) -> list[str]:
    """Returns kinds and types as words, with the four sizes of piercing as one."""
    names = (DAMAGE_TYPES.get(kind, kind) for kind in kinds)
    return list(dict.fromkeys("piercing" if "piercing" in name else name for name in names))
