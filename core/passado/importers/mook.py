"""A mook in one line: `Bandit: skill 12, 1d+2 cut, Dodge 8, Parry 9, DR 2, HP 11`."""

import re
from dataclasses import replace

from passado.armory import build_sheet
from passado.armory.drafting import Draft
from passado.armory.notation import (
    DICE_PATTERN,
    PRINTED_COLUMNS,
    PRINTED_REACH,
    TYPE_PATTERN,
    parse_damage,
    parse_reach,
    ranged,
)
from passado.editions.fourth import derived
from passado.errors import BadFile
from passado.importers.imported import Imported, check_bounds, one_line
from passado.importers.names import split_count
from passado.importers.statblock.cleaning import plain, without_markup
from passado.importers.statblock.pieces import ImportNotes
from passado.model.sheet import Armor, Mode, Part, Sheet, Weapon
from passado.records import record
from passado.wording import listed

_LONGEST = 300
_WEAPON = "Weapon"
_SCORE = re.compile(r"(?i)\b(skill|dodge|parry|block|dr|hp|move)[ :=-]*(\d{1,5}(?:,\d{3})?)\b")
_CURRENT_AND_FULL = re.compile(r"(?i)\bhp[ :=]*(-?\d{1,5}) ?(?:/|of) ?(\d{1,5})\b")
_LEADING_NAME = re.compile(r"^[^;,\0]+")
_DAMAGE = re.compile(
    rf"(?i)(?:\b(?:damage|dmg)[ :]*)?\b({DICE_PATTERN}) ?(\([\d.]+\))? ?({TYPE_PATTERN})?(?![a-z])"
)
_ATTRIBUTE = re.compile(r"(?i)\b(?:ST|DX|IQ|HT)\W{0,3}\d")


@record
class Mook:
    sheet: Sheet
    scores: dict[str, int]
    """The scores that were typed, which hold in either edition."""
    warnings: tuple[str, ...]
    injury: int = 0
    count: int = 1

    def draft(self) -> Draft:
        given = {(edition, key): n for key, n in self.scores.items() for edition in (3, 4)}
        return replace(Draft.of(self.sheet), overrides=given, injury=self.injury)

    def imported(self) -> Imported:
        return Imported(self.draft().sheet(), self.warnings, injury=self.injury, count=self.count)


def is_mook(text: str) -> bool:
    line = text.strip()
    return len(line) <= _LONGEST and "\n" not in line and not _ATTRIBUTE.search(line)


def mook_lines(text: str) -> list[str]:
    """Returns the lines of a text that holds only mooks, or else an empty list."""
    lines = list(filter(str.strip, text.splitlines()))
    return lines if all(is_mook(line) and "skill" in line.casefold() for line in lines) else []


def is_a_whole_mook(line: str) -> bool:
    """Returns whether a line among stat blocks is a mook, rather than an attack of one of them."""
    scores = {score[1].lower() for score in _SCORE.finditer(line[:_LONGEST])}
    has_a_body = bool(scores & {"hp", "dodge"})
    return (
        is_mook(line)
        and ":" in line
        and "skill" in scores
        and has_a_body
        and bool(_DAMAGE.search(line))
    )


def read_mook(text: str) -> Mook:
    report = ImportNotes()
    name, _, said = without_markup(text).partition(":")
    if not said or _SCORE.search(f"{name}:{said[:3]}") or _DAMAGE.search(name):
        name, said = "", without_markup(text)
    line = report.piece(one_line(plain(said), _LONGEST))
    columns = {key: found[1] for key, each in PRINTED_COLUMNS.items() if (found := line.take(each))}
    reach = None if columns else line.take(PRINTED_REACH)
    pool = line.take(_CURRENT_AND_FULL)
    left, full = sorted(map(int, pool.groups())) if pool else (0, 0)
    scores = {"hp": full} if pool else {}
    for score in _SCORE.finditer(line.rest):
        value = int(score[2].replace(",", ""))
        if scores.setdefault(score[1].lower(), value) == value:
            line.use(*score.span())
    blow = line.take(_DAMAGE)
    if "skill" not in scores or blow is None:
        raise BadFile("a mook needs a skill and damage, as in “Bandit: skill 12, 1d+2 cut”")
    check_bounds(scores)
    if not name and (first := line.take(_LEADING_NAME)):
        name = first[0].strip(" :.-")
    damage = parse_damage(f"{blow[1]}{blow[2] or ''} {blow[3] or 'cr'}")[0]
    if damage is None:
        raise BadFile(f"“{blow[1]}” cannot be rolled")
    if not blow[3]:
        report.warnings.append("The damage has no type; crushing is used.")
    if left < full:
        report.warnings.append(f"It has {left} of {full} HP, and starts that much down.")
    given = (f"{key.upper() if len(key) == 2 else key} {score}" for key, score in scores.items())
    line.outcome = f"it has {listed([str(damage), *given])}"
    skill, dr = scores.pop("skill"), scores.pop("dr", 0)
    mode = Mode(
        skill_name=_WEAPON,
        skill=skill,
        damage=damage,
        swung=damage.type in ("cut", "cr"),
        muscle_powered=False,
        reach=_reach(reach[1] if reach else ""),
        parry=derived.parry(skill, "", {}),
    )
    name, count = split_count(one_line(name), report.warnings)
    sheet = build_sheet(name or "Mook", skills={_WEAPON: skill})
    if columns:
        gun = "recoil" in columns or columns.get("rate", "1") != "1"
        mode = mode.but(reach=(), parry=None, swung=False, muscle_powered=not gun)
        mode = ranged(mode, sheet.st, **columns)
    arms = [Weapon(id="weapon", name=_WEAPON, modes=(mode,), weight=3)]
    if "block" in scores:
        arms.append(Weapon(id="shield", name="Shield", block=scores["block"]))
    # Natural, so that third edition adds no passive defense to the scores that were given.
    covers = tuple(part for part in Part if part is not Part.EYE)
    armor = (Armor(name="Armor", covers=covers, dr=dr, natural=True),) if dr else ()
    sheet = sheet.but(weapons=(*arms, *sheet.weapons), armor=armor)
    return Mook(sheet, scores, tuple(report.import_notes()), injury=full - left, count=count)


def _reach(printed: str) -> tuple[int, ...]:
    """Returns the reaches in yards. A single number means every reach from 1 up to it."""
    yards = parse_reach(printed) or (1,)
    return yards if yards[1:] or not yards[0] else tuple(range(1, yards[0] + 1))
