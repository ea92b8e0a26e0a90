"""The entries under Traits."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from passado.importers.entries import with_half_level
from passado.importers.imported import one_line
from passado.importers.statblock.pieces import Piece
from passado.importers.terms import KNOWN_TRAITS, is_known_trait, trait_levels
from passado.traits.damage_resistance import SPECIAL

_LONGEST_NAME = 200
_LEVEL = r"(?:level |lvl |x ?)?\+?(\d{1,3})"
_TRAIT = re.compile(
    rf"(?i)(?P<name>[^(]*?)(?:(?::? |-)(?P<level>{_LEVEL}))?\*? ?(?P<detail>\(.*\))?"
    rf"(?: (?P<later>{_LEVEL}))?"
)
_ENHANCED_DEFENSES = re.compile(r"(?i)^Enhanced Defen[sc]es?\b")
_DEFENSE = re.compile(r"(?i)[ (:,]*\b(dodge|parry|block)\b[ ,:;]*")
_DR_VERSUS = re.compile(r"(?i)((?:DR|Damage Resistance):? \d+) ((?:vs\.?|versus|against) [^\d()]+)")
_NAMED_DR = re.compile(r"(?i)[^(]+ \(DR (\d+)[,;] (.+)\)")
_ABBREVIATIONS = {"hpt": "High Pain Threshold", "tbam": "Trained by a Master"}


def read_traits(pieces: list[Piece], warnings: list[str]) -> dict[str, int]:
    """Returns each trait's level by its name. One that the rules do not know is kept as typed."""
    return trait_levels([_trait(piece, warnings) for piece in pieces])


def traits_in(entries: Iterable[str]) -> dict[str, int]:
    """Returns the levels of traits that come from no stat block, without making notes."""
    return read_traits([Piece(entry) for entry in entries], [])


def _trait(piece: Piece, warnings: list[str]) -> tuple[str, int | None]:
    text = with_half_level(_as_plain_dr(_as_one_defense(one_line(piece.text, _LONGEST_NAME))))
    piece.use(0, min(len(piece.text), _LONGEST_NAME))
    if not (match := _TRAIT.fullmatch(text)):
        return text, None
    name, detail = _spelled(match["name"], warnings), match["detail"] or ""
    level = match["level"] or match["later"] or ""
    if is_known_trait(name) and not level and re.fullmatch(rf"(?i)\({_LEVEL}\)", detail):
        level, detail = detail, ""
    levels = int(re.sub(r"\D", "", level) or 0) or None
    return f"{name} {detail}".strip(), levels


def _as_one_defense(text: str) -> str:
    """Rewrites `Enhanced Defenses 2 (Parry, Staff)` as `Enhanced Parry 2 (Staff)`."""
    if not (_ENHANCED_DEFENSES.match(text) and (defense := _DEFENSE.search(text))):
        return text
    rest = _ENHANCED_DEFENSES.sub("", text[: defense.start()]) + " " + text[defense.end() :]
    level = "".join(re.findall(r"\d+", rest)[:1])
    detail = " ".join(re.findall(r"[^\W\d][\w/-]*", rest))
    return " ".join(filter(None, (f"Enhanced {defense[1]}", level, detail and f"({detail})")))


def _as_plain_dr(text: str) -> str:
    """Rewrites `DR 9 vs. fire` and `Ice Armor (DR 9; Ablative)` with modifiers in brackets."""
    if found := _DR_VERSUS.fullmatch(text):
        return f"{found[1]} ({found[2]})"
    found = _NAMED_DR.fullmatch(text)
    return f"DR {found[1]} ({found[2]})" if found and re.search(SPECIAL, text.lower()) else text


def _spelled(name: str, warnings: list[str]) -> str:
    if is_known_trait(name):
        return name
    if name.casefold() in _ABBREVIATIONS:
        return _ABBREVIATIONS[name.casefold()]
    for close in get_close_matches(name.casefold(), KNOWN_TRAITS, n=1, cutoff=0.9):
        # "No Combat Reflexes" is as close as a misspelling.
        if len(name.split()) <= len(close.split()) and name[:1].casefold() == close[0]:
            warnings.append(f"“{name}” is taken to be {KNOWN_TRAITS[close]}.")
            return KNOWN_TRAITS[close]
    return name
