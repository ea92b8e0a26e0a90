"""The shorthand of the weapon tables, which the armory and every character file share."""

import re
from collections.abc import Iterable
from math import ceil

from passado.dice import Dice
from passado.errors import Refused
from passado.model.sheet import DAMAGE_TYPES, Damage, Mode, Weapon

LONGEST_REACH = 30

_TYPE_WORDS = (
    {short: short for short in DAMAGE_TYPES}
    | {long: short for short, long in DAMAGE_TYPES.items()}
    | {"crush": "cr", "impale": "imp", "corrosive": "cor"}
)
# The plus of `2d pi+1d tox` joins two damages.
TYPE_PATTERN = "|".join(
    re.escape(word) + (r"(?!\d+d)" if word.endswith("+") else "")
    for word in sorted(_TYPE_WORDS, key=len, reverse=True)
)
DICE_PATTERN = r"\d{1,4}d6?(?: ?[+-] ?\d{1,4}(?![\dd]))?(?: ?x ?\d{1,4})?"
_DAMAGE = re.compile(
    rf"(?P<dice>{DICE_PATTERN}|\d{{1,5}}) ?(?:\((?P<divisor>\d{{1,3}}(?:\.\d+)?)\))? ?"
    rf"(?P<fragments>\[[^\]]*\])? ?(?P<type>{TYPE_PATTERN})(?![a-z])(?P<tail>.*)",
    re.IGNORECASE,
)
EXPLOSION = re.compile(r"(?i)\bex(?:p|plosion|plosive)?\b")
# Whatever has dice of its own is a further effect too, unless it is in the brackets of fragments.
_FOLLOW_UP = re.compile(
    r"(?i)[+;]|\b(?:follow|f/u|link|plus\b|then\b)|(?<![\w\[])\d+d(?![a-z])(?![^\[]*\])"
)
_FRAGMENTS = re.compile(rf"(?i)\[({DICE_PATTERN})[^\]]{{0,20}}\]")
_NUMBER = r"\+?\d{1,3}"
_POSITIVE = r"[1-9]\d{0,3}"
# A meter counts as a yard, as in the books' own metric tables.
_YARDS_IN = {
    r"y(?:ar)?ds?|y|hex(?:es)?|met(?:er|re)s?|m": 1,
    r"feet|foot|ft": 1 / 3,
    r"miles?|mi": 1760,
    r"kilomet(?:er|re)s?|km": 1000,
}
DISTANCE_UNIT = rf"(?:{'|'.join(_YARDS_IN)})\b"
_RANGE = re.compile(rf"(?i)([x×] ?)?(\d[\d,]{{0,9}}(?:\.\d{{1,3}})?)(?: ?({DISTANCE_UNIT}))?")
_LEAST_RANGE = re.compile(r"\d[^/]{0,10}[-–] ?[x×]? ?\d[^/]*$")
_SHOTS = re.compile(
    r"(?i)(?P<held>T|\d{1,4})(?:\+(?P<chambered>\d))?(?: ?x ?\d{1,3} ?s?)?"
    r" ?(?:\((?P<seconds>\d{1,3})(?P<singly>i)?\))?"
)
_REACH = re.compile(r"(c|\d{1,4})(?:-(\d{1,4}))?")
_FAR = (
    rf"(?:(?:ST ?)?x ?)?\d{{1,7}}(?:,\d{{3}}){{0,2}}(?:\.\d+)?(?: ?{DISTANCE_UNIT}(?:\.(?= ?/))?)?"
)
_YARD = r"(?:close|C|\d{1,4})\b(?!\.\d| ?(?:lb|kg|oz|pound))"
PRINTED_REACH = re.compile(
    rf"(?i)\breach:? ?({_YARD}(?: ?(?:[,/-]|or ) ?{_YARD})*(?: ?(?:ft|feet)\b| ?\*)?)"
    r"(?: ?(?:y(?:ar)?ds?|hex(?:es)?|m|met(?:er|re)s?)\b)?"
)
GUN_FEATURES = {
    "malfunction": re.compile(r"(?i)\bmalf(?:unction|\.)?:? ?(1[0-8]|[3-9])\b"),
    "scope": re.compile(
        r"(?i)\b((?:(?:fixed|variable)(?:[- ]power)? )?(?:scope|telescopic sight),? \(?"
        r"(?:\+[1-9](?: Acc)?|[1-9]\d?x|x[1-9]\d?)\b\)?)"
    ),
    "laser": re.compile(r"(?i)\b(laser sight|targeting laser)\b"),
    "mount": re.compile(r"(?i)\b(bipod|tripod)\b"),
    "fuse": re.compile(
        r"(?i)\b(fuse:? ?[1-9]\d?(?: ?s(?:ec(?:onds?)?)?)?|[1-9]\d?[- ]second fuse)\b"
    ),
}
"""What may be said of a gun or a grenade beside its table's columns, by keywords of `ranged`."""
PRINTED_COLUMNS = {
    "accuracy": re.compile(r"(?i)\bacc(?:uracy)?:? ?\+?(\d{1,2}(?:\+[1-9](?!d))?)\b"),
    "yards": re.compile(rf"(?i)\b(?:range|rng|max(?: range)?):? ?({_FAR}(?: ?/ ?{_FAR})?)"),
    "rate": re.compile(r"(?i)\bRoF:? ?([1-9]\d{0,2}(?: ?x ?\d{1,3})?[!#]?)"),
    "shots": re.compile(r"(?i)\bshots:? ?((?:T\b|\d{1,4})(?:\+\d)?(?: ?\(\d{1,3}i?\))?)"),
    "bulk": re.compile(r"(?i)\bbulk:? ?(-?\d{1,2})"),
    "recoil": re.compile(r"(?i)\b(?:rcl|recoil):? ?(\d{1,2})"),
    **GUN_FEATURES,
}
"""A ranged weapon's columns as a line of text gives them, by the keywords of `ranged`."""


