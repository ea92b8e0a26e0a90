"""The entries under Equipment: a name, and whatever is said of it in brackets or after it."""

import re
from dataclasses import dataclass, field

from passado.armory.items import (
    MOST_COPIES,
    Equipment,
    Item,
    WeaponAttack,
    exact_equipment,
    quality_in,
    similar_equipment,
)
from passado.editions.third.armory import find_suit
from passado.importers.entries import item_entry
from passado.importers.imported import check_attack_count, one_line
from passado.importers.names import NUMBER_WORDS
from passado.importers.statblock.blows import COLUMN_WORDS, ROLLED_DAMAGE, TYPED_DAMAGE
from passado.importers.statblock.entries import is_negated
from passado.importers.statblock.layout import AttackLine
from passado.importers.statblock.pieces import Piece
from passado.importers.statblock.protection import covered_by, with_details
from passado.importers.statblock.weights import PRICE, WEIGHT, pounds
from passado.importers.terms import striking_part
from passado.model.consumables import consumable
from passado.model.damage_kinds import MATERIALS, mentioned
from passado.model.entry import Entry
from passado.model.sheet import Armor
from passado.traits.damage_resistance import ALL_BUT_THE_EYES
from passado.wording import capitalized, number

BOW_SKILLS = ("Bow", "Crossbow")

_COUNT_WORDS = {"a dozen": 12, "a pair of": 2, "pair of": 2, "a": 1, "an": 1} | NUMBER_WORDS
_COUNT = re.compile(
    r"(?i)^(?:(\d{1,4}(?:,\d{3})?) ?x? (?!mm|ft|feet|foot|yards?|yds?|days?|gauge)"
    rf"|({'|'.join(_COUNT_WORDS)}) (?!handed))"
    r"|(?<![\w/])(?<!range )\(?x ?(\d{1,4})\b(?![./])\)?|\((\d{1,4}) ?x\)"
)
_MULTIPLIED = re.compile(r"(?i)^\d+ ?x |\) ?x ?\d+$")
"""Counts beside which a weight is per item: "3x Sack (15 lbs)" and "Sack (15 lbs) x3"."""
_LEADING_RATING = re.compile(r"(?i)[\0 ]*(?:DR|DB|PD) ?\d+ (?=[^\W\d])")
_BRACKETED_COUNT = re.compile(r"(?i)(?<=s) ?\((\d{1,4})\)|\(([1-6])\)")
_QUALITY = re.compile(r"(?i)\b(?:very fine|fine|cheap|good)\b(?:[ -]quality)?")
_NAME = re.compile(
    rf"(?i)(?:[+]\d )?(?P<name>[\w.'](?:[\w'/&. -]*?)(?:, (?:\.\d\d\d?|[\d.]+ ?mm|\d\dG)\b)?)"
    rf"(?= ?(?:[(,:;\0$=@]|\.? ?$|\. |[-+] ?\d| - )"
    rf"| (?:\d+\b(?!mm)|{ROLLED_DAMAGE}|(?:DR|DB|PD|ST|{COLUMN_WORDS}):? ?[-+\dC]))"
)
_NEXT_WORDS = re.compile(r"[ ,(]*([^\W\d_][^,;()\0]*)")
_AMMUNITION = re.compile(
    r"(?i)(?:(?:hip |shoulder )?quiver (?:of |with |and )?)?(?:\d{1,4} ?x? )?"
    r"(?:arrows?|(?:crossbow )?bolts?|quarrels?|(?:sling |lead )?bullets?|sling stones?|rounds?"
    r"|cartridges?)(?: ?[x(,].{0,30})?"
)
_MEASURE = re.compile(r"(?i)^(?:(?:dose|vial|flask|bottle)s? )?of ")
_BONUS = re.compile(r"(?i)\b(DB|PD|Defense Bonus):? ?\+?(\d)\b|\+(\d) DB\b")
_DR = re.compile(r"(?i)\bDR:? ?\d")
_RATED_ST = re.compile(r"(?i)(?:\brated (?:at |for )?)?\bST[ :-]{0,2}(\d{1,3})\b")
_MATERIAL = re.compile(
    rf"(?i)(?:(?<=[(,;.])|(?<=[(,;.] ))(?:{'|'.join(MATERIALS.values())})(?= ?(?:[),;.]|$))"
)
_BASH = WeaponAttack(usage="Bash", skill="Shield", damage="thr cr", reach="1")


