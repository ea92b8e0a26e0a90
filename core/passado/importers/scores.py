"""The scores and the portrait that every character builder stores."""

import base64
import binascii
import re
from collections.abc import Mapping
from math import floor

from passado.dice import Dice
from passado.editions.fourth import derived
from passado.errors import BadFile, Refused
from passado.importers.maps.pictures import DamagedPicture, check_portrait
from passado.model.sheet import Sheet
from passado.wording import Routine, number

_ODD_DICE = re.compile(r"(\d{0,3})d(\d{1,3})([+-]\d{1,4})?(?![\dd])")
_PICTURES = (b"\x89PNG", b"RIFF", b"\xff\xd8\xff", b"GIF8")


def with_scores(
    sheet: Sheet, stored: Mapping[str, float], thrust: str, warnings: list[str]
) -> Sheet:
    """Returns the sheet with the stored scores, keyed by field name. Missing ones are derived."""

    def score(key: str, label: str, default: float) -> float:
        if key not in stored:
            warnings.append(Routine(f"The sheet has no {label}; {number(default)} is used."))
        return stored.get(key, default)

    st, dx, iq, ht = (int(score(key, key.upper(), 10)) for key in ("st", "dx", "iq", "ht"))
    speed = score("basic_speed", "Basic Speed", derived.basic_speed(dx, ht))
    hp = int(score("hp", "HP", st))
    if hp == 0:
        warnings.append("The sheet has 0 HP; 1 is used.")
    return sheet.but(
        st=st,
        dx=dx,
        iq=iq,
        ht=ht,
        hp=hp or 1,
        fp=int(score("fp", "FP", ht)),
        will=int(score("will", "Will", iq)),
        per=int(score("per", "Per", iq)),
        basic_speed=speed,
        basic_move=int(score("basic_move", "Basic Move", floor(speed))),
        thrust=_thrust(thrust, st, warnings),
    )


def _thrust(stored: str, st: int, warnings: list[str]) -> Dice:
    try:
        return Dice.parse(six_sided(stored, "Thrust", warnings))
    except Refused:
        if stored:
            warnings.append(f"Thrust “{stored}” was not understood; {derived.thrust(st)} is used.")
        return derived.thrust(st)


def six_sided(damage: str, label: str, warnings: list[str]) -> str:
    """Returns damage text with dice such as `2d3+1` changed to six-sided ones of like average."""
    found = _ODD_DICE.match(damage)
    if not found or found[2] == "6":
        return damage
    pips = int(found[1] or 1) * (int(found[2]) + 1) / 2
    count = max(1, round(pips / 3.5))
    dice = Dice(count, floor(pips - 3.5 * count + 0.5) + int(found[3] or 0))
    warnings.append(f"{label} is {found[0]}; {dice}, of about the same average, is rolled.")
    return f"{dice}{damage[found.end() :]}"


def encumbrance(load: float, lift: float, warnings: list[str]) -> int:
    if load > lift * derived.LOAD_LIMITS[-1]:
        warnings.append(f"{number(load)} lb is too much to carry; it counts as extra-heavy.")
    return derived.encumbrance(load, lift)


def is_spent(left: float | None, full: float | None) -> bool:
    return full is not None and left is not None and left < full


def portrait(text: str, warnings: list[str]) -> str:
    """Returns a base-64 portrait, or "" if it is unusable. Adds a note if it may not show."""
    text = "".join(text.split())
    try:
        data = base64.b64decode(text, validate=True)
        if not text or data.startswith(_PICTURES):
            check_portrait(data)
            return text
    except DamagedPicture:
        warnings.append("The portrait is damaged, and may not show.")
        return text
    except BadFile as error:
        warnings.append(f"The portrait was left out: {error}.")
        return ""
    except (binascii.Error, ValueError):
        pass
    warnings.append("The portrait is not a picture, and was left out.")
    return ""
