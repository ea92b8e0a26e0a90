"""A sheet from a stat block. What is printed wins, and the rest is derived."""

import re
from collections.abc import Mapping

from passado.armory import build_sheet, find_equipment
from passado.armory.bodies import implied_plan
from passado.editions.fourth import derived
from passado.editions.third.armory import find_suit
from passado.errors import BadFile
from passado.importers.imported import (
    Imported,
    check_attack_count,
    check_bounds,
    finished,
    one_line,
)
from passado.importers.statblock.attacks import with_attacks
from passado.importers.statblock.defenses import with_printed_defenses
from passado.importers.statblock.habits import read_guard
from passado.importers.statblock.layout import ATTRIBUTES, Layout, Score, take_apart
from passado.importers.statblock.lists import read_skills, read_traits
from passado.importers.statblock.protection import with_printed_dr
from passado.importers.terms import body_of
from passado.model.sheet import Sheet

LONGEST_TEXT = 20_000

_POUNDS = re.compile(r"(?i)(\d{1,5}(?:\.\d+)?) ?lbs?\b")
_AMMUNITION = re.compile(
    r"(?i)(?:(?:hip |shoulder )?quiver (?:of |with |and )?)?(?:\d{1,4} ?x? )?"
    r"(?:arrows?|(?:crossbow )?bolts?|quarrels?|(?:sling |lead )?bullets?|sling stones?|rounds?"
    r"|cartridges?)(?: ?[x(,].{0,30})?"
)
_HEXES = re.compile(r"(?i)\b(\d{1,3})[ -]hex|\bhexes:? (\d{1,3})")
_WHOLE_SCORES = (*ATTRIBUTES, "hp", "fp", "will", "per", "basic_move", "move", "size")


def read_statblock(text: str, unnamed: str = "Unnamed") -> Imported:
    """Reads any of the books' layouts. A `BadFile` gives the cause, and names no file."""
    if len(text) > LONGEST_TEXT:
        raise BadFile(f"it is too long for a stat block; the limit is {LONGEST_TEXT:,} characters")
    layout = take_apart(text)
    if len(layout.scores.keys() & ATTRIBUTES) < 2:
        raise BadFile("it is not a character; a stat block has scores such as “ST 12; DX 11”")
    return read_layout(layout, unnamed)


def read_layout(layout: Layout, unnamed: str, left: Mapping[str, int] | None = None) -> Imported:
    """`left` has what is left of "hp" and "fp", if that is given."""
    warnings = [f"“{one_line(piece)}” was not understood." for piece in layout.unread]
    sheet = _from_the_armory(layout, layout.name or unnamed, warnings)
    sheet = with_attacks(sheet, layout.attacks, warnings)
    sheet = with_printed_defenses(sheet, layout.scores, warnings)
    remarks = [f"{line.name}: {line.text}" for line in layout.attacks]
    remarks += filter(_AMMUNITION.fullmatch, layout.equipment)
    sheet = sheet.but(
        armor=with_printed_dr(sheet, layout, warnings),
        body=body_of(sheet.traits),
        plan=implied_plan(sheet.traits),
        male=not derived.named(sheet.traits, "Female"),
        left_handed=bool(derived.named(sheet.traits, "Left-Handed")),
        habits=read_guard(layout.guard, warnings),
        notes="\n".join((*layout.notes, *remarks, *layout.unread)),
    )
    hexes = _HEXES.search(f"{layout.scores.get('size', '')} {' '.join(layout.traits)}")
    return finished(sheet, warnings, hexes=int(hexes[1] or hexes[2]) if hexes else None, left=left)


def _from_the_armory(layout: Layout, name: str, warnings: list[str]) -> Sheet:
    printed = {
        key: int(value)
        for key in _WHOLE_SCORES
        if (value := _number(layout.scores.get(key))) is not None
    }
    warnings += [
        f"{key.upper()} is not given; 10 is used." for key in ATTRIBUTES if key not in printed
    ]
    check_bounds(printed)
    scores = dict.fromkeys(ATTRIBUTES, 10) | printed
    scores = {"will": scores["iq"], "per": scores["iq"]} | scores
    equipment, suits, extra_load = _sort_equipment(layout.equipment, warnings)
    sheet = build_sheet(
        name,
        st=scores["st"],
        dx=scores["dx"],
        iq=scores["iq"],
        ht=scores["ht"],
        hp=scores.get("hp"),
        fp=scores.get("fp"),
        will=scores["will"],
        per=scores["per"],
        basic_speed=_number(layout.scores.get("basic_speed")),
        basic_move=scores.get("basic_move"),
        size=scores.get("size", 0),
        traits=read_traits(layout.traits),
        skills=read_skills(layout.skills, scores, warnings),
        equipment=equipment,
        extra_load=extra_load,
    ).but(other_gear=tuple(suits))
    _check_strength(sheet, layout.scores, warnings)
    if "move" not in scores:
        return sheet
    # A plain "Move" is the one to use, whatever is carried.
    move, burdened = scores["move"], sheet.encumbrance > 0
    basic_move = scores.get("basic_move", max(move, sheet.basic_move) if burdened else move)
    return sheet.but(move=move, basic_move=basic_move)


def _number(score: Score | None) -> float | None:
    text = re.sub(r",(?=\d{3})", "", score.value).replace(",", ".") if score else ""
    terms = re.match(r"([+-]?\d+(?:\.\d+)?)((?:\+\d+)*)", text)
    return float(terms[1]) + sum(map(int, terms[2].split("+")[1:])) if terms else None


def _sort_equipment(items: list[str], warnings: list[str]) -> tuple[list[str], list[str], float]:
    """The names that each edition's armory knows, and the pounds that the rest is said to weigh."""
    known, suits, load, attacks = [], [], 0.0, 0
    for item in (each for phrase in items for each in _joined_by_and(phrase)):
        if found := find_equipment(item):
            known.append(item)
            attacks += found.count * len(found.item.attacks)
        elif suit := find_suit(item.partition("(")[0]):
            suits.append(suit.name)
            warnings.append(f"“{one_line(item)}” is a third-edition suit, and is worn only there.")
        elif _AMMUNITION.fullmatch(item):
            load += sum(map(float, _POUNDS.findall(item)[:1]))
        elif weight := _POUNDS.search(item):
            load += float(weight[1])
            warnings.append(f"“{one_line(item)}” is not in the armory; only its weight counts.")
        else:
            warnings.append(f"“{one_line(item)}” is not in the armory, and was left out.")
    check_attack_count(attacks)
    return known, suits, load


def _joined_by_and(phrase: str) -> list[str]:
    halves = re.split(r"(?i) (?:and|&) ", phrase)
    return halves if not find_equipment(phrase) and any(map(find_equipment, halves)) else [phrase]


def _check_strength(sheet: Sheet, scores: Mapping[str, Score], warnings: list[str]) -> None:
    basic = f"{sheet.thrust}/{derived.swing(sheet.st)}"
    if "damage" in scores and scores["damage"].value.lower() != basic:
        warnings.append(f"Damage {scores['damage']} is printed; ST {sheet.st}'s {basic} is used.")
    if _number(scores.get("lift")) not in (None, sheet.basic_lift):
        warnings.append(
            f"Basic Lift {scores['lift']} is printed; ST {sheet.st}'s {sheet.basic_lift:g} is used."
        )
