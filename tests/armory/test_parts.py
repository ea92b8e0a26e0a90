"""Every trait, attack, spell and item of a sheet has a status."""

import pytest

from arena import fighter
from passado.armory.parts import fighting_reminders, parts_of
from passado.importers.entries import EntryModifier, levels_of, trait_entry
from passado.importers.statblock import read_statblock

SCORES = "Ann\nST 10; DX 10; IQ 10; HT 10.\n"


def statuses(sheet, kind):
    return {part.name: part.status for part in parts_of(sheet) if part.kind == kind}


@pytest.mark.parametrize(
    ("trait", "status"),
    [
        ("Combat Reflexes", "played"),
        ("Combat Reflexes (Magical)", "played"),
        ("Combat Reflexes (Only by moonlight)", "reminder"),
        ("Enhanced Dodge", "scores"),
        ("Increased Strength", "scores"),
        ("Increased Strength (Costs Fatigue)", "reminder"),
        ("Code of Honor (Pirate’s)", "none"),
        ("Appearance (Horrific; causes a Fright Check)", "reminder"),
        ("Bad Temper (Triggers Berserk)", "reminder"),
        ("Combat Reflexes (Holy ground only)", "reminder"),
        ("Terror (Will-3 at night)", "reminder"),
        ("Regeneration (1 HP/second)", "played"),
        ("Regeneration (1 HP/second while touching earth)", "reminder"),
        ("Regeneration (Very Fast in darkness)", "reminder"),
        ("Injury Tolerance (Diffuse when in mist form)", "reminder"),
        ("Damage Resistance (Torso only)", "scores"),
        ("Damage Resistance (Force Field while concentrating)", "reminder"),
        ("Immunity (Poison except its own)", "reminder"),
        ("Immunity (Electricity)", "reminder"),
        ("Vulnerability (Fire x2 while in bat form)", "reminder"),
        ("Vulnerability (Cutting x1.5)", "reminder"),
        ("Weapon Master (Knightly weapons)", "played"),
        ("Weapon Master (Weapons of my order)", "reminder"),
        ("Military Rank", "none"),
        ("Gift of the Seventh Tide", "reminder"),
    ],
)
def test_a_traits_status(trait, status):
    assert statuses(fighter(traits={trait: 1}), "trait") == {trait: status}


def test_a_stat_block_lists_its_spells_attacks_and_items():
    block = f"{SCORES}Skills: Broadsword-12.\nSpells: Seek Earth-14.\n"
    sheet = read_statblock(f"{block}Equipment: Broadsword; Backpack; Orb of Storms.").sheet
    assert statuses(sheet, "spell") == {"Seek Earth": "reminder"}
    items = {"Broadsword": "played", "Backpack": "none", "Orb of Storms": "reminder"}
    assert statuses(sheet, "item") == items
    assert set(statuses(sheet, "attack").values()) == {"played"}


def test_an_import_names_the_traits_that_are_left_to_the_gm_first():
    read = read_statblock(f"{SCORES}SM +3. Traits: Quadruped; Honesty; Time Stop 2.")
    assert read.warnings[0] == "Left to the GM, in whole or in part: Time Stop 2."
    assert "fill" in read.warnings[-1]


def sheet_with(*entries):
    return fighter().but(entries=entries, traits=levels_of(entries))


def test_a_reminder_has_the_sheets_own_words():
    entry = trait_entry("Fit", None, [EntryModifier("Accessibility, In water")], "Swims all day")
    (part,) = fighting_reminders(sheet_with(entry))
    assert (part.name, part.words) == ("Fit", "Accessibility: In water; Swims all day")


def test_a_limitation_in_a_traits_notes_makes_it_a_reminder():
    assert fighting_reminders(sheet_with(trait_entry("Fit", None, notes="Only at night")))
    assert not fighting_reminders(sheet_with(trait_entry("Fit", None, notes="Recovers FP fast")))


def test_a_quirk_has_no_bearing():
    entry = trait_entry("Enjoys fishing", None, marked="quirk")
    assert statuses(sheet_with(entry), "trait") == {"Enjoys fishing": "none"}


def test_a_trait_taken_off_the_sheet_is_no_longer_listed():
    sheet = sheet_with(trait_entry("Time Stop", 2)).but(traits={"Fit": 1})
    assert statuses(sheet, "trait") == {"Fit": "played"}
