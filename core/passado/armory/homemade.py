"""The GM's own weapons and armor, from the columns of a table as they are typed."""

import re

from passado.armory.items import Item, WeaponAttack
from passado.armory.notation import (
    DICE_PATTERN,
    TYPE_PATTERN,
    beside_features,
    parse_damage,
    parse_reach,
)
from passado.combat.gm.setup import clean_name
from passado.errors import Refused
from passado.model.sheet import Armor, Part

_BODY = (Part.TORSO, Part.VITALS, Part.GROIN)
COVERAGE = {
    "Torso": _BODY[:2],
    "Torso and groin": _BODY,
    "Body and limbs": (*_BODY, Part.ARM, Part.LEG),
    "All but the eyes": tuple(part for part in Part if part is not Part.EYE),
    "Skull": (Part.SKULL,),
    "Head and neck": (Part.SKULL, Part.FACE, Part.NECK),
    "Arms": (Part.ARM,),
    "Hands": (Part.HAND,),
    "Legs": (Part.LEG,),
    "Feet": (Part.FOOT,),
}

FEATURES_HINT = "Malf. 16, fixed scope +2, laser sight, bipod, fuse 4"

_MUSCLE = re.compile(r"(thr|sw)(?:ust|ing)? ?(?:([+-]) ?(\d{1,2}))?")
_ANOTHER_DAMAGE = re.compile(
    r"(?: or |[,;/] ?)"
    rf"(?=thr|sw|$|(?:{DICE_PATTERN}|\d+) ?(?:\(.*?\) ?)?(?:{TYPE_PATTERN})(?! (?:with|on|if)\b))"
)
"""Matches between two damages, but not between the clauses of a follow-up."""
_ROLL_OR = re.compile(r"(\b(?:ht|will|dx)(?: ?[+-] ?\d+)?(?: roll)?),? or ")
_RANGE = re.compile(r"x?\d{1,5}(?:\.\d)?(?:/x?\d{1,5}(?:\.\d)?)?")


_COLUMNS = {
    "Acc": (r"\+?\d{1,2}(?:\+[1-9])?", "2, or 5+3 with a scope"),
    "RoF": (r"[1-9]\d{0,2}(?:x[1-9]\d{0,2})?", "3, or 2x9 for shot"),
    "Shots": (r"(?:t|[1-9]\d{0,3}(?:\+\d)?)(?:\(\d{1,3}i?\))?", "1(2), 6(3i) or T"),
    "Bulk": (r"-?\d{1,2}", "-4"),
    "Rcl": (r"[1-9]\d?", "2"),
}


def _column(name: str, typed: str, yards: str) -> str:
    cell, (form, example) = _plain(typed).replace(" ", ""), _COLUMNS[name]
    if cell and not yards:
        raise Refused(f"{name} is for a weapon with a range.")
    if cell and not re.fullmatch(form, cell):
        raise Refused(f"Write the {name} like {example}.")
    return cell


def own_weapon(
    name: str,
    skill: str,
    damage: str,
    reach: str = "",
    parry: str = "",
    st: str = "",
    weight: str = "",
    yards: str = "",
    accuracy: str = "",
    rate: str = "",
    shots: str = "",
    bulk: str = "",
    recoil: str = "",
    features: str = "",
) -> Item:
    """Returns a weapon from typed columns, or raises `Refused`. One with a range is a missile.

    `damage` may offer several, as in `sw+1 cut or thr+2 imp`, each with any effects after it.
    """
    name, yards = clean_name(name), re.sub("[ ,]", "", _plain(yards))
    reach, parry, st = _plain(reach).upper(), _plain(parry).upper().replace(" ", ""), _plain(st)
    if yards and not _RANGE.fullmatch(yards):
        raise Refused("Write the range like 100/150, or x10/x15 for multiples of ST.")
    if yards and reach:
        raise Refused("Give a reach or a range, not both.")
    if reach and not parse_reach(reach):
        raise Refused("Write the reach like 1, C,1 or 1-3*.")
    if not re.fullmatch(r"(?:[+-]?\d[FU]?|NO)?", parry):
        raise Refused("Write the parry like 0, -1, 0F, 0U or No.")
    if not re.fullmatch(r"(?:\d{1,3}[†‡]?)?", st):
        raise Refused("Write the ST as a number, with † after it for two hands.")
    typed = dict(zip(_COLUMNS, (accuracy, rate, shots, bulk, recoil), strict=True))
    columns = {key: _column(key, cell, yards) for key, cell in typed.items()}
    if features.strip() and not yards:
        raise Refused("Features are for a weapon with a range.")
    if unread := beside_features(features):
        raise Refused(f"“{unread[:60]}” is not a feature. Write them like {FEATURES_HINT}.")
    acc, _, scope = columns["Acc"].lstrip("+").partition("+")
    attacks = tuple(
        WeaponAttack(
            usage="Shoot" if yards else "Swing" if each.startswith("sw") else "Thrust",
            skill=skill,
            damage=each,
            reach="" if yards else reach or "1",
            parry="" if yards or parry == "NO" else parry or "0",
            st=st,
            range=yards,
            accuracy=int(acc or 0),
            rate=columns["RoF"],
            shots=columns["Shots"].replace("t", "T"),
            bulk=-abs(int(columns["Bulk"] or 0)),
            recoil=int(columns["Rcl"] or 1),
            features=f"{features}, scope +{scope}" if scope else features,
        )
        for each in map(_damage, _damages(_plain(damage))[:6])
    )
    return Item(name=name, weight=_pounds(weight), attacks=attacks)


def own_armor(name: str, dr: str, place: str, weight: str) -> Item:
    """Returns armor from typed columns, or raises `Refused`. A `*` after the DR means flexible."""
    name, pounds = clean_name(name), _pounds(weight)
    found = re.fullmatch(r"(\d{1,4}) ?(\*)?", dr.strip())
    if not found:
        raise Refused("Write the DR as a number, with * after it if it is flexible.")
    armor = Armor(
        name=name, covers=COVERAGE[place], dr=int(found[1]), flexible=bool(found[2]), weight=pounds
    )
    return Item(name=name, weight=pounds, armor=armor)


def _plain(text: str) -> str:
    return " ".join(text.lower().replace("−", "-").replace("–", "-").replace("×", "x").split())


def _damages(text: str) -> list[str]:
    """Splits the damages that a field offers. The "or" of "HT or 2d tox" offers nothing."""
    parts = _ANOTHER_DAMAGE.split(_ROLL_OR.sub(r"\1 else ", text))
    return [part.replace(" else ", " or ") for part in parts]


def _damage(text: str) -> str:
    text = text.strip()
    muscle = _MUSCLE.match(text)
    rest = text[muscle.end() :].strip() if muscle else ""
    if parse_damage(f"1d {rest}" if muscle else text)[0] is None:
        raise Refused("Write the damage like sw+1 cut, thr+2 imp or 2d pi.")
    return f"{''.join(muscle.groups(''))} {rest}" if muscle else text


def _pounds(text: str) -> float:
    found = re.fullmatch(r"(\d{0,4}[.,]?\d{1,3})? ?(?:lbs?\.?)?", _plain(text))
    if not found:
        raise Refused("Write the weight in pounds, like 3 or 1.5.")
    return float((found[1] or "0").replace(",", "."))
