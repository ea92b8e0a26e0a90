"""Whole numbers as a GM types them into a form."""

import re

from passado.errors import Refused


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