def columns_in(text: str) -> dict[str, str]:
    return {key: found[1] for key, each in PRINTED_COLUMNS.items() if (found := each.search(text))}


def features_in(text: str) -> dict[str, str]:
    return {key: found[1] for key, each in GUN_FEATURES.items() if (found := each.search(text))}


def beside_features(text: str) -> str:
    """Returns what a text says beside the features of a gun."""
    for pattern in GUN_FEATURES.values():
        text = pattern.sub("", text)
    return text.strip(" .,;")


def damage_type(word: str) -> str | None:
    return _TYPE_WORDS.get(word.strip().lower())


def parse_damage(text: str) -> tuple[Damage | None, str]:
    """Returns the damage that can be rolled, or None, and the whole text if it says more."""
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
    """Returns the yards in a reach such as `C,1` or `1-3*`, or () for any other text."""
    yards: set[int] = set()
    text = "".join(text.lower().replace("*", "").replace("close", "c").split())
    if feet := re.fullmatch(r"(?:(c|\d{1,4})[-,/])?(\d{1,4})(?:ft|feet)", text):
        closest = "c" if feet[1] == "c" else ceil(int(feet[1] or 1) / 3)
        text = f"{closest}-{ceil(int(feet[2]) / 3)}"
    for piece in re.split(r"[,/]|or", text):
        match = _REACH.fullmatch(piece)
        if not match:
            return ()
        nearest = 0 if match[1] == "c" else int(match[1])
        yards.update(range(nearest, min(int(match[2] or nearest), LONGEST_REACH) + 1))
    return tuple(sorted(yards))


def with_mount(mode: Mode, strength: str) -> Mode:
    """Returns the mode with the bipod or the tripod that a B or an M in its ST stands for."""
    if mode.melee or not (mark := re.match(r"\d+[†‡]?([BM])", strength)):
        return mode
    return mode.but(missile=mode.missile.but(mount="bipod" if mark[1] == "B" else "tripod"))


def with_table_marks(mode: Mode, *, reach: str = "", parry: str = "", strength: str = "") -> Mode:
    """Returns the mode with the flags that the table marks (*, F, U, †, ‡) and its skill imply."""
    mode = with_mount(mode, strength)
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


