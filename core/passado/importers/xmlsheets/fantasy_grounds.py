"""A sheet from a Fantasy Grounds export, which stores final scores but not their sources."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from passado.armory import find_equipment
from passado.armory.items import WeaponAttack
from passado.editions.fourth import derived
from passado.importers.attacks import with_effects_read
from passado.importers.entries import (
    EntryModifier,
    class_and_resistance,
    cost_and_upkeep,
    item_entry,
    levels_of,
    spell_entry,
    trait_entry,
)
from passado.importers.gcs.load import pounds
from passado.importers.imported import Imported, check_attack_count, finished
from passado.importers.scores import encumbrance, is_spent, with_scores
from passado.importers.statblock.traits import traits_in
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
from passado.model.sheet import Armor, Part, Sheet

_SCORES = {
    "st": ("attributes/strength",),
    "dx": ("attributes/dexterity",),
    "iq": ("attributes/intelligence",),
    "ht": ("attributes/health",),
    "hp": ("attributes/hitpoints",),
    "fp": ("attributes/fatiguepoints",),
    "will": ("attributes/will",),
    "per": ("attributes/perception",),
    "basic_speed": ("attributes/basicspeed",),
    "basic_move": ("attributes/basicmove", "attributes/move"),
    "size": ("traits/sizemodifier",),
}
_STOWED, _EQUIPPED = "0", "2"
_SHIELD = re.compile(r"(?i)\b(?:shield|buckler)\b(?! (?:spike|boss|cover))")
_SHIELD_SIZES = {"light": 1, "small": 1, "medium": 2, "large": 3}
_UNARMED = ("Karate", "Boxing", "Brawling")
_MOST_PARRY_MODIFIER = 2
"""GCA's exporter may write the weapon's modifier in place of the score."""


def read_fantasy_grounds(xml: str, unnamed: str) -> list[Imported]:
    return read_each(xml, lambda root: _read(root, unnamed))


def _read(root: Element, unnamed: str) -> Imported:
    warnings: list[str] = []
    scores = checked_scores({key: text(root, *paths) for key, paths in _SCORES.items()}, warnings)
    entries = tuple(_entries(root))
    traits = levels_of(entries)
    sheet = Sheet(name=text(root, "name") or unnamed)
    sheet = with_scores(sheet, scores, text(root, "attributes/thrust"), warnings).but(
        size=int(scores.get("size", 0)),
        body=body_of(traits),
        male=not text(root, "traits/appearance").casefold().startswith("female"),
        left_handed=bool(derived.named(traits, "Left-Handed")),
        traits=traits,
        entries=entries,
        skills={
            _skill_name(row): int(level)
            for row in root.iterfind("abilities/*/*")
            if (level := amount(row, "level") or 0) > 0
        },
        armor=with_special_dr(_armor(root, traits, warnings), traits),
        plan=read_plan(
            [
                (text(row, "location"), min(amount(row, "db") or 0, 0), text(row, "roll"))
                for row in root.iterfind("combat/protectionlist/*")
            ]
        ),
    )
    gear = {text(row, "name").casefold(): row for row in root.iterfind("inventorylist/*")}
    sources = _sources(root, gear, warnings)
    shields = _shields(sheet, root, gear, sources, warnings)
    sheet = _under_load(sheet, root, warnings)
    bare = derived.dodge(sheet.basic_speed, sheet.encumbrance, sheet.traits)
    # An export that has the shields in Dodge has them in every defense.
    bonuses = [shield.shield_bonus for shield in shields]
    best = max(bonuses, default=0)
    included = included_bonus(sheet.dodge, bare, sum(bonuses)) or included_bonus(
        sheet.dodge, bare, best
    )
    if included:
        warnings.append(f"The stored defenses seem to include the shield; {included} is taken out.")
    sheet = sheet.but(dodge=sheet.dodge - included)
    for shield in shields:
        stored = int(amount(root, "combat/block") or bare_block(sheet))
        shield.block = stored - included_bonus(stored, bare_block(sheet), included or best)
    for entry, mode in _modes(root):
        if source := sources.get(text(entry, "name").casefold()):
            source.lines.append(_line(sheet, source, entry, mode, included))
    weapons = read_weapons(sheet, list(sources.values()), warnings)
    return finished(
        with_effects_read(sheet.but(weapons=weapons), warnings), warnings, left=_left(root)
    )


def _entries(root: Element) -> Iterator[Entry]:
    kinds = ("adslist", "disadslist")
    names = [text(row, "name") for kind in kinds for row in root.iterfind(f"traits/{kind}/*")]
    # An NPC has one paragraph, with its line ends spelled out.
    paragraph = root.findtext("traits/description", "")[:20_000]
    names += re.split(r"\\[rn]|\n|[;,](?![^()]{0,200}\)|[^\[\]]{0,200}\])", paragraph)
    for written in (each.strip()[:200] for each in names):
        name, _, listed = written.partition("[")
        pieces = re.split(r"[;,](?![^()]*\))", listed.rstrip("] "))
        # A bare number in square brackets is the cost in points.
        modifiers = [EntryModifier(p.strip()) for p in pieces if re.search("[A-Za-z]", p)]
        plain = re.sub(r"\((\d{1,3})\)$", r"\1", name.strip())
        for key, level in traits_in([plain] if plain else []).items():
            yield trait_entry(key, level if level > 1 else None, modifiers)
    for row in root.iterfind("abilities/spelllist/*"):
        columns = class_and_resistance(text(row, "class")) | cost_and_upkeep(
            text(row, "costmaintain")
        )
        columns |= {
            key: words for key in ("time", "duration", "resist") if (words := text(row, key))
        }
        yield spell_entry(_skill_name(row), int(amount(row, "level") or 0), **columns)
    for row in root.iterfind("inventorylist/*"):
        yield item_entry(text(row, "name"), amount(row, "count") or 1, text(row, "notes"))


def _skill_name(row: Element) -> str:
    return re.sub(r"^Spell: |/TL ?\d*\^?", "", text(row, "name"))


def _armor(root: Element, traits: dict[str, int], warnings: list[str]) -> tuple[Armor, ...]:
    rows = root.findall("combat/protectionlist/*")
    locations = [(text(row, "location"), text(row, "dr")) for row in rows]
    if not rows and amount(root, "combat/dr"):
        everywhere = text(root, "combat/dr")
        warnings.append(f"The sheet has one DR, {everywhere}; it is used for all but the eyes.")
        locations = [(part, everywhere) for part in (Part.TORSO, Part.ARM, Part.LEG)]
    hide = any(name.startswith("Damage Resistance") for name in traits)
    return read_armor(locations, warnings, natural=hide and root.find("inventorylist/*") is None)


def _weight(root: Element, row: Element, warnings: list[str]) -> float:
    """Returns a row's weight in pounds. A bare number is in the unit of Basic Lift."""
    weight = re.sub(r"^\.", "0.", text(row, "weight").strip("-"))
    metric = text(root, "attributes/basiclift").casefold().endswith("kg")
    return pounds(f"{weight} kg" if metric and weight[-1:].isdigit() else weight, warnings)


