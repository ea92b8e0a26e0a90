"""A stat block from one row of a table, whose headings stand for the labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from passado.armory import find_equipment
from passado.armory.notation import DICE_PATTERN, PRINTED_REACH, columns_in, rank
from passado.editions.fourth import derived
from passado.errors import BadFile
from passado.importers.imported import Imported, one_line
from passado.importers.statblock.cleaning import plain, without_markup
from passado.importers.statblock.fighter import LONGEST_TEXT, read_layout
from passado.importers.statblock.layout import (
    LIST_LABELS,
    SCORE_LABELS,
    AttackLine,
    Layout,
    Score,
    list_items,
    take_apart,
)

_OWN_LABELS = {
    "name": r"(?:(?:Character|Figure|NPC|Monster)\s)?Name|Character|Figure|NPC|Monster",
    "count": "Count|Number|Qty|Quantity",
    "side": "Side|Team|Faction",
    "weapon": "Weapons?",
    "skill": r"(?:Weapon\s)?Skill(?:\sLevel)?",
    "type": r"(?:Damage|Dmg)\sType",
    "reach": "Reach",
    "range": "Range",
    "accuracy": "Acc|Accuracy",
    "rate": r"RoF|Ro\sF|Rate\sof\sFire",
    "shots": "Shots",
    "bulk": "Bulk",
    "recoil": "Rcl|Recoil",
    "hp_left": r"Cur(?:rent|r)?\.?\s(?:HP|Hit\sPoints)|HP\s(?:Left|Now|Current)",
    "fp_left": r"Cur(?:rent|r)?\.?\s(?:FP|Fatigue)|FP\s(?:Left|Now|Current)",
    "hand": r"Hand(?:ed(?:ness)?)?|Dominant\sHand",
    "armor": "Armou?r",
    "shield": "Shield",
    "attacks": "Attacks?",
    "guard": "Guard",
}
_LABELS = SCORE_LABELS | LIST_LABELS | _OWN_LABELS
_LABELS |= {skill: re.escape(skill) for skill in (*derived.WEAPON_SKILLS, "Brawling", "Karate")}
_PRINTED = {
    "reach": "Reach",
    "range": "Range",
    "accuracy": "Acc",
    "rate": "RoF",
    "shots": "Shots",
    "bulk": "Bulk",
    "recoil": "Rcl",
}
_OF_THE_WEAPON = ("weapon", "skill", "damage", "type", *_PRINTED)
_WHICH = re.compile(r"[ _#]*(?<!\d)([1-9])(?!\d)")
"""Which of several weapons a column is about, as in "Skill 2"."""
_BLANKS = ("", "-", "--", "n/a", "na", "none", "null")
_WHOLE = r"[+-]?\d{1,9}"
_FORMS = {
    "basic_speed": r"\d{1,3}(?:[.,]\d+)?",
    "lift": r"\d[\d.,]{0,9}(?: ?lbs?)?",
    "parry": r"\d{1,3} ?[FU]{0,2}|No",
    "block": r"\d{1,3}|No",
    "dr": r"\d{1,6}(?: ?[+/] ?\d{1,6})*\*?",
}


@lru_cache(maxsize=1000)
def column_for(heading: str) -> str | None:
    if _WHICH.search(heading[:80]):
        key = column_for(_WHICH.sub(" ", heading[:80]))
        if key in _OF_THE_WEAPON:
            return key
    words = re.sub(r"\(.*\)|(?<=[a-z])(?=[A-Z])|_", " ", without_markup(heading[:80]))
    words = " ".join(words.split()).strip(" :.*#")
    return next((key for key, label in _LABELS.items() if re.fullmatch(label, words, re.I)), None)


def read_row(cells: list[tuple[str, str]], unnamed: str) -> tuple[Imported, int]:
    """The figure, and how many there are of it. Each cell comes after its heading."""
    if sum(len(cell) for _, cell in cells) > LONGEST_TEXT:
        raise BadFile(f"it is too long; the limit is {LONGEST_TEXT:,} characters")
    layout, warnings = Layout(), list[str]()
    single: dict[str, str] = {}
    weapons: dict[int, dict[str, str]] = defaultdict(dict)
    met = Counter[str | None]()
    for heading, written in cells:
        key, cell = column_for(heading), plain(without_markup(written)).strip()
        which = _WHICH.search(re.sub(r"\(.*\)", "", heading[:80]))
        met[key] += not which
        if cell.casefold() in _BLANKS:
            continue
        if key in ("name", "side"):
            cell = one_line(without_markup(written))
        into = single
        if key in _OF_THE_WEAPON:
            into = weapons[int(which[1]) if which else met[key]]
        if key is None or key in into:
            layout.notes.append(f"{one_line(heading)}: {written}".removeprefix(": "))
            warnings.append(f"The column “{one_line(heading)}” was only copied to the notes.")
        elif key == "notes":
            layout.notes.append(without_markup(written))
        elif not _listed(layout, key, cell):
            into[key] = cell
    layout.name, layout.guard = single.get("name", ""), single.get("guard", "")
    # Each goes in front of those already filed.
    arms = [_arm(layout, weapons[which], warnings) for which in sorted(weapons, reverse=True)]
    if re.fullmatch(r"(?i)l|left(?:y|[- ]hand(?:ed)?)?", hand := single.get("hand", "right")):
        layout.traits.append("Left-Handed")
    elif re.fullmatch(r"(?i)both|either|ambi\w*", hand):
        layout.traits.append("Ambidexterity")
    elif not re.fullmatch(r"(?i)r|right(?:[- ]hand(?:ed)?)?", hand):
        warnings.append(f"Hand “{one_line(hand)}” is not Left, Right or Both; Right is used.")
    headings = {column_for(heading): heading for heading, _ in reversed(cells)}
    for key in SCORE_LABELS:
        if key in single:
            layout.scores[key] = _score(key, headings[key], single[key])
    count = int(_score("count", headings.get("count", ""), single.get("count", "1")).value)
    left = {
        key[:2]: int(_score(key, headings[key], single[key]).value)
        for key in ("hp_left", "fp_left")
        if key in single
    }
    imported = read_layout(layout, unnamed, left)
    if arms[1:]:
        order = sorted(imported.sheet.weapons, key=lambda w: (rank(w), w.name != arms[-1]))
        imported = replace(imported, sheet=imported.sheet.but(weapons=tuple(order)))
    told = tuple(dict.fromkeys((*imported.warnings, *warnings)))
    return replace(imported, warnings=told, side=single.get("side")), count


def _without_format(cell: str) -> str:
    """`1,200.00` as 1200, and an accountant's `(1)` as -1."""
    cell = re.sub(r"^\((\d+(?:[.,]0+)?)\)$", r"-\1", cell)
    if re.fullmatch(r"\d{1,3}(?:[, ']\d{3})+(?:[.,]00?)?", cell):
        cell = re.sub(r"[, '](?=\d{3})", "", cell)
    return re.sub(r"^([+-]?\d+)[.,]00?$", r"\1", cell)


