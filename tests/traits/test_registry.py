"""Reading a trait's name, level, specialty and modifiers."""

import pytest

from passado.importers.statblock import read_statblock
from passado.traits.registry import known_traits, parse_trait, score_bonus


@pytest.mark.parametrize(
    ("written", "parts"),
    [
        ("weapon master (Bow)", ("weapon-master", "Bow", ())),
        (
            "Weapon Master (Axe, Shield; Chi, Pact)",
            ("weapon-master", "Axe, Shield", ("Chi", "Pact")),
        ),
        ("Enhanced Parry, Guns (Rifle)", ("enhanced-parry", "Guns (Rifle)", ())),
        ("Combat Reflexes (Magical; Costs FP)", ("combat-reflexes", "", ("Magical", "Costs FP"))),
        ("Ambidextrous", ("ambidexterity", "", ())),
    ],
)
def test_a_trait_keeps_its_parts_when_it_is_stored(written, parts):
    trait = parse_trait(written, 2)
    assert (trait.definition.id, trait.specialty, trait.modifiers) == parts
    assert parse_trait(trait.written, 2) == trait


@pytest.mark.parametrize("written", ["No Combat Reflexes", "Fitness Fanatic", "", "(Fit)"])
def test_other_names_are_not_known(written):
    assert parse_trait(written) is None


def test_a_stat_block_keeps_the_specialty_and_the_level():
    block = "A\nST 10; DX 10; IQ 10; HT 10. Traits: weapon master (bow); Hard to Kill 2."
    assert read_statblock(block).sheet.traits == {"Weapon Master (Bow)": 1, "Hard to Kill": 2}


def test_very_fit_takes_the_place_of_fit():
    assert [trait.name for trait in known_traits({"Fit": 1, "Very Fit": 1})] == ["Very Fit"]


def test_what_traits_add_to_a_sheets_scores():
    traits = {"Combat Reflexes": 1, "Enhanced Parry (Staff)": 2, "Enhanced Dodge": 1}
    scores = ("dodge", ""), ("block", ""), ("parry", "Staff"), ("parry", "Knife")
    assert [score_bonus(traits, *each) for each in scores] == [2, 1, 3, 1]
