"""The entries under Skills and Spells."""

import re
from collections.abc import Mapping, Sequence

from passado.armory.items import Item, exact_equipment
from passado.editions.fourth import derived
from passado.importers.entries import spell_entry
from passado.importers.imported import one_line
from passado.importers.statblock.cleaning import outside_brackets
from passado.importers.statblock.pieces import Piece
from passado.importers.terms import as_a_title
from passado.model.entry import Entry

_BASE = "ST|DX|IQ|HT|Will|Per"
_IGNORED_DETAILS = re.compile(
    rf"(?i)/TL ?\d*\^?| ?\((?:(?:{_BASE}|P|M)/)?(?:E|A|H|VH)\)| ?\((?:{_BASE})[+-]\d\)(?=.*\d)"
)
"""Tech level, difficulty, and a relative level beside the level itself."""
_SKILL = re.compile(
    rf"(?i)^(?P<name>(?:2H|2-Handed|[^\W\d])(?:[^\d()]|\([^\d()]*\))*?)"
    rf"(?::? \(?(?P<base>{_BASE})(?P<relative>[+-]\d(?=\D|$)|(?=[ )]|$))\)?)?"
    r"(?: ?(?:[-:=@ ]|at) ?(?P<level>\d{1,2})| ?\((?P<bracketed>\d{1,2})\)|(?P<run_on>\d\d))?"
    r"[*†‡]*(?= ?[(/,]\W*\w| \w+ ?\d|$)(?(base)|(?<=[\d)*†‡]))"
)
_SWORD_SKILLS = ("Broadsword", "Shortsword", "Two-Handed Sword", "Rapier", "Saber", "Smallsword")
_OTHER_NAMES = {
    "axemace": "Axe/Mace",
    "axeormace": "Axe/Mace",
    "axeandmace": "Axe/Mace",
    "maceaxe": "Axe/Mace",
    "twohandedaxe": "Two-Handed Axe/Mace",
    "twohandedmace": "Two-Handed Axe/Mace",
    "archery": "Bow",
    "brawl": "Brawling",
    "sumo": "Sumo Wrestling",
    "blackpowderweapons": "Guns",
}
for _kind in ("Pistol", "Rifle", "Musket", "Shotgun"):
    _OTHER_NAMES |= dict.fromkeys((_kind.lower(), f"gun{_kind.lower()}"), f"Guns ({_kind})")
for _word, _kind in {
    "axe": "Axe/Mace",
    "knife": "Knife",
    "dagger": "Knife",
    "spear": "Spear",
}.items():
    _forms = (f"{_word}throwing", f"throwing{_word}", f"thrown{_word}", f"thrownweapon{_word}")
    _OTHER_NAMES |= dict.fromkeys(_forms, f"Thrown Weapon ({_kind})")


def _key(name: str) -> str:
    key = re.sub(r"[\W_]", "", name.casefold())
    return re.sub(r"^2h(?:anded)?", "twohanded", key)


_SKILLS = {_key(name): name for name in (*derived.WEAPON_SKILLS, *derived.UNARMED_SKILLS)}


def combat_skill(name: str, carried: Sequence[Item] = ()) -> str | None:
    """Returns the rules' name for a combat skill, given any spelling or its weapon, or None."""
    key = _key(name).removeprefix("meleeweapon").removesuffix("skill")
    if not key:
        return None
    if listed := _SKILLS.get(key) or _SKILLS.get(key.removesuffix("s")):
        return listed
    # "Sword" is the skill of whichever sword is carried.
    for item in carried:
        skill = item.attacks[0].skill if item.attacks else ""
        kind = "sword" if skill in _SWORD_SKILLS else ""
        if skill and (key == kind or _key(item.name).endswith(key)) and key not in _OTHER_NAMES:
            return skill
    weapon = exact_equipment(name)
    of_weapon = weapon.item.attacks[0].skill if weapon and weapon.item.attacks else None
    return _OTHER_NAMES.get(key) or of_weapon


def is_combat_skill(name: str) -> bool:
    return combat_skill(name) is not None


def read_skills(
    pieces: list[Piece],
    attributes: Mapping[str, int],
    warnings: list[str],
    carried: Sequence[Item] = (),
) -> dict[str, int]:
    skills: dict[str, int] = {}
    for typed, level in (each for piece in pieces for each in _levels(piece, attributes, carried)):
        name = combat_skill(typed, carried) or typed
        if skills.get(name, level) != level:
            best = max(level, skills[name])
            warnings.append(f"{name} is given at {skills[name]} and at {level}; {best} is used.")
        skills[name] = max(level, skills.get(name, level))
    for item in carried:
        # The armory's Flail takes Two-Handed Flail, which whoever writes "Flail-14" means.
        if item.attacks and item.name in skills:
            skills.setdefault(item.attacks[0].skill, skills[item.name])
    return skills


SPELL_LABELS = {
    "cost": "cost",
    "upkeep": "upkeep",
    "time": "time",
    "duration": "lasts",
    "resist": "resisted by",
}
"""The words before each column of a spell, in the brackets after its level."""
_SPELL_COLUMN = re.compile(rf"(?i)\b({'|'.join(SPELL_LABELS.values())}):? ([^,;()\0]+)")
_SPELL_CLASS = re.compile(
    r"(?i)\b(?:(?:regular|area|missile|melee|blocking|info(?:rmation)?|special)[/-]?)+(?=[,;)])"
)


def read_spells(pieces: list[Piece], attributes: Mapping[str, int]) -> list[Entry]:
    """Returns spells such as "Sleep-15" or "Zap-14 (Area, cost 2, time 2 sec, resisted by HT)".

    One named like a combat skill, as Shield is, gets a suffix.
    """
    fields, spells = {label: field for field, label in SPELL_LABELS.items()}, {}
    for piece in pieces:
        for name, level in _levels(piece, attributes, ()):
            columns = {fields[m[1].lower()]: m[2] for m in piece.take_all(_SPELL_COLUMN)}
            if kind := piece.take(_SPELL_CLASS):
                columns["spell_class"] = kind[0]
            listed = f"{name} (spell)" if is_combat_skill(name) else name
            spells[listed] = spell_entry(listed, level, **columns)
    return list(spells.values())


def _levels(
    piece: Piece, attributes: Mapping[str, int], carried: Sequence[Item]
) -> list[tuple[str, int]]:
    text = _IGNORED_DETAILS.sub("", one_line(piece.text, 200))
    match = _SKILL.match(text)
    level = match and (match["level"] or match["bracketed"] or match["run_on"])
    base = attributes.get((match["base"] or "").lower()) if match else None
    if match is None or not (level or base is not None):
        piece.outcome = "a skill needs a level, as in Rapier-14"
        return []
    score = int(level) if level else (base or 0) + int(match["relative"] or 0)
    name = as_a_title(match["name"].strip(" :,-"))
    piece.use(0, max(0, min(len(piece.text), 200) - len(text[match.end() :])))
    piece.label, piece.outcome = name, f"the skill is {score}"
    return [(each, score) for each in _names(name, carried)]


def _names(name: str, carried: Sequence[Item]) -> list[str]:
    """Returns the skills that share one level, as in "Axe, Broadsword, or Spear-14"."""
    if combat_skill(name, carried) or outside_brackets(name) != name:
        return [name]
    parts = [as_a_title(part) for part in re.split(r"(?i),? (?:or|and|&) |, | ?/ ?", name)]
    return parts if all(parts) and any(map(is_combat_skill, parts)) else [name]
