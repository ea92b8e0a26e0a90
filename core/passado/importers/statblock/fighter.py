"""A sheet from a stat block. What is printed wins, and the rest is derived."""

import re
from dataclasses import replace

from passado.armory import build_sheet
from passado.armory.attack_reader.sheets import with_trait_attacks
from passado.armory.bodies import implied_plan, with_hexes_and_attacks
from passado.editions.fourth import derived
from passado.errors import BadFile
from passado.importers.entries import item_entry
from passado.importers.imported import (
    MOST_FIGURES,
    Imported,
    check_figure_count,
    finished,
    one_line,
)
from passado.importers.names import split_count
from passado.importers.statblock.attacks import with_attacks
from passado.importers.statblock.blocks import Block, split_blocks
from passado.importers.statblock.blows import TYPED_DAMAGE
from passado.importers.statblock.defenses import with_printed_defenses
from passado.importers.statblock.equipment import Gear, read_equipment
from passado.importers.statblock.habits import read_guard
from passado.importers.statblock.labels import ATTRIBUTES, SCORE, key_of
from passado.importers.statblock.layout import Layout, parse_layout
from passado.importers.statblock.protection import with_printed_dr
from passado.importers.statblock.scores import (
    Scores,
    check_strength,
    read_scores,
    record_outcomes,
    with_printed_load,
)
from passado.importers.statblock.skills import read_skills, read_spells
from passado.importers.statblock.third import in_third_edition, third_edition_marker
from passado.importers.statblock.traits import read_traits
from passado.importers.terms import body_of
from passado.model.sheet import Sheet
from passado.traits.strength import lifting_st
from passado.wording import listed

LONGEST_TEXT = 20_000
LONGEST_FILE = 500_000


def read_statblock(text: str, unnamed: str = "Unnamed") -> Imported:
    """Reads one block in any of the books' layouts. A `BadFile` gives the cause, and no file."""
    _check_length(len(text))
    first, *others = split_blocks(text, MOST_FIGURES)
    if not all(block.base for block in others):
        count = len(others) + 1
        raise BadFile(f"it holds {count} stat blocks; take one, or save them all as a file to drop")
    first.remarks += [block.text for block in others]
    return _read_block(first, unnamed).as_one()


def read_statblocks(text: str, unnamed: str) -> list[Imported]:
    """Returns the figure of each stat block in a text."""
    _check_file_length(len(text))
    blocks = split_blocks(text, MOST_FIGURES)
    check_figure_count(len(blocks))
    _check_file_length(sum(block.length for block in blocks))
    if len(blocks) == 1:
        return [_read_block(blocks[0], unnamed)]
    figures = []
    for number, block in enumerate(blocks, 1):
        try:
            figures.append(_read_block(block, f"{unnamed} {number}"))
        except BadFile as error:
            start = one_line(block.text.strip().partition("\n")[0], 40)
            raise BadFile(f"stat block {number}, “{start}”: {error}") from None
    return figures


def has_a_statblock(text: str) -> bool:
    return len({key_of(score) for score in SCORE.finditer(text[:LONGEST_TEXT])} & {*ATTRIBUTES}) > 1


def _check_file_length(length: int) -> None:
    if length > LONGEST_FILE:
        raise BadFile(f"it is too long for stat blocks; the limit is {LONGEST_FILE:,} characters")


def _check_length(length: int) -> None:
    if length > LONGEST_TEXT:
        raise BadFile(f"it is too long for a stat block; the limit is {LONGEST_TEXT:,} characters")


def _layout(block: Block) -> Layout:
    layout = parse_layout(block.text)
    if block.base:
        base = _layout(block.base)
        layout.inherit(base)
        layout.report.warnings.append(
            f"It is read as a variant of {base.name or 'the block above'}, and has that block’s"
            " printed scores, skills and damage wherever it gives none."
        )
    return layout


def _read_block(block: Block, unnamed: str) -> Imported:
    _check_length(block.length)
    layout = _layout(block)
    if block.remarks:
        layout.add_unrecognized(" ".join(block.remarks))
    if len(layout.scores.keys() & ATTRIBUTES) < 2:
        raise BadFile("it is not a character; a stat block has scores such as “ST 12; DX 11”")
    return read_layout(layout, unnamed)


