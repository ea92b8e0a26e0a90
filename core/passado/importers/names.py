"""Reads the count in a name, such as `Goblins (x4)`, `3 Orcs` or `Orc x3`."""

import re

from passado.errors import BadFile
from passado.importers.imported import MOST_FIGURES

_UP_TO_TEN = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {word: count for count, word in enumerate(_UP_TO_TEN, 1)}

_COUNT = r"(?P<count>\d{1,6})"
_MARKED_COUNTS = (
    rf"(?P<name>.+?)(?:[ ,-]+|(?=[(\[×]))[(\[]?[x×] ?{_COUNT}[)\]]?(?P<rest> \(.*\))?",
    rf"(?P<name>.+?) ?[(\[]{_COUNT} ?(?:[x×]|of them|total)[)\]]",
    rf"{_COUNT} ?(?:x |× ?)(?P<name>.+)",
)
# These are counts only beside a plural: "Guard (2)" may be the second guard.
_BARE_COUNTS = (
    rf"(?P<count>\d{{1,3}}|{'|'.join(_UP_TO_TEN[1:])}) (?P<name>[^\W\d_][^(]*?)(?P<rest> \(.*\))?",
    r"(?P<name>.+?) ?\((?P<count>\d{1,2})\)",
)
_SINGULARS = (
    (r"(wol|\bel|dwar|thie)ves$", r"\1f"),
    (r"(?<!\bo)(?<!speci)(m)en$", r"\1an"),
    (r"(zombie|pixie|nixie|brownie|genie|valkyrie|rookie)s$", r"\1"),
    (r"ies$", "y"),
    (r"(ch|sh|ss|x|hero)es$", r"\1"),
    (r"(?<![sui'’])(?<!cyclop)(?<!tauro)s$", ""),
)


def split_count(typed: str, warnings: list[str]) -> tuple[str, int]:
    """Returns the name of one figure, and how many of them the typed name stands for."""
    for pattern in (*_MARKED_COUNTS, *_BARE_COUNTS):
        if not (match := re.fullmatch(pattern, typed, re.IGNORECASE)):
            continue
        one = singular(match["name"])
        name = one + (match.groupdict().get("rest") or "")
        count = NUMBER_WORDS.get(match["count"].lower()) or int(match["count"])
        if pattern in _BARE_COUNTS and one == match["name"]:
            if count > 1:
                warnings.append(f"“{typed}” is taken to be one figure; “x{count}” makes several.")
            break
        check_count(count)
        warnings.append(f"“{typed}” is read as {count} × {name}.")
        return name, count
    return typed, 1


def check_count(count: int) -> None:
    if not 1 <= count <= MOST_FIGURES:
        raise BadFile(f"the count is {count}, and must be from 1 to {MOST_FIGURES}")


def singular(name: str) -> str:
    """Returns the singular of an English plural, or any other name unchanged."""
    head, separator, tail = name.partition(" of ")
    for plural, ending in _SINGULARS:
        one, found = re.subn(plural, ending, head, flags=re.IGNORECASE)
        if found and one:
            return (one.upper() if head.isupper() else one) + separator + tail
    return name
