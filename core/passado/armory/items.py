"""The equipment lists, and finding a piece by the name that someone typed."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Literal

from passado.model.attack_effects import Residue
from passado.model.base import Frozen
from passado.model.sheet import Armor
from passado.records import record

Quality = Literal["cheap", "good", "fine", "very fine"]

MOST_COPIES = 20

_QUALITIES: tuple[Quality, ...] = ("very fine", "fine", "cheap", "good")
_COUNT_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_COUNT = re.compile(r"^(\d{1,3}|an?|one|two|three|four) ?x? (?!mm)| ?\(?\bx ?(\d{1,3})\)?$")
_SPELLINGS = {"armour": "armor", "helmet": "helm", "knives": "knife", "staves": "staff"}


class WeaponAttack(Frozen):
    """One line of a weapon table."""

    usage: str
    skill: str
    damage: str
    reach: str = ""
    parry: str = ""
    st: str = ""
    accuracy: int = 0
    range: str = ""
    rate: str = ""
    shots: str = ""
    bulk: int = 0
    recoil: int = 1
    features: str = ""
    """A gun's or a grenade's features, such as "Malf. 17, scope +3, bipod"."""


class Item(Frozen):
    name: str
    aliases: tuple[str, ...] = ()
    weight: float
    attacks: tuple[WeaponAttack, ...] = ()
    shield_bonus: int = 0
    blocks_with: str = ""
    large: bool = False
    flask: bool = False
    leaves: Residue | None = None
    armor: Armor | None = None


@record
class Equipment:
    """An item as someone carries it."""

    item: Item
    quality: Quality = "good"
    count: int = 1
    rated_st: int | None = None
    """The ST that a bow or crossbow was built for, if that is not its wielder's."""
    kinds: tuple[str, ...] = ()
    """What this one is made of or charged with, such as "silver"."""


def equipment_names() -> tuple[str, ...]:
    return tuple(item.name for item in _items())


def find_equipment(text: str) -> Equipment | None:
    """Reads `Rapier`, `fine sabre`, `2 Large Knives` or `Shield, Medium (DB 2)`."""
    text = " ".join(text.casefold().split())
    count = 1
    if counted := _COUNT.search(text):
        word = counted[1] or counted[2]
        count = min(_COUNT_WORDS.get(word) or int(word), MOST_COPIES)
        text = _COUNT.sub("", text, count=1)
    quality = quality_in(text)
    text = re.sub(rf"\b{quality}\b(?:[ -]quality)?", "", text)
    # Brackets may complete the name, as in "Shield (Large)", or only remark on it.
    kind, _, detail = text.replace("(", ",").partition(",")
    first_detail = re.split(r"[,;)]", detail)[0]
    for name in (text, first_detail + kind, kind):
        key = _key(name)
        if item := _index().get(key) or _index().get(key.removesuffix("s")):
            return Equipment(item, quality, count)
    return None


def exact_equipment(name: str) -> Equipment | None:
    """Returns the equipment if the text is only a name, a count and a quality, or else None."""
    return None if re.search(r"[(,]", _COUNT.sub("", name.casefold())) else find_equipment(name)


def similar_equipment(name: str) -> Equipment | None:
    """Returns the equipment that a name such as "Rusty Old Axe" ends in, or None."""
    words = name.split()
    if re.search(r"(?i)\b(?:of|for|and|or|with|picks?|toy)\b|/", name):
        return None
    endings = (exact_equipment(" ".join(words[skipped:])) for skipped in range(min(3, len(words))))
    found = next(filter(None, endings), None)
    return found and replace(found, quality=quality_in(name))


def quality_in(text: str) -> Quality:
    for quality in _QUALITIES:
        if re.search(rf"\b{quality}\b", text, re.IGNORECASE):
            return quality
    return "good"


def _key(name: str) -> str:
    key = re.sub(r"[\W_]", "", name.casefold())
    for theirs, ours in _SPELLINGS.items():
        key = key.replace(theirs, ours)
    return key


@cache
def _index() -> dict[str, Item]:
    return {_key(name): item for item in _items() for name in (item.name, *item.aliases)}


@cache
def _items() -> tuple[Item, ...]:
    items = []
    for kind in ("weapons", "shields", "armor"):
        text = (files("passado_assets") / "armory" / f"{kind}.toml").read_text("utf-8")
        for name, row in tomllib.loads(text).items():
            if kind == "armor":
                protection = {key: row.pop(key) for key in Armor.model_fields if key in row}
                row |= {"armor": Armor(name=name, **protection), "weight": protection["weight"]}
            items.append(Item(name=name, **row))
    return tuple(items)
