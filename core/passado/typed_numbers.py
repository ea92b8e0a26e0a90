"""Whole numbers as a GM types them into a form."""

import re

from passado.errors import Refused

_TIME = re.compile(
    r"(?i)([0-9]{1,4}) ?(s|secs?|seconds?|turns?|m|mins?|minutes?|h|hrs?|hours?)?\.?"
)
_SECONDS_IN = {"s": 1, "t": 1, "m": 60, "h": 3600}


def typed_number(words: str, what: str) -> int:
    """Returns a typed whole number, or 0 for a blank. `what` names it in a refusal."""
    text = "".join(words.replace("−", "-").replace("–", "-").split())
    if not re.fullmatch(r"[+-]?[0-9]{1,4}", text or "0"):
        raise Refused(f"{what} must be a whole number, of up to four digits.")
    return int(text or 0)


def typed_count(words: str, what: str) -> int:
    """Returns a typed number of 1 or more, or 1 for a blank."""
    count = typed_number(words.strip() or "1", what)
    if count < 1:
        raise Refused(f"{what} must be 1 or more.")
    return count


def typed_seconds(words: str) -> int | None:
    """Returns the seconds in a time such as "10", "10 s" or "2 minutes", or None for a blank."""
    if not words.strip():
        return None
    found = _TIME.fullmatch(words.strip())
    if not found or not int(found[1]):
        raise Refused("Write a time like 10 seconds, 2 minutes or 1 hour.")
    return int(found[1]) * _SECONDS_IN[(found[2] or "s")[0].lower()]
