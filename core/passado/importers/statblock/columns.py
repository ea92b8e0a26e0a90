"""A stat block from one row of a table, whose headings stand for the labels."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import lru_cache

from passado.armory import find_equipment
from passado.armory.notation import DICE_PATTERN, DISTANCE_UNIT, damage_type, rank
from passado.errors import BadFile
from passado.importers.imported import Imported, one_line
from passado.importers.names import check_count
from passado.importers.statblock.cells import is_blank, refuse_a_date, without_format
from passado.importers.statblock.cleaning import plain, without_markup
from passado.importers.statblock.entries import is_negated, split_entries
from passado.importers.statblock.fighter import LONGEST_TEXT, read_layout
from passado.importers.statblock.headings import LISTS
from passado.importers.statblock.labels import BODY_PARTS, LIST_LABELS, SCORE, SCORE_LABELS
from passado.importers.statblock.layout import Layout, read_sections
from passado.importers.statblock.skills import is_combat_skill
from passado.importers.statblock.weights import WEIGHT_UNIT

_OWN_LABELS = {
    "name": r"(?:(?:Character|Figure|NPC|Monster|Creature)\s)?Name|Character|Figure|NPC|Monster"
    "|Creature",
    "count": r"Count|Number|Num|Qty|Quantity|How\sMany",
    "side": "Side|Team|Faction",
    "weapon": r"(?:(?:Melee|Ranged|Main)\s)?Weapons?",
    "skill": r"(?:(?:Weapon|Attack)\s)?Skill(?:\sLevel)?|To\sHit",
    "type": r"(?:Damage|Dmg)\sType",
    "range": "Range",
    "accuracy": "Acc|Accuracy",
    "rate": r"RoF|Ro\sF|Rate\sof\sFire",
    "shots": "Shots",
    "bulk": "Bulk",
    "recoil": "Rcl|Recoil",
    "hand": r"Hand(?:ed(?:ness)?)?|Dominant\sHand",
    "armor": "Armou?r",
    "shield": r"Shield|(?:Shield\s)?DB",
    "attacks": r"(?:(?:Melee|Ranged)\s)?Attacks?|Melee|Ranged",
    "guard": "Guard",
    "hidden": r"(?:(?:Is|Starts?)\s)?(?:Hidden|Hiding|Secret|Concealed)|Hide\sfrom\sPlayers",
}
_LABELS = SCORE_LABELS | LIST_LABELS | _OWN_LABELS
_A_SKILL = "skill column"
_PRINTED = {
    "reach": "Reach",
    "range": "Range",
    "accuracy": "Acc",
    "rate": "RoF",
    "shots": "Shots",
    "bulk": "Bulk",
    "recoil": "Rcl",
    "own_parry": "Parry",
}
_OF_THE_WEAPON = ("weapon", "skill", "damage", "type", *_PRINTED)
_NAME_AND_SKILL = re.compile(r"([^\d(]*[a-rt-z])(?: \(| |-)([7-9]|\d\d)\)?")
_SHIELDS = {"1": "Small Shield", "3": "Large Shield"}
_SHIELDS |= dict.fromkeys(("2", "yes", "y", "x", "true"), "Medium Shield")
_FREE_TEXT = (None, "name", "side", "notes", "hidden")
_PLACED_DR = re.compile(rf"(?i)((?:{BODY_PARTS})s?) DR|DR[ :-]+((?:{BODY_PARTS})s?)")
_UNIT = rf"(?:in )?({DISTANCE_UNIT}|{WEIGHT_UNIT})\.?(?:/s(?:ec)?| per second)?"
_MEASURED = ("range", "reach", "move", "basic_move", "basic_speed", "load", "lift")
_WEAPON_NUMBER = re.compile(r"[ _#]*(?<!\d)([1-9])(?![\dHh])")
"""Which of several weapons a column is about, as in "Skill 2"."""

Cells = list[tuple[str, str]]
"""The heading and the text of each cell of a figure."""


def column_for(heading: str) -> str | None:
    """Returns the key of the column that a heading names, or None if it is unknown."""
    return _read_heading(heading[:80])[0]


@lru_cache(maxsize=1000)
def _read_heading(heading: str) -> tuple[str | None, str]:
    """Returns a column's key, and any unit or qualifier in its heading."""
    if _WEAPON_NUMBER.search(re.sub(r"\((?!\d\)).*\)", "", heading)):
        key, qualifier = _read_heading(_WEAPON_NUMBER.sub(" ", heading, count=1))
        if key in (*_OF_THE_WEAPON, "attacks", "parry"):
            return "own_parry" if key == "parry" else key, qualifier
    heading = plain(without_markup(heading))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading)
    # Brackets may complete a heading, as in "HP (current)", or qualify it.
    if key := _key_of_label(re.sub(r"[()]", " ", spaced)):
        return key, ""
    if placed := _PLACED_DR.fullmatch(spaced):
        return "dr", placed[1] or placed[2]
    parts = re.fullmatch(r"(.*?)\((.*)\)(.*)", spaced) or re.fullmatch(
        rf"(?i)(.*?),? ({_UNIT})", spaced
    )
    if parts and (key := _key_of_label(spaced.replace(parts[2], " ").replace("( )", " "))):
        return key, "" if _key_of_label(parts[2]) == key else parts[2].strip()
    return _A_SKILL if re.search(r"\w\w", heading) and is_combat_skill(heading) else None, ""


