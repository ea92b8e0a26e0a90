"""What the sheet editor shows of a draft, and what its typing means."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from passado import catalog
from passado.armory import build_sheet, equipment_names, find_equipment
from passado.armory.attack_words import damage_words, effect_lines
from passado.armory.bodies import SHAPES, extra_attacks, implied_plan, plan_of, shape_of
from passado.armory.drafting import Draft, Gear, score
from passado.armory.items import Equipment, Item
from passado.armory.retraining import level, skill_of
from passado.combat.gm.setup import clean_name
from passado.errors import BadFile, Refused
from passado.importers.imported import check_bounds
from passado.importers.mook import is_mook, read_mook
from passado.importers.statblock import read_statblock
from passado.importers.statblock.entries import split_entries
from passado.importers.statblock.pieces import Piece
from passado.importers.statblock.skills import SPELL_LABELS, read_skills, read_spells
from passado.importers.statblock.traits import traits_in
from passado.importers.terms import body_of
from passado.magic.spellbook import spell_of
from passado.model.entry import Entry
from passado.model.sheet import Armor, BodyPart, Mode, Part, Sheet, Weapon
from passado.model.spell import SpellWords
from passado.records import record
from passado.traits.damage_resistance import natural_armor
from passado.views.armor import dr_text
from passado.views.shots import table_line
from passado.wording import capitalized, number

ATTRIBUTES = ("st", "dx", "iq", "ht")
SCORES = {
    "hp": "HP",
    "fp": "FP",
    "will": "Will",
    "per": "Per",
    "basic_speed": "Speed",
    "basic_move": "Basic Move",
    "move": "Move",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
}
_FROM_TRAITS: dict[str, Callable[[Mapping[str, int]], object]] = {
    "body": body_of,
    "extra_attacks": extra_attacks,
    "plan": implied_plan,
}
"""Fields of the sheet that a typed trait sets too."""
_LEVELED = re.compile(r"(?i)(?:DR|Damage Resistance|Night Vision|Hard to \w+)(?: \(.*\))?")
"""Traits that say nothing without their level, even if it is 1."""
_LOADS = ("no", "light", "medium", "heavy", "extra-heavy")


def opened(sheet: Sheet, edition: int) -> Draft:
    """Returns a draft of a sheet, to edit in an edition."""
    return replace(Draft.of(sheet), edition=edition)


def blank(edition: int) -> Draft:
    return opened(build_sheet(""), edition)


def finished(draft: Draft) -> Sheet:
    """Returns the sheet of a draft, with its name checked."""
    return draft.with_fields(name=clean_name(draft.sheet().name)).sheet()


def from_text(text: str, edition: int) -> tuple[Draft, tuple[str, ...]]:
    """Returns the draft for a stat block or a mook's line, with what was guessed or left out."""
    try:
        if not is_mook(text):
            imported = read_statblock(text)
            draft = opened(imported.sheet, edition)
            return replace(
                draft, injury=imported.injury, fatigue=imported.fatigue
            ), imported.warnings
        mook = read_mook(text)
    except BadFile as error:
        raise Refused(f"{capitalized(str(error))}.") from None
    return replace(mook.draft(), edition=edition), mook.imported().as_one().warnings


def with_score(draft: Draft, key: str, text: str) -> Draft:
    """Returns the draft with a typed score. Empty text leaves the score to its formula."""
    text = text.strip().replace(",", ".")
    if not text:
        return draft.with_override(key, None)
    if not re.fullmatch(r"\d{1,6}(?:\.\d{0,2})?" if key == "basic_speed" else r"\d{1,6}", text):
        raise Refused(f"{SCORES[key]} must be a number; leave it empty to have it worked out.")
    try:
        check_bounds({key: float(text)})
    except BadFile as error:
        raise Refused(f"{error}.") from None
    return draft.with_override(key, float(text))


def score_text(sheet: Sheet, key: str) -> str:
    value = score(sheet, key)
    return "–" if value is None else f"{value:g}"


def skills_text(skills: Mapping[str, int]) -> str:
    return "; ".join(f"{name}-{rank}" for name, rank in skills.items())


def traits_text(traits: Mapping[str, int]) -> str:
    return "; ".join(
        name if rank == 1 and not _LEVELED.fullmatch(name) else f"{name} {rank}"
        for name, rank in traits.items()
    )


