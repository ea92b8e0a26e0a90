"""A mook in one line: `Bandit: skill 12, 1d+2 cut, Dodge 8, Parry 9, DR 2, HP 11`."""

import re
from dataclasses import dataclass

from passado.armory import build_sheet
from passado.armory.notation import DICE_PATTERN, TYPE_PATTERN, parse_damage
from passado.editions.fourth import derived
from passado.errors import BadFile
from passado.importers.imported import check_bounds, one_line
from passado.model.sheet import Armor, Missile, Mode, Part, Sheet, Weapon

_LONGEST = 300
_WEAPON = "Weapon"
_SCORE = re.compile(r"(?i)\b(skill|dodge|parry|block|dr|hp|move|reach|range)[ :=-]*(\d{1,5})\b")
_DAMAGE = re.compile(
    rf"(?i)(?:\b(?:damage|dmg)[ :]*)?\b({DICE_PATTERN}) ?(\([\d.]+\))? ?({TYPE_PATTERN})?(?![a-z])"
)
_ATTRIBUTE = re.compile(r"(?i)\b(?:ST|DX|IQ|HT)\W{0,3}\d")


@dataclass(frozen=True, slots=True)
class Mook:
    sheet: Sheet
    scores: dict[str, int]
    """Those that were given, which hold in either edition."""
    warnings: tuple[str, ...]


def is_mook(text: str) -> bool:
    line = text.strip()
    return len(line) <= _LONGEST and "\n" not in line and not _ATTRIBUTE.search(line)


def read_mook(text: str) -> Mook:
    line = one_line(text, _LONGEST).replace("−", "-").replace("–", "-")
    scores = {word.lower(): int(number) for word, number in _SCORE.findall(line)}
    marked = _SCORE.sub(";", line)
    blow = _DAMAGE.search(marked)
    if "skill" not in scores or blow is None:
        raise BadFile("a mook needs a skill and damage, as in “Bandit: skill 12, 1d+2 cut”")
    check_bounds(scores)
    name, *unread = (each.strip(" :.") for each in re.split("[;,]", _DAMAGE.sub(";", marked, 1)))
    warnings = [f"“{piece}” was not understood." for piece in unread if piece]
    damage = parse_damage(f"{blow[1]}{blow[2] or ''} {blow[3] or 'cr'}")[0]
    if damage is None:
        raise BadFile(f"“{blow[1]}” cannot be rolled")
    if not blow[3]:
        warnings.append("The damage has no type; crushing is used.")
    skill, dr = scores.pop("skill"), scores.pop("dr", 0)
    mode = Mode(
        skill_name=_WEAPON,
        skill=skill,
        damage=damage,
        swung=damage.type in ("cut", "cr"),
        muscle_powered=False,
        reach=tuple(range(1, min(scores.pop("reach", 1), 10) + 1)) or (0,),
        parry=derived.parry(skill, "", {}),
    )
    if yards := scores.pop("range", 0):
        missile = Missile(max_range=yards)
        mode = mode.but(reach=(), parry=None, swung=False, muscle_powered=True, missile=missile)
    arms = [Weapon(id="weapon", name=_WEAPON, modes=(mode,), weight=3)]
    if "block" in scores:
        arms.append(Weapon(id="shield", name="Shield", block=scores["block"]))
    # Natural, so that third edition adds no passive defense to the scores that were given.
    covers = tuple(part for part in Part if part is not Part.EYE)
    armor = (Armor(name="Armor", covers=covers, dr=dr, natural=True),) if dr else ()
    sheet = build_sheet(one_line(name) or "Mook", skills={_WEAPON: skill})
    return Mook(sheet.but(weapons=(*arms, *sheet.weapons), armor=armor), scores, tuple(warnings))
