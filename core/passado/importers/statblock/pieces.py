"""Tracks which parts of the GM's text were used.

A stat block or a row is cut into pieces, and the readers take from each what they understand.
Whatever is left in any piece becomes an import note, so no reader can drop text in silence.
"""

import re
from dataclasses import dataclass, field

from passado.importers.imported import one_line

_USED = "\0"
_LONGEST_QUOTE = 300
_JOINING_WORDS = re.compile(r"(?i)\b(?:and|or)\b")


class Piece:
    """One score, list entry or attack."""

    def __init__(self, text: str, label: str = "") -> None:
        self.text = " ".join(text.split())
        self.label = label
        """What a note about it begins with, such as "Move"."""
        self.rest = self.text
        """The text, with each character that has been used blanked out."""
        self.outcome = ""
        """The resulting value, as a clause for the note: "Move is 5"."""

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Returns the first match in the unused text, and marks it as used."""
        if match := pattern.search(self.rest):
            self.use(*match.span())
        return match

    def take_all(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        matches = list(pattern.finditer(self.rest))
        for match in matches:
            self.use(*match.span())
        return matches

    def use(self, start: int = 0, end: int | None = None) -> None:
        end = len(self.text) if end is None else end
        self.rest = self.rest[:start] + _USED * (end - start) + self.rest[end:]

    def restore(self, start: int, end: int) -> None:
        """Marks a span as unused again."""
        self.rest = self.rest[:start] + self.text[start:end] + self.rest[end:]

    def unused(self, start: int = 0, end: int | None = None) -> list[str]:
        """Returns each unused stretch of the text that has words in it."""
        stretches = map(_trimmed, self.rest[start:end].split(_USED))
        return [each for each in stretches if re.search(r"\w", _JOINING_WORDS.sub("", each))]

    def note(self) -> str | None:
        if not (unused := self.unused()):
            return None
        quoted = ", ".join(f"“{one_line(each, _LONGEST_QUOTE)}”" for each in unused)
        label = f"{one_line(self.label)}: " if self.label else ""
        outcome = f"; {self.outcome}" if self.outcome else ""
        return f"{label}{quoted} {'were' if unused[1:] else 'was'} not used{outcome}."


def _trimmed(stretch: str) -> str:
    """Returns text without the punctuation at its ends, keeping brackets that pair up."""
    stretch = stretch.lstrip(" ;,.:)").rstrip(" ;,.:(")
    if stretch.count("(") != stretch.count(")") or re.fullmatch(r"\([^()]*\)", stretch):
        return stretch.strip(" ;,.:()")
    return stretch


@dataclass
class ImportNotes:
    """The pieces of one fighter's text, and the warnings about them."""

    pieces: list[Piece] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def piece(self, text: str, label: str = "") -> Piece:
        self.pieces.append(Piece(text, label))
        return self.pieces[-1]

    def import_notes(self) -> list[str]:
        return [*filter(None, (piece.note() for piece in self.pieces)), *self.warnings]
