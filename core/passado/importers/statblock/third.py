"""Stat blocks of third edition, with their PD, `HT 14/18` and low defenses."""

import re
from math import floor

from passado.editions.third import derived
from passado.editions.third.conversion import convert
from passado.importers.statblock.defenses import with_printed_defenses
from passado.importers.statblock.layout import Layout
from passado.importers.statblock.scores import NOT_GIVEN, Scores
from passado.model.sheet import Armor, Part, Sheet
from passado.traits.damage_resistance import ALL_BUT_THE_EYES

_ONLY_IN_FOURTH = ("hp", "per", "size", "lift", "basic_move")
_NAMED = re.compile(r"(?i)\b(?:3e|3ed|3rd ed(?:ition)?|third[ -]edition)\b")
_PD = re.compile(r"^\d")
_IN_EQUIPMENT = re.compile(r"(?i)\b(?:PD|SS):? ?\d+")


def third_edition_marker(layout: Layout) -> str | None:
    """Returns the words that mark a block as third edition's, or None."""
    scores = layout.scores
    if "pd" in scores and not NOT_GIVEN.match(scores["pd"].text):
        return f"PD {scores['pd'].text}"
    if "ht" in scores and "hp" not in scores and re.match(r"[\d-]+ ?/ ?\d", scores["ht"].text):
        return f"HT {scores['ht'].text}"
    for piece in (*layout.lists["equipment"], *(line.text for line in layout.attacks)):
        if found := _IN_EQUIPMENT.search(piece.text):
            return found[0]
    for text in (layout.name, *(piece.text for piece in layout.unrecognized)):
        if found := _NAMED.search(text):
            return found[0]
    return _low_dodge(layout)


def _low_dodge(layout: Layout) -> str | None:
    """Returns the printed Dodge if it equals Move, as in third edition, or else None.

    Fourth edition's Dodge is at least 2 more, under any load.
    """
    numbers = {
        key: float(found[0])
        for key, piece in layout.scores.items()
        if (found := re.match(r"\d+(?:\.\d+)?", piece.text))
    }
    if "dodge" not in numbers or numbers.keys() & _ONLY_IN_FOURTH:
        return None
    speed = floor(numbers.get("basic_speed", (numbers.get("dx", 10) + numbers.get("ht", 10)) / 4))
    if "move" not in numbers and layout.lists["equipment"] and numbers["dodge"] < speed:
        return None
    reflexes = any("combat reflexes" in each.text.casefold() for each in layout.lists["traits"])
    bonus = 1 if reflexes else 0
    like_move = numbers["dodge"] - bonus == min(speed, numbers.get("move", speed))
    return f"Dodge {layout.scores['dodge'].text}" if like_move else None


def in_third_edition(sheet: Sheet, scores: Scores, layout: Layout, sign: str) -> Sheet:
    """Returns the third-edition sheet of a block, with the fourth-edition one as its source."""
    warnings = layout.report.warnings
    third = convert(sheet)[0]
    if "encumbrance" in layout.scores and "load" not in layout.scores:
        # The level is what was printed, and the editions differ in the pounds that make it.
        third = third.but(encumbrance=sheet.encumbrance)
        third = third.but(move=derived.move(third), dodge=derived.dodge(third))
    third = _with_pd(third, layout).but(
        hp=scores.whole.get("hp", max(1, sheet.ht + _extra(sheet, "hit points"))),
        fp=scores.whole.get("fp", sheet.st + _extra(sheet, "fatigue")),
        move=scores.whole.get("move", third.move),
    )
    # Without the armor's weight, only the printed Move tells of the load that slows a Dodge.
    if third.move < floor(third.basic_speed) and not third.encumbrance:
        third = third.but(dodge=max(1, third.dodge - floor(third.basic_speed) + third.move))
    third = with_printed_defenses(third, layout.scores, warnings)
    warnings.append(
        f"“{sign}” marks a third-edition block, with HP {third.hp}. A fourth-edition fight gives"
        f" it HP {sheet.hp}, Dodge {sheet.dodge} and no PD, and works out Parry and Block."
    )
    fourth = third.source or sheet
    return third.but(source=fourth.but(source=third.but(source=None)))


def _extra(sheet: Sheet, pool: str) -> int:
    return sum(n for name, n in sheet.traits.items() if name.casefold() == f"extra {pool}")


def _with_pd(sheet: Sheet, layout: Layout) -> Sheet:
    """Returns the sheet with the printed PD on its torso armor, or else on its hide."""
    piece = layout.scores.get("pd")
    if piece is None or piece.take(NOT_GIVEN) or not (digit := piece.take(_PD)):
        return sheet
    pd, shield = int(digit[0]), max((each.shield_bonus for each in sheet.weapons), default=0)
    worn = max((each.pd for each in sheet.armor if Part.TORSO in each.covers), default=0)
    if shield and pd == worn + shield:
        layout.report.warnings.append(f"PD {pd} seems to include the shield; {worn} is used.")
        pd = worn
    piece.outcome = f"PD is {pd}"

    def with_pd(armor: tuple[Armor, ...]) -> tuple[Armor, ...]:
        if not any(Part.TORSO in each.covers for each in armor):
            hide = Armor(name="Armor", covers=ALL_BUT_THE_EYES, dr=0, pd=pd, natural=True)
            return (*armor, hide) if pd else armor
        return tuple(
            each.but(pd=pd, natural=each.natural or (not pd and each.weight is None))
            if Part.TORSO in each.covers
            else each
            for each in armor
        )

    # The editor converts the sheet afresh from its source, so that needs the PD too.
    source = sheet.source and sheet.source.but(armor=with_pd(sheet.source.armor))
    return sheet.but(armor=with_pd(sheet.armor), source=source)