def read_layout(layout: Layout, unnamed: str) -> Imported:
    warnings, third = layout.report.warnings, third_edition_marker(layout)
    _add_unnamed_attack(layout, "Natural Attack" if third else "Attack")
    scores = read_scores(layout, third=bool(third))
    gear = read_equipment(layout.lists["equipment"], warnings)
    name, count = split_count(layout.name, warnings)
    hidden = _is_hidden(layout.hidden, warnings)
    sheet = _from_the_armory(layout, name or unnamed, scores, gear)
    check_strength(sheet, layout)
    sheet = with_attacks(sheet, gear, layout.attacks, warnings, third=bool(third))
    sheet = with_trait_attacks(sheet, warnings)
    _warn_of_defaults(sheet, gear, warnings)
    remarks = [f"{line.name}: {line.text.text}" for line in layout.attacks]
    unrecognized = [piece.text for piece in layout.unrecognized]
    sheet = sheet.but(
        armor=with_printed_dr(sheet, layout),
        body=body_of(sheet.traits),
        plan=implied_plan(sheet.traits),
        male=not derived.named(sheet.traits, "Female"),
        left_handed=bool(derived.named(sheet.traits, "Left-Handed")),
        habits=read_guard(layout.guard, warnings),
        notes="\n".join((*layout.notes, *remarks, *gear.notes, *unrecognized)),
    )
    if third:
        sheet = in_third_edition(
            with_hexes_and_attacks(sheet, [], scores.hexes), scores, layout, third
        )
    else:
        sheet = with_printed_defenses(sheet, layout.scores, warnings)
    record_outcomes(sheet, layout)
    imported = finished(sheet, layout.report.import_notes(), hexes=scores.hexes, left=scores.left)
    return replace(imported, count=count, hidden=hidden)


def _is_hidden(typed: str, warnings: list[str]) -> bool:
    """Returns whether the figure arrives hidden. Unclear words hide it, so that nothing leaks."""
    if re.fullmatch(r"(?i)|no?|f|false|0(?:[.,]0+)?|not hidden|visible|shown|☐", typed):
        return False
    if not re.fullmatch(r"(?i)y|yes|t|true|1(?:[.,]0+)?|hidden|secret|[x!✓✔☑]", typed):
        warnings.append(f"Hidden: “{one_line(typed, 300)}” is taken for yes.")
    return True


def _add_unnamed_attack(layout: Layout, name: str) -> None:
    """Makes an attack of the Damage and Reach that a bestiary lists among a beast's scores."""
    damage = layout.scores.get("damage")
    if damage and re.match(TYPED_DAMAGE, damage.text, re.IGNORECASE):
        pieces = [layout.scores.pop(k) for k in ("damage", "reach", "skill") if k in layout.scores]
        for piece in pieces:
            piece.use()
        layout.add_attack(name, "", ". ".join(f"{each.label} {each.text}" for each in pieces))


def _from_the_armory(layout: Layout, name: str, scores: Scores, gear: Gear) -> Sheet:
    warnings, whole = layout.report.warnings, dict.fromkeys(ATTRIBUTES, 10) | scores.whole
    whole = {"will": whole["iq"], "per": whole["iq"]} | whole
    spells = read_spells(layout.lists["spells"], whole)
    items = [each.item for each in gear.carried]
    weight = sum(each.item.weight * each.count for each in gear.carried)
    traits = read_traits(layout.lists["traits"], warnings)
    load = with_printed_load(weight + gear.load, lifting_st(whole["st"], traits), layout)
    sheet = build_sheet(
        name,
        st=whole["st"],
        dx=whole["dx"],
        iq=whole["iq"],
        ht=whole["ht"],
        hp=whole.get("hp"),
        fp=whole.get("fp"),
        will=whole["will"],
        per=whole["per"],
        basic_speed=scores.speed,
        basic_move=whole.get("basic_move"),
        size=whole.get("size", 0),
        traits=traits,
        skills=read_skills(layout.lists["skills"], whole, warnings, items)
        | {spell.name: spell.level or 0 for spell in spells},
        equipment=gear.carried,
        extra_load=load - weight,
    )
    others = (item_entry(one_line(words), 1) for words in gear.notes)
    sheet = sheet.but(entries=(*spells, *(sheet.entries or ()), *gear.consumables, *others))
    if "move" not in whole:
        return sheet
    # A plain "Move" is the one to use, whatever is carried.
    move, burdened = whole["move"], sheet.encumbrance > 0
    basic_move = whole.get("basic_move", max(move, sheet.basic_move) if burdened else move)
    return sheet.but(move=move, basic_move=basic_move)


def _warn_of_defaults(sheet: Sheet, gear: Gear, warnings: list[str]) -> None:
    """Adds a note for each weapon used at default, and for weapon skills with no weapon."""
    unused = [skill for skill in sheet.skills if skill in derived.WEAPON_SKILLS]
    if unused and all(weapon.natural for weapon in sheet.weapons):
        warnings.append(f"It has {listed(unused)} skill, but no weapon is listed; it is unarmed.")
    carried = {each.item.name: each.item for each in gear.carried}
    for weapon in sheet.weapons:
        attacks = carried[weapon.name].attacks if weapon.name in carried else ()
        if not attacks or any(derived.is_learned(each.skill, sheet.skills) for each in attacks):
            continue
        mode = weapon.modes[0]
        # A second weapon that borrows a related skill is common, and as good as meant.
        skills = sheet.skills if weapon is sheet.weapons[0] else {}
        if mode.skill <= derived.skill_level(attacks[0].skill, sheet.dx, skills):
            default = f"{weapon.name} is at its default, {mode.skill}"
            warnings.append(f"No {attacks[0].skill} skill is listed; {default}.")
