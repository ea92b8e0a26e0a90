"""Potions, blade poisons and ammunition, as the name and the notes of a sheet's item tell them."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from passado.dice import ONE_DIE, Dice
from passado.model.attack_effects import MINUTE, Dose
from passado.model.sheet import AttackEffect, Damage, Mode, Weapon
from passado.records import record

HOUR = 60 * MINUTE

Gain = Literal["", "HP", "FP", "magic FP", "ST", "DX", "Speed", "DR"]


@record
class Potion:
    gain: Gain = ""
    """What it restores or raises. Empty if all that it does is left to the GM."""
    dice: Dice = ONE_DIE
    seconds: int = HOUR
    """How long a raised score stays so."""
    played: bool = True


@record
class BladePoison:
    effect: AttackEffect
    played: bool = True


@record
class Ammunition:
    skills: tuple[str, ...]
    """How the skills of the weapons that shoot it begin."""
    noun: str
    each: int = 1
    """The shots in one of the item, such as a box of 50."""
    whole_load: bool = False
    """Whether one of it fills the weapon, as a magazine does."""
    marks: frozenset[str] = frozenset()
    """Its caliber and its kind of gun, as far as its name gives them."""
    played: bool = True

    def fits(self, weapon: Weapon, mode: Mode) -> bool:
        unskilled = not mode.skill_name.startswith(_SHOOTING) and not mode.muscle_powered
        if not (mode.skill_name.startswith(self.skills) or (unskilled and self.skills == _GUNS)):
            return False
        own = _marks(f"{weapon.name} {mode.skill_name}")
        pairs = ((self.marks & _KINDS, own & _KINDS), (self.marks - _KINDS, own - _KINDS))
        return all(theirs & ours or not (theirs and ours) for theirs, ours in pairs)


Consumable = Potion | BladePoison | Ammunition

_DICE = r"[1-9]\d?d(?:[+-]\d{1,2}(?!\d))?"
_NOT_ONE = re.compile(r"(?i)^(?:no|without|empty)\b|\b(?:antidote|anti-?(?:venom|poison))")
_POTION = re.compile(r"(?i)\b(?:potions?|elixirs?)(?:$| of\b|,| ?\()|^pauts?\b")
_POTIONS = {
    r"great(?:er)? heal|heal.*\bgreat": Potion("HP", Dice(4)),
    r"major heal|heal.*\bmajor": Potion("HP", Dice(2)),
    r"\bheal(?:ing)?\b": Potion("HP"),
    r"\bpauts?\b": Potion("magic FP", Dice(0, 4)),
    r"(?<!giant )\bstrength\b": Potion("ST"),
    r"\b(?:agility|dexterity)\b": Potion("DX"),
    r"\bspeed\b": Potion("Speed", Dice(0, 1)),
    r"\binvulnerability\b": Potion("DR", Dice(0, 3)),
}
_GAIN = re.compile(
    rf"(?i)(?:\b(?:heals?|restores?) )?\+?(?<![\w-])({_DICE}|\d{{1,2}}) (HP|FP|ST|DX|DR|Speed)\b"
    r"(?: \((?:No HP|Magic)\)| and Move)?"
)
_GAINS: dict[str, Gain] = {"hp": "HP", "fp": "FP", "st": "ST", "dx": "DX", "dr": "DR"}
_GAINS["speed"] = "Speed"
_LASTS = re.compile(r"(?i)(?:\b(?:lasts|for) )?\b(\d{1,3}) (second|minute|hour)s?\b")
_SECONDS = {"second": 1, "minute": MINUTE, "hour": HOUR}
_SAYS_NOTHING = re.compile(r"(?i)\bpage ref: \S+|\b(?:potion|drinkable|each)\b|\W")

_POISON = re.compile(r"(?i)\b(?:poisons?|venoms?|toxins?|monster drool|bladeblack)(?:$|,| ?\()")
_POISONS = {"monster drool": (Dice(0, 2), 0), "bladeblack": (Dice(6), -5)}
_POISON_DAMAGE = re.compile(
    rf"(?i)\b({_DICE}|\d{{1,2}})(?: (?:points? of |HP )?(?:tox(?:ic)?|injury|damage|HP)\b)+"
)
_RESISTED = re.compile(r"(?i)(?:resisted by )?\bHT ?([+-]\d{1,2})?(?: roll)?(?: to resist| or)?")
_OF_A_POISON = re.compile(r"(?i)follow-?up|no delay|poison")
_SLOW_OR_SWALLOWED = re.compile(r"(?i)(?<!no )delay|onset|cycl|digest|ingest|contact|respirat")

_GUNS = ("Gun",)
_SHOOTING = ("Gun", "Bow", "Crossbow", "Sling", "Blowpipe", "Beam", "Innate", "Liquid")
_KINDS = frozenset(("pistol", "rifle", "shotgun", "musket", "smg"))
_MARK = re.compile(rf"(?<!\d)\.\d\d+|\d+(?:\.\d+)?(?=x\d+ ?mm| ?mm)|{'|'.join(sorted(_KINDS))}")
_END = r"(?:$|,| ?\()"
_ROUNDS = "bullets?|rounds?|cartridges?|shells|ammo|ammunition|musket balls?"
_SUPPLIES = {
    rf"\barrows?{_END}": Ammunition(("Bow",), "arrow"),
    rf"(?:^|(?:crossbow|of|with|and|\d) )(?:bolt|quarrel)s?{_END}": Ammunition(
        ("Crossbow",), "bolt"
    ),
    rf"\bsling ?(?:stone|bullet|pellet)s?{_END}|(?:stone|bullet|pellet)s? \(sling": Ammunition(
        ("Sling",), "stone"
    ),
    rf"^lead (?:bullet|pellet)s?{_END}": Ammunition(("Sling",), "stone"),
    rf"\bblow(?:pipe|gun) darts?{_END}": Ammunition(("Blowpipe",), "dart"),
    rf"\b(?:mag(?:azine)?|clip|speed ?loader)s?(?: for .*)?{_END}": Ammunition(
        _GUNS, "magazine", whole_load=True
    ),
    rf"\b(?:{_ROUNDS})(?: (?:of|for) .*)?{_END}": (Ammunition(_GUNS, "round")),
}
_PACKED = re.compile(
    r"(?i)(?<![\w.])(\d{1,4}) ?x? (?:arrows|(?:crossbow )?bolts|quarrels|rounds|shells|cartridges)"
)
_SPECIAL = re.compile(
    r"(?i)bodkin|cutting|blunt|flaming|silver|meteoric|magic|hollow|piercing|\+\d"
)


def _marks(name: str) -> frozenset[str]:
    # A revolver is a pistol, and its rounds are not a rifle's.
    return frozenset(_MARK.findall(name.casefold().replace("revolver", "pistol")))


def _says_more(notes: str, *read: re.Pattern[str]) -> bool:
    for pattern in read:
        notes = pattern.sub("", notes, count=0 if pattern is _OF_A_POISON else 1)
    return bool(_SAYS_NOTHING.sub("", notes))


def _potion(name: str, notes: str) -> Potion:
    known = (each for words, each in _POTIONS.items() if re.search(words, name, re.IGNORECASE))
    potion = next(known, Potion())
    if stated := _GAIN.search(f"{name}; {notes}"):
        gain = "magic FP" if "magic" in stated[0].casefold() else _GAINS[stated[2].casefold()]
        gain = potion.gain if potion.gain.endswith(gain) else gain
        potion = replace(potion, gain=gain, dice=Dice.parse(stated[1]))
    if lasts := _LASTS.search(notes):
        potion = replace(potion, seconds=max(1, int(lasts[1])) * _SECONDS[lasts[2].casefold()])
    return replace(potion, played=bool(potion.gain) and not _says_more(notes, _GAIN, _LASTS))


def _poison(name: str, notes: str) -> BladePoison | None:
    usual = (each for words, each in _POISONS.items() if words in name.casefold())
    dice, modifier = next(usual, (None, None))
    if stated := _POISON_DAMAGE.search(notes):
        dice = Dice.parse(stated[1])
    if resisted := _RESISTED.search(notes):
        modifier = int(resisted[1] or 0)
    if dice is None or _SLOW_OR_SWALLOWED.search(notes):
        return None
    dose = Dose() if modifier is None else Dose(resisted_by="HT", modifier=modifier)
    effect = AttackEffect(delivery="follow-up", damage=Damage(dice=dice, type="tox"), dose=dose)
    return BladePoison(effect, not _says_more(notes, _POISON_DAMAGE, _RESISTED, _OF_A_POISON))


def _ammunition(name: str, notes: str) -> Ammunition | None:
    kinds = (each for words, each in _SUPPLIES.items() if re.search(words, name, re.IGNORECASE))
    if (kind := next(kinds, None)) is None:
        return None
    packed = None if kind.whole_load else _PACKED.search(f"{name}; {notes}")
    return replace(
        kind,
        each=max(1, int(packed[1])) if packed else 1,
        marks=_marks(f"{name} {notes}"),
        played=not (_SPECIAL.search(name) or _says_more(notes, _PACKED)),
    )


@lru_cache(maxsize=4096)
def consumable(name: str, notes: str = "") -> Consumable | None:
    """Returns what an item is if it is used up in a fight, or else None."""
    if _NOT_ONE.search(name):
        return None
    if _POTION.search(name):
        return _potion(name, notes)
    return _poison(name, notes) if _POISON.search(name) else _ammunition(name, notes)