def _key_of_label(words: str) -> str | None:
    words = " ".join(words.split()).strip(" :.,*#?")
    return next((k for k, label in _LABELS.items() if re.fullmatch(label, words, re.I)), None)


def read_row(cells: Cells, unnamed: str) -> Imported:
    """Returns the figure that one row of a table describes."""
    if sum(len(cell) for _, cell in cells) > LONGEST_TEXT:
        raise BadFile(f"it is too long; the limit is {LONGEST_TEXT:,} characters")
    layout = Layout()
    single, weapons = _add_cells(layout, cells)
    layout.name, layout.guard = single.get("name", ""), single.get("guard", "")
    # In reverse, since each weapon is inserted in front of the others.
    weapon_names = [_add_weapon(layout, weapons[which]) for which in sorted(weapons, reverse=True)]
    _add_hand(layout, single.get("hand", "right"))
    layout.hidden = single.get("hidden", "")
    imported = read_layout(layout, unnamed)
    if "count" in single:
        imported = _with_count(imported, _whole("Count", single["count"]))
    if weapon_names[1:]:
        order = sorted(imported.sheet.weapons, key=lambda w: (rank(w), w.name != weapon_names[-1]))
        imported = replace(imported, sheet=imported.sheet.but(weapons=tuple(order)))
    return replace(imported, side=single.get("side"))


def _with_count(imported: Imported, count: int) -> Imported:
    check_count(count)
    if imported.count not in (1, count):
        raise BadFile(f"the name counts {imported.count} figures, but Count is {count}")
    return replace(imported, count=count)