def with_skills(draft: Draft, text: str) -> Draft:
    def read(piece: str) -> dict[str, int]:
        entries = [Piece(entry) for entry in split_entries("skills", piece)]
        skills = read_skills(entries, {}, [])
        if any(entry.unused() for entry in entries):
            raise Refused(f"Give “{piece[:40]}” a level, as in Rapier-14.")
        return skills

    spells = _spell_levels(draft.opened.but(**draft.stated))
    return draft.with_fields(skills=_levels(text, draft.opened.skills, skills_text, read) | spells)


def _spell_levels(sheet: Sheet) -> dict[str, int]:
    """Returns those of a sheet's skills that are its spells."""
    names = {entry.name for entry in sheet.entries or () if entry.kind == "spell"}
    return {name: rank for name, rank in sheet.skills.items() if name in names}


def mundane_skills(sheet: Sheet) -> dict[str, int]:
    spells = _spell_levels(sheet)
    return {name: rank for name, rank in sheet.skills.items() if name not in spells}


def _spell_text(entry: Entry) -> str:
    """Returns a spell as it is typed. One that Passado knows needs no columns."""
    words = entry.spell if entry.spell and not spell_of(entry).played else SpellWords()
    labeled = ((label, getattr(words, field)) for field, label in SPELL_LABELS.items())
    columns = [words.spell_class, *(f"{a} {b}" for a, b in labeled if b.strip("-"))]
    details = ", ".join(re.sub(r"[,;()]", "", each) for each in columns if each)
    return f"{entry.name}-{entry.level}" + (f" ({details})" if details else "")


def spells_text(sheet: Sheet) -> str:
    return "; ".join(_spell_text(entry) for entry in sheet.entries or () if entry.kind == "spell")


def with_spells(draft: Draft, text: str) -> Draft:
    """Returns the draft with typed spells. One that it had keeps whatever is not typed."""
    had = [entry for entry in draft.opened.entries or () if entry.kind == "spell"]
    untouched = {_spell_text(entry): entry for entry in had}
    by_name = {entry.name.casefold(): entry for entry in had}
    spells: list[Entry] = []
    for typed in filter(None, map(str.strip, re.split(r"\n|;(?![^()]*\))", text))):
        if typed in untouched:
            spells.append(untouched[typed])
            continue
        pieces = [Piece(each) for each in split_entries("spells", typed)]
        for new in read_spells(pieces, {}):
            old = by_name.get(new.name.casefold(), new)
            spells.append(old.but(level=new.level, spell=new.spell or old.spell))
        if any(piece.unused() for piece in pieces):
            raise Refused(f"Write “{typed[:40]}” as in Sleep-15, or Zap-14 (Area, cost 2).")
    sheet = draft.opened.but(**draft.stated)
    if sheet.entries is None and not spells:
        return draft
    others = (entry for entry in sheet.entries or () if entry.kind != "spell")
    skills = mundane_skills(sheet) | {spell.name: spell.level or 0 for spell in spells}
    return draft.with_fields(entries=(*others, *spells), skills=skills)


def with_traits(draft: Draft, text: str) -> Draft:
    traits = _levels(text, draft.opened.traits, traits_text, lambda piece: traits_in([piece]))
    was = draft.opened.but(**draft.stated).traits
    changed = {key: of(traits) for key, of in _FROM_TRAITS.items() if of(traits) != of(was)}
    return _with_natural_armor(draft, was, traits).with_fields(traits=traits, **changed)


def _with_natural_armor(draft: Draft, was: Mapping[str, int], now: Mapping[str, int]) -> Draft:
    """Returns the draft with the layers of armor that its edited Damage Resistance gives."""
    gear, old, new = list(draft.gear), natural_armor(was), natural_armor(now)
    for layer in (each for each in old if each not in new):
        hides = [each for each in gear if isinstance(each, Armor) and each.natural]
        alike = [
            each for each in hides if (each.dr, each.dr_against) == (layer.dr, layer.dr_against)
        ]
        if alike:
            gear.remove(layer if layer in alike else alike[0])
        else:
            # A total that was imported holds it, so that a new level must not add to it again.
            new = [each for each in new if each.name != layer.name]
    return replace(draft, gear=(*gear, *(each for each in new if each not in old)))


def _levels(
    text: str,
    had: Mapping[str, int],
    write: Callable[[Mapping[str, int]], str],
    read: Callable[[str], dict[str, int]],
) -> dict[str, int]:
    """Returns the levels in a typed list.

    Untouched entries are kept unparsed, whatever their names.
    """
    levels: dict[str, int] = {}
    text = ";".join(("", *(piece.strip() for piece in re.split("[;\n]", text)), ""))
    for name, rank in had.items():
        written = ";".join(("", *map(str.strip, write({name: rank}).split(";")), ""))
        if written in text:
            text, levels[name] = text.replace(written, ";", 1), rank
    for piece in re.split(r";|,(?![^()]*\))", text):
        levels |= read(piece.strip()) if piece.strip() else {}
    return levels


