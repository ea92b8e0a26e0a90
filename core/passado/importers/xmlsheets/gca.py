"""A sheet from a `.gca5` file. Its plain tags hold formulas, and those named `char…` results."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from passado.editions.fourth import derived
from passado.importers.attacks import with_effects_read
from passado.importers.entries import (
    EntryModifier,
    class_and_resistance,
    cost_and_upkeep,
    half_level,
    item_entry,
    levels_of,
    spell_entry,
    trait_entry,
)
from passado.importers.imported import Imported, check_attack_count, finished, one_line
from passado.importers.scores import encumbrance, portrait, with_scores
from passado.importers.terms import body_of
from passado.importers.xmlsheets.armor import read_armor, read_plan, with_special_dr
from passado.importers.xmlsheets.tree import amount, checked_scores, read_each, text
from passado.importers.xmlsheets.weapons import (
    Source,
    XmlAttack,
    bare_block,
    included_bonus,
    rated_in,
    read_weapons,
)
from passado.model.entry import Entry
from passado.model.sheet import Armor, Sheet
from passado.records import record
from passado.traits.registry import parse_trait

_SCORES = {
    "st": "st",
    "dx": "dx",
    "iq": "iq",
    "ht": "ht",
    "hp": "hit points",
    "fp": "fatigue points",
    "will": "will",
    "per": "perception",
    "basic_speed": "basic speed",
    "basic_move": "basic move",
    "size": "size modifier",
    "dodge": "dodge",
    "lift": "basic lift",
    "lifting": "lifting st",
    "striking": "striking st",
    "burden": "encumbrance penalty",
}
_TRAITS = ("advantages", "perks", "disadvantages", "quirks", "features", "templates")
_COLUMNS = {
    "accuracy": "acc",
    "rate": "rof",
    "malfunction": "malf",
    "shots": "shots",
    "bulk": "bulk",
    "recoil": "rcl",
}
_MOST_ST = 1000
_POUNDS_IN_A_KILOGRAM = 2.2
"""The factor in GCA's own formula for Basic Lift, so that encumbrance matches GCA's."""
_SHIELD = re.compile(r"(?i)\b(?:shield|buckler|cloak|cape)\b")


@record
class _Character:
    root: Element
    loadout: Element | None
    unused: frozenset[str]
    """The keys of gear outside the loadout, and of the traits of other forms."""
    metric: bool

    def pounds(self, weight: float, *items: Element) -> float:
        """Converts a weight to pounds, from the unit that the items name or else the sheet's."""
        units = {text(item, "ref/charunits").casefold() for item in items} - {""}
        kilograms = units == {"kg"} or (self.metric and units != {"lb"})
        return round(weight * _POUNDS_IN_A_KILOGRAM, 2) if kilograms else weight

    def rows(self, *kinds: str) -> list[Element]:
        rows = (row for kind in kinds for row in self.root.iterfind(f"traits/{kind}/trait"))
        return [row for row in rows if row.get("idkey") not in self.unused and _is_active(row)]


def read_gca5(xml: str, unnamed: str) -> list[Imported]:
    return read_each(xml, lambda root: _read(_character(root), unnamed))


def _read(character: _Character, unnamed: str) -> Imported:
    warnings: list[str] = []
    root = character.root
    written = {_name(row).casefold(): text(row, "score") for row in character.rows("attributes")}
    scores = checked_scores({key: written.get(name, "") for key, name in _SCORES.items()}, warnings)
    entries = tuple(_entries(character))
    traits = levels_of(entries)
    thrust = str(derived.thrust(max(0, int(scores["striking"])))) if "striking" in scores else ""
    sheet = with_scores(Sheet(name=text(root, "name") or unnamed), scores, thrust, warnings).but(
        size=int(scores.get("size", 0)),
        body=body_of(traits),
        male=not text(root, "vitals/appearance").casefold().startswith("female"),
        left_handed=bool(derived.named(traits, "Left-Handed")),
        traits=traits,
        entries=entries,
        skills={
            _name(row): int(level)
            for row in character.rows("skills", "spells")
            if (level := amount(row, "level") or 0) > 0
        },
        portrait=_portrait(root, warnings),
        armor=with_special_dr(_armor(character, warnings), traits),
        plan=read_plan(
            [
                (text(row, "location"), amount(row, "penalty"), text(row, "roll"))
                for row in root.iterfind("hitlocationtable/hitlocationline")
            ]
        ),
    )
    # Only under this setting can the shield be in Dodge and Parry. Block has it regardless.
    applied = amount(root, "settings/applydbtoactivedefenses")
    shield = max(map(_defense_bonus, character.rows("equipment")), default=0) if applied else 0
    sheet = _under_load(sheet, character, scores, shield, warnings)
    weapons = read_weapons(sheet, list(_sources(sheet, character, shield, warnings)), warnings)
    _warn_of_unused(character, warnings)
    return finished(with_effects_read(sheet.but(weapons=weapons), warnings), warnings)


