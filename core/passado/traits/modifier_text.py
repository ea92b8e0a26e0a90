"""Reading a trait's modifiers: those that change nothing, and those that name kinds of damage."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from passado.model.damage_kinds import kinds_named

_HARMLESS = (
    r"(magic(al)?|divine|holy|chi|psionic|biological|spirit|nature|elemental|super|racial"
    r"|(ergo|psycho)kinesis|telepathy|sorcery|mana.(sensitive|dependent)|pact"
    r"|size|no fine manipulators|.* pricing variant|rarity|(very )?common|occasional|rare"
    r"|provided by|\d+ points?)\b|[+−-]?\d+%"
)
"""Modifiers that only name a power's source or change its cost."""
_COST = re.compile(r"(?i)[+−-]?\d+%|(?:rarity:? )?(?:very )?(?:common|occasional|rare)")
_PROVISO = (
    r"\b(?:if|when(?:ever)?|while|unless|until|during|except|requires?"
    r"|(?:in|at|by|under) (?:the |full |direct |total )?(?:dark|sun|day|night|moon|shadow)\w*)\b"
)
"""Words that make whatever comes before them depend on something."""
_LIMIT = re.compile(rf"(?i){_PROVISO}|\b(?:only|once|not|never|vs|versus|against)\b")
_CIRCUMSTANCE = re.compile(
    r"(?i)(?:only )?(?:in|at|on|under|can|must|not|non|all but)\b" rf"|.*(?:@|{_PROVISO})"
)


class Named(NamedTuple):
    kinds: tuple[str, ...]
    """The kinds and types of damage that the modifier names."""
    clear: bool
    """False if it is there and names none, or describes a circumstance instead."""
    others: tuple[str, ...]
    """The trait's other modifiers."""


def is_limited_after(found: re.Match[str]) -> bool:
    """Returns whether words after a match limit it, as those after "Fast" in "Fast at night"."""
    return _LIMIT.search(found.string, found.end()) is not None


def is_plainly(pattern: str, modifier: str) -> bool:
    """Returns whether a modifier starts with a pattern, in any case, and puts no limit on it."""
    found = re.match(pattern, modifier, re.IGNORECASE)
    return found is not None and not is_limited_after(found)


def is_harmless(modifier: str) -> bool:
    """Returns whether a modifier changes nothing that a trait or an attack does in a fight."""
    return is_plainly(_HARMLESS, modifier)


def is_cost(words: str) -> bool:
    """Returns whether some words only give a price or a rarity."""
    return _COST.fullmatch(words.strip(" ()")) is not None


def kinds_in(phrase: str) -> tuple[str, ...]:
    """Returns the kinds of damage that a phrase lists, or none if it is a circumstance."""
    listed = [words for words in re.split("[,:]", phrase) if words.strip() and not is_cost(words)]
    phrase = ",".join(listed).strip(" ()")
    return () if _CIRCUMSTANCE.match(phrase) else kinds_named(phrase)


def kinds_after(modifiers: Sequence[str], head: str, others: str) -> Named:
    """Returns the kinds that follow the pattern `head` in some modifiers.

    The books write "Limited, Fire, Cold", so after a bare head the list runs on to a cost or to a
    modifier that the pattern `others` knows.
    """
    phrases, rest, listing = list[str](), [], False
    for modifier in modifiers:
        if found := re.match(rf"(?i)(?:{head})[ :(]*(.*)", modifier):
            phrases.append(found[1])
            listing = not found[1]
        elif listing and not (re.match(rf"(?i){others}|note:|.*%", modifier)):
            phrases[-1] += f",{modifier}"
        else:
            rest.append(modifier)
            listing = False
    named = [kinds_in(phrase) for phrase in phrases]
    return Named(tuple(kind for kinds in named for kind in kinds), all(named), tuple(rest))