def _score(key: str, heading: str, cell: str) -> Score:
    if re.fullmatch(r"(?i)-?\d(?:[.,]\d{1,20})?e[+-]\d\d", cell):
        cell = f"{float(cell.replace(',', '.')):g}"
    bare = cell if key == "basic_speed" else _without_format(cell)
    found = re.fullmatch(rf"(?i)({_FORMS.get(key, _WHOLE)})(?: ?\(([^()]*)\))?", bare)
    if not found:
        dated = re.search(r"\w[-/.]\w", cell) and key == "dr"
        hint = "; if it was made a date, format the column as text" if dated else ""
        raise BadFile(f"{one_line(heading)} is “{one_line(cell)}”, which is not a score{hint}")
    value = found[1].replace(" ", "")
    return Score(value.replace(",", ".") if key == "basic_speed" else value, found[2] or "")


def _listed(layout: Layout, key: str, cell: str) -> bool:
    """Files the cell if it belongs in one of the lists, which several columns may add to."""
    number = _without_format(cell)
    if key in LIST_LABELS:
        getattr(layout, key).extend(list_items(f"\n{cell}"))
    elif key == "attacks":
        lines = take_apart(f"-\nST 10.\n{cell}")
        layout.attacks += lines.attacks
        layout.unread += lines.unread if lines.attacks else [cell]
    elif key == "skill" and not number.isdecimal():
        layout.skills += list_items(f"\n{cell}")
    elif key == "armor" and number[0].isdecimal():
        layout.scores.setdefault("dr", _score("dr", "Armor", cell))
    elif key.casefold() == "shield" and not number.isdecimal():
        sized = find_equipment(f"{cell} Shield") and not find_equipment(cell)
        layout.equipment.append(f"{cell} Shield" if sized else cell)
    elif key == "armor":
        layout.equipment += list_items(f"\n{cell}")
    elif key == "shield" or key[0].isupper():
        layout.skills.append(f"{key[0].upper()}{key[1:]}-{number}")
    else:
        return False
    return True


def _arm(layout: Layout, columns: dict[str, str], warnings: list[str]) -> str:
    """From the columns that together describe one weapon. Gives its name."""
    names = list_items(f"\n{columns.pop('weapon', '')}")
    if re.fullmatch(rf"(?i){DICE_PATTERN} ?/ ?{DICE_PATTERN}", columns.get("damage", "")):
        layout.scores["damage"] = Score(columns.pop("damage").replace(" ", ""))
    known = find_equipment(names[0]) if names else None
    name = one_line(names[0]) if names else "Weapon"
    if "skill" in columns and ("damage" in columns or (known and known.item.attacks)):
        skill = int(_score("skill", "Skill", columns.pop("skill")).value)
        if skill > 99:
            raise BadFile(f"Skill is {skill}, and must be under 100")
        if known and known.item.attacks:
            layout.skills.insert(0, f"{known.item.attacks[0].skill}-{skill}")
        if "damage" in columns:
            damage = f"{columns.pop('damage')} {columns.pop('type', '')}".strip()
            if re.fullmatch(DICE_PATTERN, damage, re.IGNORECASE):
                warnings.append("The damage has no type; crushing is used.")
                damage += " cr"
            line = " ".join((f"{damage}.", *_printed(columns, warnings)))
            layout.attacks.insert(0, AttackLine(name, skill, line))
            names = names if known else names[1:]
    layout.equipment[:0] = names
    warnings += [
        f"{_PRINTED.get(key, key.title())} “{one_line(cell)}” was left out:"
        " an attack needs a Skill and Damage."
        for key, cell in columns.items()
    ]
    return known.item.name if known else name


def _printed(columns: dict[str, str], warnings: list[str]) -> Iterator[str]:
    """Takes out the columns of a weapon table, each as a stat block would print it."""
    for key, label in _PRINTED.items():
        if cell := columns.pop(key, ""):
            words = f"{label} {cell if key == 'reach' else _without_format(cell)}"
            if columns_in(words) or PRINTED_REACH.match(words):
                yield f"{words}."
            else:
                warnings.append(f"{label} “{one_line(cell)}” was not understood.")