def _add_cells(layout: Layout, cells: Cells) -> tuple[dict[str, str], dict[int, dict[str, str]]]:
    """Adds to the layout the cells that a stat block could have, and returns the others.

    The result is the figure's own cells by column key, and each weapon's cells by its number.
    """
    single: dict[str, str] = {}
    weapons: dict[int, dict[str, str]] = defaultdict(dict)
    seen = Counter[str | None]()
    columns = {column_for(heading) for heading, _ in cells}
    for heading, written in cells:
        key, cell = column_for(heading), plain(without_markup(written)).strip()
        # Beside a Damage column, "Attack" is the weapon's name or its skill.
        if (
            key == "attacks"
            and "damage" in columns
            and not re.search(r"\dd|:|\b(?:sw|thr)\b", cell)
        ):
            key = "skill" if without_format(cell).isdecimal() else "weapon"
        which = _WEAPON_NUMBER.search(re.sub(r"\(.*\)", "", heading[:80]))
        if not which:
            seen[key] += 1
        if is_blank(cell) and not (key == "parry" and cell[:1].isalpha()):
            continue
        if key not in _FREE_TEXT:
            refuse_a_date(heading, cell)
        if key and (qualifier := _read_heading(heading[:80])[1]):
            cell = _qualified(layout, key, heading, cell, qualifier)
        into = weapons[int(which[1]) if which else seen[key]] if key in _OF_THE_WEAPON else single
        if key is None or key in into:
            layout.notes.append(f"{one_line(heading)}: {written}".removeprefix(": "))
            note = f"The column “{one_line(heading)}” was only copied to the notes."
            layout.report.warnings.append(note)
        elif key == "notes":
            layout.notes.append(without_markup(written))
        elif key in ("name", "side"):
            into[key] = one_line(without_markup(written) if key == "name" else cell.rstrip("."))
        elif not _add_score_or_entry(layout, key, heading, cell):
            into[key] = cell
    return single, weapons


def _qualified(layout: Layout, key: str, heading: str, cell: str, qualifier: str) -> str:
    """Returns a cell with its heading's unit or qualifier, or notes one that cannot be used."""
    value, unit = without_format(cell), re.fullmatch(_UNIT, qualifier, re.IGNORECASE)
    if unit and key in _MEASURED and value[-1].isdecimal() and not re.search(r"[x×]", value):
        with_unit = f"{value} {unit[1]}"
        if key in _OF_THE_WEAPON or SCORE.fullmatch(f"HP {with_unit}"):
            return with_unit
    if key == "damage" and damage_type(qualifier) and re.search(r"[\dd]$", value):
        return f"{value} {qualifier}"
    is_score = key in SCORE_LABELS and key not in (*_OF_THE_WEAPON, "thrust", "swing")
    if (is_score or key == "armor") and re.fullmatch(r"[+-]?\d[\d./*FU]*", value):
        return f"{value} ({qualifier})"
    piece = layout.report.piece(qualifier, f"The heading {one_line(heading)}")
    piece.outcome = f"“{one_line(cell)}” is read without it"
    return cell


def _add_score_or_entry(layout: Layout, key: str, heading: str, cell: str) -> bool:
    """Adds a cell to the layout if it is a score or a list entry, and returns whether it was."""
    number = without_format(cell)
    if key in LISTS:
        layout.add_list(key, f"\n{cell}")
    elif key == "attacks":
        read_sections(layout, cell)
    elif key == "skill" and re.match(r"(?i)(?!DX\b)[^\W\d]", cell):
        layout.add_list("skills", f"\n{cell}")
    elif key == "armor" and number[0].isdecimal():
        _add_score(layout, "dr", heading, cell)
    elif key == "armor":
        layout.add_list("equipment", f"\n{cell}")
    elif key == "shield":
        _add_shield(layout, number)
    elif key == _A_SKILL:
        layout.add_list("skills", f"{one_line(heading)} {number}")
    elif key in SCORE_LABELS and key not in _OF_THE_WEAPON:
        _add_score(layout, key, heading, cell)
    else:
        return False
    return True


def _add_shield(layout: Layout, cell: str) -> None:
    """Adds a Shield cell, which is a size, a name, yes or no, a Defense Bonus or a skill level."""
    if cell.casefold() in ("0", "no", "n", "false"):
        return
    if guess := _SHIELDS.get(cell.casefold().removeprefix("+")):
        layout.add_list("equipment", guess)
        layout.report.warnings.append(f"Shield “{cell}” is taken to be a {guess}.")
    elif cell.isdecimal():
        layout.add_list("skills", f"Shield {cell}")
    else:
        size = re.match(r"(?i)(?:light|small|medium|large)\b(?! shield| cloak)|(?=DB ?\d)", cell)
        layout.add_list("equipment", f"{size[0]} Shield {cell[size.end() :]}" if size else cell)