def _character(root: Element) -> _Character:
    loadout = _current(root, "loadout")
    unused = _keys(root, "transforms/transform/items/item")
    unused -= _keys(_current(root, "transform"), "items/item")
    if loadout is not None:
        loose = amount(root, "settings/includeunassigneditemsincurrentloadout")
        gear = _keys(root, "loadouts/loadout/items/item" if loose else "traits/equipment/trait")
        unused |= gear - _keys(loadout, "items/item")
    attributes = root.iterfind("traits/attributes/trait")
    metric = any(_name(row).casefold() == "metric" and amount(row, "score") for row in attributes)
    return _Character(root, loadout, frozenset(unused), metric)


def _current(root: Element, kind: str) -> Element | None:
    name = text(root, f"current{kind}").casefold()
    named = root.iterfind(f"{kind}s/{kind}")
    return next((each for each in named if text(each, "name").casefold() == name), None)


def _keys(node: Element | None, path: str) -> set[str]:
    return set() if node is None else {each.get("idkey", "") for each in node.iterfind(path)}


def _is_active(row: Element) -> bool:
    tags = row.iterfind("extended/extendedtag")
    switched_off = any(text(tag, "tagname") == "inactive" and text(tag, "tagvalue") for tag in tags)
    return not switched_off and amount(row, "count") != 0


def _name(row: Element) -> str:
    name, detail = text(row, "name"), text(row, "nameext")
    return f"{name} ({detail})" if detail else name


def _modifiers(row: Element) -> str:
    return ", ".join(text(each, "name") for each in row.iterfind("modifiers/modifier"))


def _entries(character: _Character) -> Iterator[Entry]:
    quirks, templates = character.rows("quirks"), character.rows("templates")
    for row in character.rows(*_TRAITS):
        # A template's own traits are listed apart.
        yield _trait(row).but(
            marked="quirk" if row in quirks else "scores" if row in templates else ""
        )
    for row in character.rows("spells"):
        yield spell_entry(
            _name(row),
            int(amount(row, "level") or 0),
            text(row, "ref/usernotes"),
            time=text(row, "ref/time"),
            duration=text(row, "ref/duration"),
            **cost_and_upkeep(text(row, "ref/castingcost")),
            **class_and_resistance(text(row, "ref/class")),
        )
    for row in character.rows("equipment"):
        armor = bool(text(row, "armordata/dr"))
        yield item_entry(
            _name(row),
            amount(row, "count") or 1,
            text(row, "usernotes", "ref/usernotes"),
            is_armor=armor,
        )