def _count(row: Element) -> float:
    count = amount(row, "count")
    return 1 if count is None else count


def _left(root: Element) -> dict[str, float | None]:
    return {pool: amount(root, f"attributes/{pool}s") for pool in ("hp", "fp")}


def _under_load(sheet: Sheet, root: Element, warnings: list[str]) -> Sheet:
    lift = pounds(text(root, "attributes/basiclift"), warnings) or derived.basic_lift(sheet.st)
    carried = [row for row in root.iterfind("inventorylist/*") if text(row, "carried") != _STOWED]
    load = sum(_count(row) * _weight(root, row, warnings) for row in carried)
    flagged = [level for level in range(5) if amount(root, f"encumbrance/enc_{level}")]
    level = flagged[0] if flagged else encumbrance(load, lift, warnings)
    move = amount(root, f"encumbrance/enc{level}_move", "attributes/move")
    dodge = amount(root, f"encumbrance/enc{level}_dodge", "combat/dodge")
    spent = [is_spent(left, getattr(sheet, pool)) for pool, left in _left(root).items()]
    usual_move = derived.move(sheet.basic_move, level)
    usual_dodge = derived.dodge(sheet.basic_speed, level, sheet.traits)
    # GCS halves these for the hurt and the weary.
    if any(spent) and (move or 0) < usual_move:
        move = dodge = None
    return sheet.but(
        basic_lift=lift,
        load=load,
        encumbrance=level,
        # GCA counts Enhanced Move in, which takes a run-up.
        move=usual_move if move is None else min(int(move), sheet.basic_move),
        dodge=int(dodge or usual_dodge),
    )


def _modes(root: Element) -> list[tuple[Element, Element]]:
    modes = [
        (entry, mode)
        for kind in ("melee", "ranged")
        for entry in root.iterfind(f"combat/{kind}combatlist/*")
        for mode in entry.iterfind(f"{kind}modelist/*")
    ]
    check_attack_count(len(modes))
    return modes


def _sources(root: Element, gear: dict[str, Element], warnings: list[str]) -> dict[str, Source]:
    """Returns the sources of attacks by name, which merges a spear's melee and thrown entries."""
    sources: dict[str, Source] = {}
    for entry, _ in _modes(root):
        name = text(entry, "name")
        item = gear.get(name.casefold(), entry)
        if text(item, "carried") == _STOWED:
            warnings.append(f"{name} is not carried, and was left out.")
            continue
        weight = _weight(root, item, warnings)
        held = item is not entry or bool(weight or amount(entry, "st") or find_equipment(name))
        source = Source(name, held, weight=weight, count=_count(item))
        source.notes = f"{text(entry, 'text')}; {text(item, 'notes')}"
        source.tech_level = text(entry, "tl") or text(item, "tl")
        sources.setdefault(name.casefold(), source)
    return sources


