"""The traits that are attacks: Innate Attack, Affliction, Binding, Leech and Vampiric Bite."""

import re

from passado.armory.attack_reader.facts import Facts, plain
from passado.armory.notation import DICE_PATTERN, damage_type
from passado.dice import MOST_DICE, Dice
from passado.model.entry import Entry
from passado.model.sheet import Damage

_TYPE = r"burn(?:ing)?|corrosi(?:on|ve)|crush(?:ing)?|cut(?:ting)?|fatigue|impal(?:e|ing)|toxic"
_TYPE += r"|(?:small |large |huge )?piercing"
NATURE = re.compile(
    rf"(?i)(?:(?P<named>affliction|binding|leech|vampiric bite)\b(?: \d{{1,3}}$)?"
    rf"|(?:innate attack[ (,:]+(?P<after>{_TYPE})\)?|(?P<before>{_TYPE}) attack\b)"
    rf"(?: \(?(?:(?P<dice>{DICE_PATTERN})|(?P<points>\d) points?))?)"
)
"""Matches the start of such a trait's name, or a note that only says which it is."""


def _nature(entry: Entry) -> re.Match[str] | None:
    return NATURE.match(plain(entry.name)) or NATURE.fullmatch(plain(entry.notes).rstrip("."))


def is_attack(entry: Entry) -> bool:
    return entry.kind == "trait" and _nature(entry) is not None


def facts_of(entry: Entry) -> Facts:
    """Returns what an Affliction, a Binding or a Leech does at its level. Others say nothing."""
    found, level = _nature(entry), max(1, entry.level or 1)
    match (found["named"] or "").lower() if found else "":
        case "affliction":
            return Facts(afflicts=True, modifier=1 - level)
        case "binding":
            return Facts(binding=level)
        case "leech":
            return Facts(drain=level)
        case "vampiric bite":
            # A file's levels are those above the first.
            return Facts(drain=1 + (entry.level or 0), agent="blood", heals_fp=True)
    return Facts()


def damage_of(entry: Entry) -> Damage | None:
    """Returns an Innate Attack's damage, from its name or else a die for each level."""
    found = _nature(entry)
    kind = found and damage_type((found["after"] or found["before"] or "").lower())
    if not (found and kind):
        return None
    written = found["dice"] or found["points"] or (entry.level and f"{entry.level}d")
    count = re.match(r"\d+(?=d)", written or "")
    if not written or (count and int(count[0]) > MOST_DICE):
        return None
    return Damage(dice=Dice.parse(written), type=kind)