@dataclass
class Gear:
    carried: list[Equipment] = field(default_factory=list)
    load: float = 0
    """The pounds of all that is not in `carried`."""
    attacks: list[AttackLine] = field(default_factory=list)
    """The weapons that have details after their names."""
    notes: list[str] = field(default_factory=list)
    consumables: list[Entry] = field(default_factory=list)


def read_equipment(pieces: list[Piece], warnings: list[str]) -> Gear:
    gear = Gear()
    for piece in pieces:
        _read_entry(gear, piece, warnings)
    check_attack_count(sum(each.count * len(each.item.attacks) for each in gear.carried))
    return gear


def _read_entry(gear: Gear, piece: Piece, warnings: list[str]) -> None:
    if is_negated(piece.text):
        piece.use()
        gear.notes.append(piece.text)
        warnings.append(f"“{one_line(piece.text, 300)}” adds nothing to what is carried.")
        return
    weight = piece.take(WEIGHT)
    piece.take(PRICE)
    count = _take_count(piece)
    of_one = weight and (weight["each"] or _MULTIPLIED.search(piece.text))
    total = None if weight is None else pounds(weight) * (count if of_one else 1)
    if entry := _consumable(piece, count):
        piece.use()
        gear.load += total or 0
        gear.consumables.append(entry)
        return
    if _AMMUNITION.fullmatch(piece.text):
        piece.use()
        gear.load += total or 0
        gear.notes.append(piece.text)
        return
    rating = piece.take(_RATED_ST) if _RATED_ST.match(piece.rest) else None
    name, found = _take_name(piece, warnings)
    piece.label = name
    if found is None:
        _read_unknown(gear, piece, name, total, warnings)
        return
    if count > MOST_COPIES:
        warnings.append(f"Of “{one_line(piece.text)}”, {MOST_COPIES} can be used; all weigh.")
    item = found.item if total is None else _weighing(found.item, total / max(1, count))
    gear.load += item.weight * max(0, count - MOST_COPIES)
    quality = found.quality
    if quality == "good" and item.attacks and (typed := piece.take(_QUALITY)):
        quality = quality_in(typed[0])
    if quality != "good" and (item.armor or item.shield_bonus):
        warnings.append(f"The {item.name} is {quality}, which does not change its protection.")
    if item.attacks and item.attacks[0].skill in BOW_SKILLS:
        rating = rating or piece.take(_RATED_ST)
    elif rating:
        piece.restore(*rating.span())
        rating = None
    item = _with_details(item, piece)
    kinds = take_materials(piece) if item.attacks else ()
    if item.attacks and not item.shield_bonus and piece.unused():
        earlier = sum(each.count for each in gear.carried if each.item.name == item.name)
        gear.attacks.append(AttackLine(item.name, piece, copies=range(earlier, earlier + count)))
    rated_st = int(rating[1]) if rating else None
    gear.carried.append(Equipment(item, quality, min(count, MOST_COPIES), rated_st, kinds))


def _consumable(piece: Piece, count: int) -> Entry | None:
    """Returns the entry for a potion, a poison or ammunition. Its brackets become its notes."""
    words = re.sub(r"\([ ,;]*\)", "", piece.rest.replace("\0", ""))
    name, _, notes = words.replace(": ", "(", 1).partition("(")
    name = _MEASURE.sub("", name.strip(" ,;").rstrip("."))
    name = re.sub(r"(?i)\b(potion|elixir|paut)s\b", r"\1", name)
    entry = item_entry(capitalized(one_line(name)), count, notes.strip(" ,;.()"))
    return entry if count and consumable(entry.name, entry.notes) else None


def take_materials(piece: Piece) -> tuple[str, ...]:
    """Returns the materials in a weapon's text, and marks those that stand alone as read."""
    named = mentioned(MATERIALS, re.split(r"[(,:;]", piece.text)[0])
    alone = " ".join(found[0] for found in piece.take_all(_MATERIAL))
    return tuple(dict.fromkeys((*named, *mentioned(MATERIALS, alone))))