def _trait(row: Element) -> Entry:
    """Returns a trait's entry. GCA makes a grade a level, as Very Fit is the second of Fit."""
    name, level, grade = _name(row), int(amount(row, "level") or 0), _level_name(row)
    modifiers = [
        EntryModifier(
            ", ".join(filter(None, (text(each, "name"), text(each, "nameext"), _level_name(each)))),
            rank if (rank := amount(each, "level") or 0) > 1 and not _level_name(each) else None,
        )
        for each in row.iterfind("modifiers/modifier")
    ]
    if re.match(r'"?(1/2|0?\.5),?|#list.*Step 0\.5', row.findtext(".//levelnames") or ""):
        # GCA counts such a trait in half levels.
        modifiers, level = [*modifiers, *half_level(name, level / 2)], max(1, level // 2)
    elif parse_trait(grade):
        name, level = grade, 0
    elif re.search(r"[A-Za-z]{3}|[x×]\d", grade):
        modifiers, level = [*modifiers, EntryModifier(grade)], 0
    notes = text(row, "ref/usernotes")
    if name.endswith(" 0") and parse_trait(leveled := name.removesuffix(" 0")):
        # GCA lists Magery 0 as a trait apart from the levels of Magery.
        return trait_entry(leveled, 0, modifiers, notes)
    return trait_entry(name, level or None, modifiers, notes)


def _level_name(row: Element) -> str:
    """Returns the name that a row has for its level, if it lists any."""
    listed = row.findtext("calcs/levelnames") or row.findtext("levelnames") or ""
    names = next(csv.reader([one_line(listed, 2000)], skipinitialspace=True), [])
    place = int(amount(row, "level") or 0)
    # A first name in square brackets is that of level 0.
    if not names or not names[0].startswith("["):
        place -= 1
    return names[place] if 0 <= place < len(names) and listed[0] not in "#%" else ""


def _portrait(root: Element, warnings: list[str]) -> str:
    picture = root.findtext("vitals/portraitimage", "").strip()
    if not picture and text(root, "vitals/portraitfile"):
        warnings.append("The portrait is kept in a file of its own, and was left out.")
    return portrait(picture, warnings)


def _armor(character: _Character, warnings: list[str]) -> tuple[Armor, ...]:
    path = "body/bodyitem"
    in_loadout = [] if character.loadout is None else character.loadout.findall(path)
    worn = [row for row in character.rows("equipment") if text(row, "armordata/location")]
    notes = " ".join(text(row, "armordata/drnotes") for row in worn)
    armor = read_armor(
        (
            (text(each, "name"), text(each, "dr"))
            for each in in_loadout or character.root.findall(path)
        ),
        warnings,
        natural=not worn,
        ballistic="piercing" in notes,
    )
    tough = not worn and any("Tough Skin" in _modifiers(row) for row in character.rows(*_TRAITS))
    return tuple(piece.but(flexible=piece.flexible or tough) for piece in armor)


def _under_load(
    sheet: Sheet, character: _Character, scores: dict[str, float], shield: int, warnings: list[str]
) -> Sheet:
    gear = character.rows("equipment")
    stored = None if character.loadout is None else amount(character.loadout, "weight")
    # A container's weight includes its contents.
    keys = {f"k{row.get('idkey')}" for row in gear}
    outermost = (row for row in gear if text(row, "parentkey") not in keys)
    load = sum(character.pounds(amount(row, "weight") or 0, row) for row in outermost)
    load = load if stored is None else character.pounds(stored, *gear)
    lift = derived.basic_lift(int(scores.get("lifting", sheet.st)))
    if character.metric:
        warnings.append(f"The sheet is metric; a kilogram counts as {_POUNDS_IN_A_KILOGRAM} lb.")
    else:
        lift = scores.get("lift", lift)
    level = min(4, abs(int(scores.get("burden", encumbrance(load, lift, warnings)))))
    bare = derived.dodge(sheet.basic_speed, 0, sheet.traits)
    dodge = int(scores.get("dodge", bare))
    return sheet.but(
        basic_lift=lift,
        load=load,
        encumbrance=level,
        move=derived.move(sheet.basic_move, level),
        dodge=max(1, dodge - included_bonus(dodge, bare, shield) - level),
    )


def _defense_bonus(item: Element) -> int:
    blocks = item.find("attackmodes/attackmode/charblockscore") is not None
    if not blocks and not _SHIELD.search(text(item, "name")):
        return 0
    return max(0, int(amount(item, "armordata/chardb", "armordata/db") or 0))


def _attacks(row: Element) -> list[Element]:
    """Returns a row's attack modes, skipping those that are plain rolls, such as Hearing."""
    modes = row.iterfind("attackmodes/attackmode")
    return [mode for mode in modes if text(mode, "chardamage", "charreach", "charrangemax")]


def _sources(
    sheet: Sheet, character: _Character, shield: int, warnings: list[str]
) -> Iterator[Source]:
    abilities = character.rows("attributes", *_TRAITS, "skills", "spells")
    rows = [(row, False) for row in abilities] + [
        (row, True) for row in character.rows("equipment")
    ]
    check_attack_count(sum(len(_attacks(row)) for row, _ in rows))
    for row, held in rows:
        source = Source(_name(row), held, remarks=_modifiers(row))
        for mode in _attacks(row):
            if text(mode, "chardamage") == "0d" and not text(mode, "charreach", "charrangemax"):
                warnings.append(f"{source.name} has uses that do no damage; they were left out.")
            else:
                line = _line(sheet, mode, shield, held=held)
                source.lines.append(_with_rated_st(line, row, mode, warnings) if held else line)
        if held:
            source.notes = text(row, "usernotes")
            source.tech_level = text(row, "tl", "ref/techlvl")
            source.count = max(1, amount(row, "count") or 1)
            weight = amount(row, "calcs/precountweight")
            weight = weight or (amount(row, "weight") or 0) / source.count
            source.weight = character.pounds(weight, row)
            source.shield_bonus = _defense_bonus(row)
            source.block = _block(sheet, row, source.shield_bonus)
        if source.lines or source.shield_bonus:
            yield source


def _block(sheet: Sheet, item: Element, bonus: int) -> int | None:
    stored = amount(item, "attackmodes/attackmode/charblockscore")
    if not stored:
        return bare_block(sheet) if bonus else None
    if said := re.search(r"Block score includes \+(\d{1,2}) from 'shield", text(item, "bonuslist")):
        return int(stored) - int(said[1])
    return int(stored) - included_bonus(stored, bare_block(sheet), bonus)


def _line(sheet: Sheet, mode: Element, shield: int, *, held: bool) -> XmlAttack:
    skill, formula = int(amount(mode, "charskillscore") or 0), text(mode, "damage").casefold()
    used = re.search(r'(?:SK|ST):([^"(]+)', text(mode, "charskillused"))
    skill_name = used[1].strip() if used else ""
    if held and text(mode, "charskillused").lstrip('"').startswith("ST:"):
        # A weapon that is used at default is still of its own skill, which has no penalty.
        own = re.search(r'SK:([^",(!]+)(?:\([^)]*\))?"?(?:,|$)', text(mode, "skillused"))
        skill_name = own[1].strip() if own and not re.search(r"-\s?\d", own[1]) else skill_name
    divisor = text(mode, "chararmordivisor").strip("()")
    dice = text(mode, "chardamage") + (f"({divisor})" if divisor not in ("", "1") else "")
    parry = int(amount(mode, "charparryscore") or 0)
    bare = derived.parry(skill, skill_name, sheet.traits) + int(amount(mode, "charparry") or 0)
    columns = None
    if not text(mode, "charreach") and text(mode, "charrangemax", "characc"):
        columns = {key: text(mode, f"char{tag}", tag) for key, tag in _COLUMNS.items()}
        columns["yards"] = f"{_yards(mode, 'rangehalfdam')}/{_yards(mode, 'rangemax')}".strip("/")
    return XmlAttack(
        # What the player never filled in still stands in square brackets.
        usage=one_line(re.sub(r"^\[.*\]$", "", text(mode, "name"))),
        skill_name=skill_name,
        skill=skill,
        damage=f"{dice} {text(mode, 'chardamtype')}".strip(),
        swung=bool(re.search(r"\bsw\b", formula)),
        muscle_powered=bool(re.search(r"\b(?:thr|sw)\b", formula)),
        strength=text(mode, "charminst", "minst"),
        reach=text(mode, "charreach"),
        parry=parry - included_bonus(parry, bare, shield) if parry > 0 else None,
        parry_marks=text(mode, "charparry", "parry", "charparryscore"),
        columns=columns,
    )


def _with_rated_st(line: XmlAttack, item: Element, mode: Element, warnings: list[str]) -> XmlAttack:
    """Returns a missile's line with its weapon's rated ST, if the item states one."""
    tags = item.iterfind("extended/extendedtag")
    tagged = [amount(tag, "tagvalue") for tag in tags if text(tag, "tagname") == "weaponst"]
    stated = (amount(item, "weaponst", "ref/weaponst"), amount(mode, "weaponst"), *tagged)
    st = int(next(filter(None, stated), 0)) or rated_in(_name(item))
    if line.columns is None or not st or not 0 < st <= _MOST_ST:
        return line
    formula = re.fullmatch(r"@(thr|sw)\(me::weaponst\)([+-]\d{1,3})?", text(mode, "damage"))
    if formula and not any(stated):
        # With its tag never filled in, GCA works the damage out from ST 0.
        table = derived.swing if formula[1] == "sw" else derived.thrust
        stored, dice = text(mode, "chardamage"), str(table(st).plus(int(formula[2] or 0)))
        if dice != stored:
            warnings.append(f"{_name(item)} is stored as doing {stored}; ST {st} gives {dice}.")
        line = replace(line, damage=dice + line.damage.removeprefix(stored))
    return replace(line, rated_st=st)


def _yards(mode: Element, tag: str) -> str:
    """Returns a stored range, or the multiple of ST if GCA failed to work it out."""
    result = text(mode, f"char{tag}")
    times = re.fullmatch(r"(?i)[\w:]*ST ?\* ?([\d.]+)", text(mode, tag))
    return f"x{times[1]}" if times and result in ("", "0") else result


def _warn_of_unused(character: _Character, warnings: list[str]) -> None:
    used = set(character.rows("*"))
    unused = dict.fromkeys(
        _name(row)
        for row in character.root.iterfind("traits/*/trait")
        if row not in used and (_attacks(row) or text(row, "armordata/dr", "armordata/db"))
    )
    if unused:
        warnings.append(f"Left out, as the sheet does not have them in use: {'; '.join(unused)}.")
