"""Counted items, flasks and stowed weapons, from each kind of sheet."""

import json

import pytest

from gcs_files import attack, character, item, sword
from passado import Refused
from passado.armory.drafting import Draft
from passado.armory.parts import parts_of
from passado.combat.body.held_items import first_grips
from passado.combat.body.items import listed_stock
from passado.importers.gcs import read_gcs
from passado.importers.statblock import read_statblock
from passado.views.editor_items import items_text, with_items
from stocked import carrying


def from_gcs(*equipment):
    return read_gcs(json.dumps(character(equipment=equipment)), "").sheet


def listed(sheet):
    return {stock.name: stock.left for stock in listed_stock(sheet)}


@pytest.mark.parametrize(
    ("name", "notes", "status"),
    [
        ("Major Healing Potion", "Potion. 2d HP.", "played"),
        ("Strength Potion", "Potion. +1d ST (No HP). 1 hour.", "played"),
        ("Paut", "Potion. 4 FP (Magic).", "played"),
        ("Monster Drool", "", "played"),
        ("Crossbow Bolt", "Page Ref: DFA104", "played"),
        ("Acid", "", "played"),
        ("Bitter Potion", "heals 1d HP, or 1d FP", "reminder"),
        ("Flight Potion", "", "reminder"),
        ("Arrow, Bodkin", "Changes damage to piercing.", "reminder"),
        ("Cobra Venom", "1 minute delay, HT-3, 2d toxic", "reminder"),
        ("Holy Water", "", "reminder"),
    ],
)
def test_an_item_is_played_only_if_all_of_it_is(name, notes, status):
    sheet = from_gcs(item(name, quantity=2, local_notes=notes))
    assert [part.status for part in parts_of(sheet) if part.kind == "item"] == [status]


def test_a_weapon_that_is_only_carried_can_be_drawn_and_is_not_in_hand():
    axe = item("Axe", 4, equipped=False, weapons=[attack("Axe/Mace", 16, "3d cut")])
    sheet = from_gcs(axe, sword())
    assert [weapon.id for weapon in sheet.weapons[:2]] == ["broadsword", "axe"]
    assert [grip.weapon for grip in first_grips(sheet)] == ["broadsword"]


def test_a_stat_block_lists_them_with_no_warning():
    read = read_statblock(
        "Ann\nST 10; DX 10; IQ 10; HT 10.\nEquipment: 2 Minor Healing Potions; Arrows (20);"
        " quiver of 12 bolts; Spider Venom x3 (1d toxic, HT-2 to resist)."
    )
    assert listed(read.sheet) == {
        "Minor Healing Potion": 2,
        "Arrows": 20,
        "Quiver of 12 bolts": 12,
        "Spider Venom": 3,
    }
    assert read.warnings == ()


def test_what_a_block_says_is_absent_is_not_there():
    assert listed(carrying("Broadsword; no potions")) == {}


def test_the_editor_changes_counts_and_keeps_notes():
    draft = Draft.of(from_gcs(item("Red Potion", local_notes="3d HP")))
    assert items_text(draft) == "1 Red Potion"
    sheet = with_items(draft, "4 Red Potion; 20 arrows").sheet()
    assert listed(sheet) == {"Red Potion": 4, "Arrows": 20}
    assert listed_stock(sheet)[0].notes == "3d HP"
    with pytest.raises(Refused, match="“a ladder” is no potion"):
        with_items(draft, "a ladder")
