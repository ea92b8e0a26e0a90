"""The shorthand of the weapon tables, which the armory and every character file share."""

import re
from collections.abc import Iterable

from passado.dice import Dice
from passado.errors import Refused
from passado.model.sheet import DAMAGE_TYPES, Damage, Mode, Weapon

LONGEST_REACH = 30

_TYPE_WORDS = (
    {short: short for short in DAMAGE_TYPES}
    | {long: short for short, long in DAMAGE_TYPES.items()}
    | {"crush": "cr", "impale": "imp", "corrosive": "cor"}
)
TYPE_PATTERN = "|".join(map(re.escape, sorted(_TYPE_WORDS, key=len, reverse=True)))
DICE_PATTERN = r"\d{1,4}d6?(?: ?[+-] ?\d{1,4}(?![\dd]))?(?: ?x ?\d{1,4})?"
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE_PATTERN}|\d{{1,5}}) ?(?:\((?P<divisor>\d{{1,3}}(?:\.\d+)?)\))? ?"
    rf"(?P<fragments>\[[^\]]*\])? ?(?P<type>{TYPE_PATTERN})(?![a-z])(?P<tail>.*)",
    re.IGNORECASE,
)
_REACH = re.compile(r"(c|\d{1,4})(?:-(\d{1,4}))?")


def damage_type(word: str) -> str | None:
    return _TYPE_WORDS.get(word.strip().lower())


def parse_damage(text: str) -> tuple[Damage | None, str]:
    """The part that can be rolled, and the whole text if it says any more than that."""
    text = " ".join(text.split())
    match = _DAMAGE.fullmatch(text)
    if not match:
        return None, text
    try:
        dice = Dice.parse(match["dice"])
    except Refused:
        return None, text
    damage = Damage(
        dice=dice,
        type=_TYPE_WORDS[match["type"].lower()],
        divisor=float(match["divisor"] or 1) or 1,
    )
    return damage, text if match["fragments"] or match["tail"] else ""


def parse_reach(text: str) -> tuple[int, ...]:
    """The yards in `C,1` or `1-3*`. Empty if the text is anything else."""
    yards: set[int] = set()
    for piece in "".join(text.lower().replace("*", "").split()).split(","):
        match = _REACH.fullmatch(piece)
        if not match:
            return ()
        nearest = 0 if match[1] == "c" else int(match[1])
        yards.update(range(nearest, min(int(match[2] or nearest), LONGEST_REACH) + 1))
    return tuple(sorted(yards))


def marked(mode: Mode, *, reach: str = "", parry: str = "", strength: str = "") -> Mode:
    """The mode with what the tables' marks say of it, and what follows from its skill."""
    least = re.match(r"\d{1,4}", strength)
    letters = re.match(r"[+-]?\d+ ?([FU]{1,2})\b", parry.upper())
    kinds = letters[1] if letters else ""
    impales = mode.damage is not None and mode.damage.type == "imp"
    return mode.but(
        regrips="*" in reach,
        fencing="F" in kinds,
        unbalanced="U" in kinds,
        min_st=int(least[0]) if least else 0,
        two_handed="†" in strength or "‡" in strength,
        unwieldy="‡" in strength,
        flail=mode.melee and mode.skill_name.endswith(("Flail", "Kusari")),
        sticks=mode.melee and mode.swung and impales,
    )


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold())) or "weapon"


def numbered(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """The weapons with ids made unique: `rapier`, `rapier-2`."""
    by_id: dict[str, Weapon] = {}
    for weapon in weapons:
        unique, copy = weapon.id, 1
        while unique in by_id:
            copy += 1
            unique = f"{weapon.id}-{copy}"
        by_id[unique] = weapon.but(id=unique)
    return tuple(by_id.values())


def rank(weapon: Weapon) -> int:
    """Where a weapon's kind goes on a sheet: melee weapons, missiles, shields, the body's own."""
    if weapon.natural:
        return 3
    if weapon.is_shield:
        return 2
    return 0 if any(mode.melee for mode in weapon.modes) else 1