def _add_score(layout: Layout, key: str, heading: str, cell: str) -> None:
    label = {"dr": "DR", "size": "SM"}.get(key)
    decimal = key == "basic_speed" and "e" not in cell.lower()
    value = cell.replace(",", ".") if decimal else without_format(cell)
    typed = f"{label or 'HP'}: {value}"
    if key not in ("thrust", "swing", "encumbrance") and not SCORE.fullmatch(typed):
        raise BadFile(f"{one_line(heading)} is “{one_line(cell)}”, which is not a score")
    own = key.title() if key in ("dodge", "parry", "block") else one_line(heading)
    own = re.sub(r" ?\((?!max|full|total).*\)", "", own, flags=re.IGNORECASE)
    layout.add_score(key, label or own, value)


def _whole(heading: str, cell: str) -> int:
    if not (number := re.fullmatch(r"(?i)x? ?(-?\d{1,9})x?", without_format(cell))):
        raise BadFile(f"{heading} is “{one_line(cell)}”, which is not a number")
    return int(number[1])


def _add_hand(layout: Layout, hand: str) -> None:
    if re.fullmatch(r"(?i)l|left(?:y|[- ]hand(?:ed)?)?", hand):
        layout.add_list("traits", "Left-Handed")
    elif re.fullmatch(r"(?i)both|either|ambi\w*", hand):
        layout.add_list("traits", "Ambidexterity")
    elif not re.fullmatch(r"(?i)r|right(?:[- ]hand(?:ed)?)?", hand):
        layout.report.piece(hand, "Hand").outcome = "it is right-handed"


def _add_weapon(layout: Layout, columns: dict[str, str]) -> str:
    """Adds the weapon that some columns describe to the layout, and returns its name."""
    if "skill" not in columns and (both := _NAME_AND_SKILL.fullmatch(columns.get("weapon", ""))):
        columns["weapon"], columns["skill"] = both.groups()
    names = split_entries("equipment", f"\n{columns.get('weapon', '')}")
    if re.fullmatch(rf"(?i){DICE_PATTERN} ?/ ?{DICE_PATTERN}", columns.get("damage", "")):
        layout.add_score("damage", "Damage", columns.pop("damage"))
    known = find_equipment(names[0]) if names and not is_negated(names[0]) else None
    known = known if known and known.item.attacks else None
    name = known.item.name if known else one_line(names[0]) if names else "Weapon"
    level = without_format(columns.get("skill", ""))
    if level and not re.match(r"(?i)\d{1,2}(?![\d.,])|DX\b", level):
        raise BadFile(f"Skill is “{one_line(level)}”, and must be a number under 100")
    damage = f"{columns.get('damage', '')} {columns.get('type', '')}".strip()
    printed = [
        f"{label} {_column(key, columns[key])}" for key, label in _PRINTED.items() if key in columns
    ]
    text = ". ".join(filter(None, (damage, *printed)))
    if known and level:
        layout.lists["skills"].insert(
            0, layout.report.piece(f"{known.item.attacks[0].skill} {level}")
        )
    if "damage" in columns or (known and text):
        layout.add_attack(name, "" if known and level[:1].isalpha() else level, text)
        layout.attacks.insert(0, layout.attacks.pop())
        names = names if known else names[1:]
    elif not known:
        unplaced = layout.report.piece(f"Skill {level}. {text}" if level else text, name)
        unplaced.outcome = "a weapon that the armory lacks needs Damage"
    layout.lists["equipment"][:0] = map(layout.report.piece, names)
    return name


def _column(key: str, cell: str) -> str:
    # Where the comma is the decimal sign, a reach of "1,2" is stored as a number.
    return (
        re.sub(r"^(\d)\.([1-9])0?$", r"\1,\2", without_format(cell))
        if key == "reach"
        else without_format(cell)
    )