def _shields(
    sheet: Sheet,
    root: Element,
    gear: dict[str, Element],
    sources: dict[str, Source],
    warnings: list[str],
) -> list[Source]:
    """Adds the shields that have no attack to `sources`, and gives each its Defense Bonus."""
    for key, item in gear.items():
        if key in sources or not _SHIELD.search(key):
            continue
        if text(item, "carried") in (_EQUIPPED, ""):
            sources[key] = Source(text(item, "name"), True, weight=_weight(root, item, warnings))
        else:
            warnings.append(f"{text(item, 'name')} is not equipped, and was left out.")
    shields = []
    for key, source in sources.items():
        known = find_equipment(source.name)
        bonus = known.item.shield_bonus if known else 0
        if source.held and (bonus or _SHIELD.search(key)):
            sized = next((db for size, db in _SHIELD_SIZES.items() if size in key), 0)
            notes = text(gear[key], "notes") if key in gear else ""
            noted = re.search(r"\bDB:? ?\+?(\d)\b", f"{source.name} {notes}")
            source.shield_bonus = int(noted[1]) if noted else bonus or sized
            if not noted and not bonus:
                warnings.append(
                    f"{source.name} has no Defense Bonus on the sheet; {sized} is used."
                )
            shields.append(source)
    # GCA writes a Block from DX for everyone.
    if not shields and (amount(root, "combat/block") or 0) > derived.block(sheet.dx, sheet.traits):
        warnings.append("The sheet has a Block but no shield, so the Block was left out.")
    return shields


def _line(sheet: Sheet, source: Source, entry: Element, mode: Element, included: int) -> XmlAttack:
    usage, damage = text(mode, "name"), text(mode, "damage")
    skill = int(amount(mode, "level") or 0)
    missile = mode.find("reach") is None and bool(text(mode, "range", "acc"))
    swung = bool(re.search(r"(?i)sw[iu]ng", usage) or (not usage and " cut" in damage))
    listed = _listed(source.name, skill, sheet, missile=missile, swung=swung)
    kinds = derived.WEAPON_SKILLS if source.held else _UNARMED
    alike = (name for name in kinds if derived.named(sheet.skills, name) == skill)
    skill_name = listed.skill if listed else next(alike, "" if source.held else "DX")
    strength = text(entry, "st")
    if listed and listed.st.rstrip("†‡") == strength:
        strength = listed.st
    parry, written = amount(mode, "parry"), text(mode, "parry")
    if parry is not None and (parry <= _MOST_PARRY_MODIFIER or written.startswith("+")):
        parry += derived.parry(skill, skill_name, sheet.traits) + included
    columns = {
        "accuracy": text(mode, "acc"),
        "yards": text(mode, "range"),
        "rate": text(mode, "rof"),
        "shots": text(mode, "shots"),
        "bulk": text(mode, "bulk") or text(entry, "bulk"),
        "recoil": text(mode, "rcl"),
    }
    by_muscle = bool(re.search(r" (?:imp|cut|cr)$", damage)) and not damage.startswith("~")
    return XmlAttack(
        usage=usage,
        skill_name=skill_name,
        skill=skill,
        damage=damage,
        swung=listed.damage.startswith("sw") if listed else swung,
        muscle_powered=listed.damage.startswith(("sw", "thr")) if listed else by_muscle,
        strength=strength,
        reach=text(mode, "reach"),
        parry=None if parry is None else int(parry) - included,
        parry_marks=written if re.search("[FU]", written) or not listed else listed.parry,
        columns=columns if missile else None,
        rated_st=rated_in(f"{source.name} {usage}") or _bow_st(sheet, listed, entry, damage),
    )


def _bow_st(sheet: Sheet, listed: WeaponAttack | None, entry: Element, damage: str) -> int | None:
    """Returns the rated ST that a bow's stored damage implies, or None if it is the fighter's."""
    formula = listed and re.match(r"thr([+-]\d+)?", listed.damage)
    if not (listed and formula and listed.skill in ("Bow", "Crossbow")):
        return None
    dice = damage.partition(" ")[0]
    least = int(amount(entry, "st") or 0)
    fits = (
        st
        for st in (sheet.st, least)
        if st > 0 and str(derived.thrust(st).plus(int(formula[1] or 0))) == dice
    )
    st = next(fits, sheet.st)
    return None if st == sheet.st else st


def _listed(
    name: str, skill: int, sheet: Sheet, *, missile: bool, swung: bool
) -> WeaponAttack | None:
    """Returns the armory's closest attack, which has the skill and grip that an export omits."""
    known = find_equipment(name)
    attacks = [
        each for each in (known.item.attacks if known else ()) if missile != bool(each.reach)
    ]
    return min(
        attacks,
        key=lambda each: (
            each.damage.startswith("sw") != swung,
            abs(derived.skill_level(each.skill, sheet.dx, sheet.skills) - skill),
        ),
        default=None,
    )
