"""Reading a spell's class, cost, upkeep, time and resistance from a sheet's words."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple, get_args

from passado.model.attack_effects import Resisting

MOST_ENERGY = 999
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_TIME = re.compile(
    r"(\d{1,4})(?:\s*(?:-|to|/)\s*\d+)*\s*(?:(s|m|h|w)(?:ec|in|our|r|eek|k|\b)|(d)ay)"
)


class SpellClass(StrEnum):
    MISSILE = "Missile"
    MELEE = "Melee"
    AREA = "Area"
    REGULAR = "Regular"
    BLOCKING = "Blocking"


class Cost(NamedTuple):
    """The energy that a spell takes. An area's is for each yard of radius."""

    least: Fraction
    most: int | None
    """None if it has no limit of its own."""
    step: int = 1
    """The energy for each level of its effect."""


class Upkeep(NamedTuple):
    """The energy for each further duration: a fixed amount, or else a share of the cost."""

    fixed: int | None = None
    share: Fraction = Fraction(1)


def _plain(words: str) -> str:
    return words.casefold().replace("–", "-").replace("−", "-").replace("½", "1/2").strip(" #*")


def read_class(words: str) -> SpellClass | None:
    """Returns a spell's class. Information and Special spells are cast as Regular ones are."""
    plain = _plain(words)
    found = next((each for each in SpellClass if each.casefold() in plain), None)
    return found or (SpellClass.REGULAR if plain else None)


def read_cost(words: str) -> Cost | None:
    """Returns a cost such as "2", "1-4", "2 per DR" or "1/2", or None if the words give none."""
    plain = _plain(words)
    if plain == "none":
        return Cost(Fraction(0), 0)
    if not (match := re.match(r"(\d{1,3})(?![\d])\s*(.*)", plain)):
        return None
    first, rest = int(match[1]), match[2]
    if (part := re.match(r"/\s*([1-9]\d{0,2})\b(?!\s*/)", rest)) and first == 1:
        return Cost(Fraction(1, int(part[1])), 1)
    if re.match(r"(?:-|to|per|each|/)\s*(?:\d*\s*[x×]\s*)?[^\d\s]|per\b|\+", rest):
        return Cost(Fraction(first), None, max(1, first))
    return Cost(Fraction(first), max(map(int, re.findall(r"\d{1,3}", plain))))


def read_upkeep(words: str) -> Upkeep | None:
    """Returns an upkeep such as "2", "Half" or "Same", or None if the words give none."""
    plain = _plain(words)
    if plain in ("h", "1/2") or plain.startswith("half"):
        return Upkeep(share=Fraction(1, 2))
    if plain == "s" or plain.startswith(("same", "varies")):
        return Upkeep()
    return Upkeep(fixed=int(match[0])) if (match := re.match(r"\d{1,3}", plain)) else None


def read_seconds(words: str) -> int | None:
    """Returns the least time in words such as "1-3 sec" or "10 min", or None if they have none."""
    if match := _TIME.match(_plain(words)):
        return int(match[1]) * _SECONDS[match[2] or match[3]] or None
    return int(words) or None if re.fullmatch(r"[0-9]{1,4}", words) else None


def takes_a_second_a_point(words: str) -> bool:
    return bool(
        re.search(r"=\s*cost|cost\s*=|sec\w*\.?\s*(?:/|per )(?:hp|pt|point)", _plain(words))
    )


def read_resistance(words: str) -> tuple[Resisting, ...]:
    """Returns the attributes in words such as "ST or Will". A subject uses the best."""
    return tuple(each for each in get_args(Resisting) if re.search(rf"(?i)\b{each}\b", words))


def read_resistance_modifier(words: str) -> int:
    """Returns the −1 of "Will-1"."""
    match = re.search(r"(?:ht|will|st|dx|iq|per)\s*([+-])\s*(\d{1,2})\b", _plain(words))
    return int(match[1] + match[2]) if match else 0
