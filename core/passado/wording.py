"""Small turns of phrase that the log and the cards share."""

import re
from collections.abc import Sequence
from fractions import Fraction

SECRET_MARK = "!"
_MARKED_WORDS = re.compile(rf"(?:^|[\s(“]){SECRET_MARK}+\s*[^\s”)]")


class Routine(str):
    """An import note that needs nothing of the GM, and so comes after those that do."""


def is_secret(typed: str) -> bool:
    """Returns whether the GM began some words with the mark that keeps them from the players."""
    return typed.lstrip().startswith(SECRET_MARK)


def quotes_secret(text: str) -> bool:
    """Returns whether a sentence holds words that the GM marked as secret."""
    return SECRET_MARK in text and bool(_MARKED_WORDS.search(text))


def number(value: float) -> str:
    """Returns a number as it is printed: a real minus sign, and no trailing zeros."""
    return f"{value:g}".replace("-", "−")


def signed(value: float) -> str:
    return number(value) if value < 0 else f"+{number(value)}"


def counted(count: float, noun: str, plural: str = "") -> str:
    """Returns a count with its noun, such as "1 yard" or "3 yards"."""
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], last: str = "and") -> str:
    """Returns words as a list in a sentence, such as "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def clock(seconds: int) -> str:
    """Returns seconds as a clock shows them, such as "2:05"."""
    return f"{seconds // 60}:{seconds % 60:02}"


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = ((minutes, "minute"), (rest, "second"))
    return " ".join(counted(count, unit) for count, unit in parts if count) or "no time"


def percent(chance: float | Fraction) -> str:
    """Returns a chance as a percentage, never a flat 0% or 100% unless it is certain."""
    share = float(chance) * 100
    return f"{share:.1f}%" if 0 < share < 1 or 99 < share < 100 else f"{share:.0f}%"
