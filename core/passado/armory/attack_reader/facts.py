"""What a modifier or a clause says about an attack, and the words that both kinds of text share."""

import re
from typing import Any, Literal, TypedDict, cast

from passado.dice import Dice
from passado.model.attack_effects import MINUTE, STUN, Agent, Delivery, Resisting, Symptom


class Facts(TypedDict, total=False):
    """Most keys are the fields of the same name in `model.attack_effects`, `Damage` and `Mode`."""

    delivery: Delivery
    side_effect: bool
    needs_wound: bool
    dice: Dice
    type: str
    poison: bool
    made_of: tuple[str, ...]
    """Kinds of damage, such as "cold"."""
    divisor: float
    ignores_dr: bool
    knockback: Literal[0, 1, 2]
    wounds: bool
    blunt_trauma: bool
    explosive: bool
    fragments: Dice

    agent: Agent
    resisted_by: Resisting
    modifier: int
    on_success: Dice | Literal["none", "half"]
    onset: int
    cycles: int
    interval: int
    while_held: bool
    seeps: bool
    symptom: Symptom
    victims: str

    afflicts: bool
    """It is an Affliction by name, so DR helps against it."""
    kinds: tuple[str, ...]
    penalties: tuple[tuple[str, int], ...]
    seconds: int
    unit: int
    fixed_duration: bool
    recovery: int

    binding: int
    layers: bool
    breakable: bool
    bare: bool
    """A binding has no DR."""
    drain: int
    heals: int
    heals_per: int
    heals_fp: bool

    shape: Literal["cone", "area"]
    yards: int
    length: int
    cone_of: int
    """The yards of "a 5-yard cone", which may be its width or its length."""
    emanation: bool
    selective: bool
    persistent: bool
    uses: int
    recharge: int
    fp: int
    readies: int
    only: str
    on_death: bool
    involuntary: bool
    """It is not used at will, which can be played only if it goes off on death."""
    charges: tuple[tuple[int, Dice], ...]
    jet: bool
    aura: bool
    malediction: Literal[0, 1, 2, 3]
    blockable: bool
    grapples: bool
    worries_freely: bool
    as_weapon: bool

    reach: tuple[int, ...]
    no_parry: bool
    accuracy: int
    rate: int
    times_half_range: float
    times_max_range: float


_LISTS = ("kinds", "penalties", "made_of", "charges")
_PRODUCTS = ("times_half_range", "times_max_range")


def merged(first: Facts, second: Facts) -> Facts | None:
    """Returns both sets of facts as one, or None if they contradict each other."""
    both: dict[str, Any] = dict(first)
    for key, value in cast(dict[str, Any], second).items():
        if key in _LISTS:
            both[key] = tuple(dict.fromkeys((*both.get(key, ()), *value)))
        elif key in _PRODUCTS:
            both[key] = both.get(key, 1) * value
        elif both.setdefault(key, value) != value:
            return None
    return cast(Facts, both)


def picked(facts: Facts, *keys: str) -> dict[str, Any]:
    """Returns those of some facts that are known, as keywords."""
    return {key: value for key, value in facts.items() if key in keys}


_NUMBERS = {
    word: value
    for value, words in enumerate(
        ("a an one once", "two twice", "three thrice", "four", "five", "six", "seven", "eight"), 1
    )
    for word in words.split()
} | {"nine": 9, "ten": 10}
COUNT = rf"(?:[1-9]\d{{0,3}}|{'|'.join(_NUMBERS)})\b"
_UNITS = {"s": 1, "t": 1, "r": 1, "m": MINUTE, "h": 60 * MINUTE, "d": 24 * 60 * MINUTE}
UNIT = r"(?:seconds?|secs?|s|turns?|rounds?|minutes?|mins?|hours?|hourly|hrs?|days?|daily)\b"
TIME = rf"(?:{COUNT}|[1-9]\d{{0,3}})[- ]?{UNIT}"
YARDS = r"(?:yards?|yds?|hex(?:es)?|met(?:er|re)s?)\b"
SIGNED = r"[+-] ?\d{1,2}(?![\dd])"

_KINDS = {
    STUN: r"stun(?:s|ned|ning)?",
    "tipsy": "tipsy",
    "drunk": "drunk",
    "drowsy": "drows(?:y|iness)",
    "euphoria": "euphori[ac]",
    "coughing": "cough(?:s|ing)?",
    "nauseated": "nause(?:a|ated|ous)",
    "moderate pain": "moderate pain",
    "severe pain": "severe pain",
    "terrible pain": "terrible pain",
    "blindness": "blind(?:s|ed|ness)?",
    "retching": "retch(?:es|ing)?",
    "hallucinating": "hallucinat(?:es?|ing|ions?)",
    "daze": "daze[ds]?",
    "agony": "agony",
    "ecstasy": "ecstasy",
    "choking": "chok(?:es?|ing)",
    "seizure": "seizures?",
    "paralysis": r"(?:frozen \()?paraly(?:sis|[sz]e[ds]?)",
    "sleep": "a?sleep",
    "heart attack": "heart attack",
    "unconsciousness": "unconscious(?:ness)?|KO|knocked out|pass(?:es)? out",
}
KIND = rf"(?:{'|'.join(_KINDS.values())})\b"


def count_in(word: str) -> int:
    return _NUMBERS.get(word.lower()) or int(word)


def seconds_in(text: str) -> int:
    """Returns the seconds in a `TIME`, or in a bare `UNIT`."""
    found = re.fullmatch(rf"(?i)(?:(\d+|{COUNT})[- ]?)?({UNIT})", text.strip())
    assert found
    return count_in(found[1] or "1") * _UNITS[found[2][0].lower()]


def signed_in(text: str | None) -> int:
    return int((text or "0").replace(" ", ""))


def kind_of(word: str) -> str:
    """Returns the kind of affliction that a match of `KIND` names."""
    return next(kind for kind, words in _KINDS.items() if re.fullmatch(words, word, re.I))


def attribute_of(word: str) -> Resisting:
    return cast(Resisting, word.upper() if len(word) == 2 else word.title())


def plain(text: str) -> str:
    """Returns text with ASCII signs and single spaces."""
    signs = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "x", "’": "'"})
    return " ".join(text.translate(signs).split())
