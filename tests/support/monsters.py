"""Small sheets whose attacks have effects."""

import json

from arena import fighter
from gcs_files import character
from passado.importers.gcs.character import read_gcs
from passado.importers.statblock import read_statblock
from passado.model.sheet import Armor, Part


def monster(*lines, scores="ST 12; DX 12; IQ 10; HT 12"):
    return read_statblock("\n".join(["Monster", f"{scores}.", *lines])).sheet


def victim(dr=0, **scores):
    """A fighter with the same DR all over, and so many HP that no wound is major."""
    armor = (Armor(name="Hide", covers=tuple(Part), dr=dr, natural=True),) if dr else ()
    return fighter(**{"hp": 40, "st": 20} | scores).but(armor=armor)


def trait(name, *modifiers, level=None, line=None, notes=""):
    """A GCS trait. A modifier is a name, or a name with a level and perhaps notes."""
    rows = [(each,) if isinstance(each, str) else each for each in modifiers]
    row = {"id": "t1", "name": name, "local_notes": notes, "weapons": [line] if line else []}
    row["modifiers"] = [dict(zip(("name", "levels", "local_notes"), r, strict=False)) for r in rows]
    return row | ({"levels": level, "can_level": True} if level else {})


def melee(damage, usage="", notes="", level=14, st="thr"):
    line = {"id": "w1", "usage": usage, "usage_notes": notes, "reach": "C,1", "damage": {"st": st}}
    return line | {"calc": {"level": level, "damage": damage}}


def shot(damage, yards="10/100", notes="", level=14):
    line = {"id": "W1", "usage_notes": notes, "range": yards, "accuracy": "3"}
    return line | {"calc": {"level": level, "damage": damage}}


def imported(*traits, **more):
    return read_gcs(json.dumps(character(traits=list(traits), **more)), "Monster")


def with_traits(*traits):
    return imported(*traits).sheet