def learned(draft: Draft) -> dict[str, int]:
    """Returns a draft's skills as they are typed, which is in fourth-edition terms."""
    return draft.opened.but(**draft.stated).skills


def with_level(draft: Draft, skill: str, rank: int) -> Draft:
    skills = learned(draft)
    name = next((each for each in skills if each.casefold() == skill.casefold()), skill)
    return draft.with_fields(skills={**skills, name: rank})


def with_gear(draft: Draft, text: str, own: Sequence[Item] = ()) -> Draft:
    mine = (Equipment(item) for item in own if item.name.casefold() == text.strip().casefold())
    found = next(mine, None) or find_equipment(text)
    names = (*(item.name for item in own), *equipment_names())
    alike = [name for name in names if text.strip().casefold() in name.casefold()]
    if found is None and len(alike) == 1:
        return with_gear(draft, alike[0], own)
    if found is None and alike:
        raise Refused(f"Which one? {', '.join(alike[:6])}{'…' if alike[6:] else '.'}")
    if found is None:
        raise Refused(f"The armory has no “{text.strip()[:40]}”. You can make your own.")
    return replace(draft, gear=(*draft.gear, *[replace(found, count=1)] * found.count))


def without_gear(draft: Draft, index: int) -> Draft:
    return replace(draft, gear=draft.gear[:index] + draft.gear[index + 1 :])


@record
class GearRow:
    name: str
    detail: str
    skill: str = ""
    level: int = 0


def gear_row(draft: Draft, gear: Gear) -> GearRow:
    piece = (gear.item.armor or gear) if isinstance(gear, Equipment) else gear
    if isinstance(piece, Armor):
        return GearRow(piece.name, dr_text(piece))
    weapon = draft.in_hand(piece)
    name = weapon.name if weapon.quality == "good" else f"{weapon.name} ({weapon.quality})"
    skill = skill_of(weapon)
    return GearRow(name, skill, skill, level(draft.opened.but(**draft.stated), skill))


def shapes(draft: Draft) -> dict[str, tuple[BodyPart, ...]]:
    """Returns the body plans to choose from, by name."""
    own = draft.opened.plan
    usual = {shape: plan_of(shape) for shape in SHAPES}
    return usual if shape_of(own) else {**usual, "As imported": own}


def load_text(sheet: Sheet) -> str:
    return f"{number(round(sheet.load, 2))} lb, {_LOADS[sheet.encumbrance]} encumbrance"


def attack_lines(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Yields each weapon's name, with a line for each way of using it."""
    for weapon in sheet.weapons:
        lines = [*map(_mode_text, weapon.modes), *_shield_text(sheet, weapon)]
        yield weapon.name, "\n".join(dict.fromkeys(lines))


def _mode_text(mode: Mode) -> str:
    reach = ", ".join(str(yards or "C") for yards in mode.reach)
    where = f"reach {reach}" if mode.melee else table_line(mode)
    parry = "" if mode.parry is None else f" · Parry {mode.parry}"
    damage = mode.damage or damage_words(mode)
    damage = damage if mode.playable else f"{mode.damage_text or 'damage'} (left to the GM)"
    left = [f"Left to the GM: {mode.reminder}"] if mode.reminder and mode.playable else []
    return " · ".join(
        [f"skill {mode.skill}", str(damage), where + parry, *effect_lines(mode), *left]
    )


def _shield_text(sheet: Sheet, weapon: Weapon) -> list[str]:
    bonus = f"{catalog.edition(sheet.edition).words.shield_bonus} {weapon.shield_bonus}"
    block = "" if weapon.block is None else f"Block {weapon.block} · "
    return [block + bonus] if weapon.is_shield else []


def armor_lines(sheet: Sheet) -> Iterator[tuple[str, str]]:
    for piece in sheet.armor:
        bare = [part for part in Part if part not in piece.covers]
        where = f"all but {', '.join(bare)}" if len(bare) < 4 else ", ".join(piece.covers)
        where += f" ({piece.side})" if piece.side else ""
        pd = f"PD {piece.pd}, " if piece.pd else ""
        yield piece.name, f"{pd}{dr_text(piece)} · {where if bare else 'everywhere'}"