def ranged(
    mode: Mode,
    st: int,
    *,
    accuracy: str = "",
    yards: str = "",
    rate: str = "",
    shots: str = "",
    bulk: str = "",
    recoil: str = "",
    malfunction: str = "",
    scope: str = "",
    laser: str = "",
    mount: str = "",
    fuse: str = "",
) -> Mode:
    """Returns the mode with a ranged weapon's columns applied. A blank one changes nothing."""
    changes: dict[str, object] = {}
    if found := re.match(r"\+?\d+ ?\+ ?(\d)", accuracy.strip()):
        changes["scope"] = int(found[1])
    if found := re.search(r"(\+)?(\d+)", scope):
        # Each doubling of the magnification is worth +1.
        bonus = int(found[2]) if found[1] else int(found[2]).bit_length() - 1
        changes |= {"scope": bonus, "fixed_scope": "fixed" in scope.casefold()}
    for name, text in (("malfunction", malfunction), ("fuse", fuse)):
        if found := re.search(r"\d{1,2}", text):
            changes[name] = int(found[0])
    if laser:
        changes["laser_sight"] = True
    if mount:
        changes["mount"] = mount.casefold()
    for name, text, pattern in (("accuracy", accuracy, _NUMBER), ("recoil", recoil, _POSITIVE)):
        if found := re.match(pattern, text.strip()):
            changes[name] = int(found[0])
    if found := re.search(_POSITIVE, bulk):
        changes["bulk"] = -int(found[0])
    if ranges := _ranges(yards, st):
        if _LEAST_RANGE.search(yards) and ranges[1:]:
            changes["min_range"] = ranges.pop(-2)
        changes |= {"half_range": ranges[0] if ranges[1:] else None, "max_range": ranges[-1]}
    if found := re.match(rf"({_POSITIVE})(?: ?[x×] ?({_POSITIVE}))?", rate.strip()):
        changes |= {"rate": int(found[1]), "pellets": int(found[2] or 1), "full_auto": "!" in rate}
        if "#" in rate:
            # High-cyclic controlled bursts.
            changes["recoil"] = 1
    if found := _SHOTS.match(shots.strip()):
        thrown = found["held"].upper() == "T"
        changes |= {
            "thrown": thrown,
            "shots": 0 if thrown else int(found["held"]) + int(found["chambered"] or 0),
            "reload": 0 if thrown else int(found["seconds"] or 1),
            "reloads_singly": bool(found["singly"]),
        }
    return mode.but(missile=mode.missile.but(**changes))


def _ranges(text: str, st: int) -> list[int]:
    """Returns each distance in yards. A final unit, as in `2/6 mi`, applies to those with none."""
    distances = _RANGE.findall(text)
    last = distances[-1][2] if distances else ""
    return [
        max(1, int(float(far.replace(",", "")) * (st if times else _yards_in(unit or last))))
        for times, far, unit in distances
    ]


def _yards_in(unit: str) -> float:
    return next((yards for words, yards in _YARDS_IN.items() if re.fullmatch(words, unit, re.I)), 1)


def after_damage(mode: Mode) -> str:
    """Returns what a mode's damage text says beyond the damage that was read from it."""
    found = _DAMAGE.match(mode.damage_text) if mode.damage else None
    if found is None or mode.damage is None:
        return mode.damage_text
    own, rest = carrier_of(mode.damage_text)
    tail = f"{found['fragments'] or ''}{own[found.start('tail') :]}"
    if mode.damage.explosive:
        tail = EXPLOSION.sub("", _FRAGMENTS.sub("", tail))
    return f"{tail} {rest}".strip()


def carrier_of(text: str) -> tuple[str, str]:
    """Splits damage text into the attack's own, and any follow-up or linked effect after it."""
    text = " ".join(text.split())
    first = _DAMAGE.search(text)
    follow_up = first and _FOLLOW_UP.search(text, first.start("tail"))
    cut = follow_up.start() if follow_up else len(text)
    return text[:cut].strip(), text[cut:]


def exploding(mode: Mode, text: str) -> Mode:
    """Returns a missile mode with the explosion and fragments of text such as `4d [2d] cr ex`.

    A follow-up that explodes does not make its carrier explosive.
    """
    carrier, follow_up = carrier_of(text)
    found = EXPLOSION.search(carrier)
    if mode.melee or mode.damage is None or found is None:
        return mode
    fragments = _FRAGMENTS.search(carrier)
    dice = parse_damage(f"{fragments[1]} cut")[0] if fragments else None
    damage = mode.damage.but(explosive=True, fragments=dice and dice.dice)
    own = _DAMAGE.search(carrier)
    unused = own and EXPLOSION.sub("", _FRAGMENTS.sub("", own["tail"])).strip()
    return mode.but(damage=damage, damage_text=mode.damage_text if unused or follow_up else "")


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold())) or "weapon"


def numbered(weapons: Iterable[Weapon]) -> tuple[Weapon, ...]:
    """Returns the weapons with ids made unique: `rapier`, `rapier-2`."""
    by_id: dict[str, Weapon] = {}
    for weapon in weapons:
        unique, copy = weapon.id, 1
        while unique in by_id:
            copy += 1
            unique = f"{weapon.id}-{copy}"
        by_id[unique] = weapon.but(id=unique)
    return tuple(by_id.values())


def rank(weapon: Weapon) -> int:
    """Returns a weapon's sort key on a sheet: melee, then missile, then shield, then natural."""
    if weapon.natural:
        return 3
    if weapon.is_shield:
        return 2
    return 0 if any(mode.melee for mode in weapon.modes) else 1