def _take_count(piece: Piece) -> int:
    if not (match := piece.take(_COUNT)):
        # A greater number after one weapon's name is its skill.
        match = _BRACKETED_COUNT.search(piece.rest)
        if match is None or re.search(rf"(?i){ROLLED_DAMAGE}|ss ?\(\d\d", piece.rest):
            return 1
        piece.use(*match.span())
    word = match[match.lastindex or 1].lower()
    return _COUNT_WORDS.get(word) or int(word.replace(",", ""))


def _take_name(piece: Piece, warnings: list[str]) -> tuple[str, Equipment | None]:
    rating = _LEADING_RATING.match(piece.rest)
    match = _NAME.search(piece.rest, rating.end() if rating else 0)
    if match is None or re.match(rf"(?i){ROLLED_DAMAGE}", piece.rest[match.start() :]):
        return "Attack", None
    name = re.sub(r"(?i)^of ", "", match["name"].strip(" ."))
    piece.use(*match.span("name"))
    # The next words may complete the name, as in "Shield (Large)".
    more = _NEXT_WORDS.match(piece.rest, match.end())
    if more and (found := exact_equipment(f"{more[1]} {name}")):
        piece.use(*more.span(1))
        return found.item.name, found
    if found := exact_equipment(name):
        return found.item.name, found
    if suit := find_suit(name):
        armor = Armor(name=suit.name, covers=ALL_BUT_THE_EYES, dr=suit.dr, weight=suit.weight)
        warnings.append(
            f"{suit.name} is third edition’s suit: DR {suit.dr} and {number(suit.weight)} lb."
        )
        return suit.name, Equipment(Item(name=suit.name, weight=suit.weight, armor=armor))
    if found := similar_equipment(name):
        warnings.append(f"“{one_line(name)}” is taken to be the armory’s {found.item.name}.")
        return found.item.name, found
    return one_line(name), None


def _weighing(item: Item, weight: float) -> Item:
    return item.but(weight=weight, armor=item.armor and item.armor.but(weight=weight))


def _with_details(item: Item, piece: Piece) -> Item:
    """Returns a shield or armor with the Defense Bonus or the DR that is written beside it."""
    if item.armor:
        return item.but(armor=with_details(item.armor, piece))
    if item.shield_bonus:
        if bonus := piece.take(_BONUS):
            # A shield's PD is one more than its Defense Bonus.
            excess = 1 if (bonus[1] or "").upper() == "PD" else 0
            item = item.but(shield_bonus=max(1, int(bonus[2] or bonus[3]) - excess))
        piece.outcome = f"its Defense Bonus is {item.shield_bonus}"
    return item


def _read_unknown(
    gear: Gear, piece: Piece, name: str, weight: float | None, warnings: list[str]
) -> None:
    """Adds an item that the armory lacks: as a weapon, armor or a shield, or else as load."""
    item = Item(name=name, weight=weight or 0)
    has_skill = re.search(r"\(\d\d?\)", piece.rest) and striking_part(name)
    if re.search(rf"(?i){TYPED_DAMAGE}", piece.rest) or has_skill:
        gear.attacks.append(AttackLine(name, piece, weight=weight))
        gear.load += item.weight
    elif _DR.search(piece.rest):
        armor = with_details(Armor(name=name, covers=covered_by(name), dr=0, weight=weight), piece)
        gear.carried.append(Equipment(item.but(armor=armor)))
        warnings.append(f"{name} is not in the armory; {piece.outcome}.")
    elif _BONUS.search(piece.rest):
        shield = item.but(shield_bonus=1, blocks_with="Shield", attacks=(_BASH,))
        gear.carried.append(Equipment(_with_details(shield, piece)))
    else:
        piece.use()
        gear.load += item.weight
        gear.notes.append(piece.text)
        outcome = "it was left out" if weight is None else f"only its {number(weight)} lb count"
        warnings.append(f"“{one_line(piece.text, 300)}” is not in the armory; {outcome}.")
