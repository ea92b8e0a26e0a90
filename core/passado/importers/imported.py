"""What every reader returns, and the bounds that it keeps to."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from passado.errors import BadFile
from passado.model.sheet import Sheet

MOST_ATTACKS = 300

# Control characters, and the halves of surrogate pairs, which no file can store.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_BOUNDS = {
    "st": ("ST", 0, 1000),
    "dx": ("DX", 0, 100),
    "iq": ("IQ", 0, 100),
    "ht": ("HT", 0, 100),
    "hp": ("HP", 1, 100_000),
    "fp": ("FP", 0, 100_000),
    "will": ("Will", 0, 100),
    "per": ("Per", 0, 100),
    "basic_speed": ("Basic Speed", 0, 100),
    "basic_move": ("Basic Move", 0, 1000),
    "move": ("Move", 0, 1000),
    "dodge": ("Dodge", 0, 200),
    "size": ("SM", -30, 30),
}


@dataclass(frozen=True, slots=True)
class Imported:
    sheet: Sheet
    warnings: tuple[str, ...] = ()
    """A sentence for each thing that was guessed, corrected or left out."""
    side: str | None = None
    """The side that a roster table puts the figure on."""


def finished(sheet: Sheet, warnings: Iterable[str]) -> Imported:
    check_bounds({field: getattr(sheet, field) for field in _BOUNDS})
    return Imported(sheet, tuple(dict.fromkeys(warnings)))


def check_bounds(scores: Mapping[str, float]) -> None:
    for field, (label, least, most) in _BOUNDS.items():
        if not least <= (score := scores.get(field, least)) <= most:
            raise BadFile(f"{label} is {score:g}, and must be from {least} to {most:,}")


def check_attack_count(count: int) -> None:
    if count > MOST_ATTACKS:
        raise BadFile(f"it has {count:,} attacks; the limit is {MOST_ATTACKS}")


def one_line(text: str, longest: int = 80) -> str:
    """Someone else's text, fit to be a name or to be quoted in a message."""
    line = " ".join(_UNPRINTABLE.sub(" ", text).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"
