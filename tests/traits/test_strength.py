"""Striking ST, Lifting ST, Arm ST and Strongbow."""

import pytest

from arena import duel, fighter
from passado.armory import build_sheet
from passado.armory.drafting import Draft
from passado.armory.parts import fighting_reminders
from passado.combat.close.contests import strength
from passado.dice import Dice
from passado.importers.sheets import read_sheet
from passado.traits.strength import ON_EVERY_ATTACK


def damage(sheet, weapon):
    return str(sheet.weapon(weapon).modes[0].damage.dice)


def block(tmp_path, text):
    path = tmp_path / "block.txt"
    path.write_text(f"Ulf\nST 10; DX 10; IQ 10; HT 10.\n{text}")
    return read_sheet(path).sheet


def test_they_go_into_damage_and_move():
    def built(**traits):
        return build_sheet("Ulf", equipment=["Broadsword"], extra_load=22, **traits)

    plain, strong = built(), built(traits={"Striking ST": 3, "Lifting ST": 2})
    assert (damage(plain, "broadsword"), plain.move) == ("1d+1", 4)
    assert (damage(strong, "broadsword"), strong.move) == ("2d", 5)


@pytest.mark.parametrize(
    "attack", ["Equipment: Broadsword.", "Broadsword (12): sw+1 cut.", "Broadsword (12): 2d cut."]
)
def test_a_stat_block_counts_it_once(tmp_path, attack):
    sheet = block(tmp_path, f"Traits: Striking ST 3.\n{attack}")
    assert damage(sheet, "broadsword") == "2d"
    assert damage(Draft.of(sheet).sheet(), "broadsword") == "2d"


@pytest.mark.parametrize("limit", ["One Attack Only: Bite", "One Attack Only, Bite", "Bite Only"])
def test_one_attack_only(tmp_path, limit):
    sheet = block(tmp_path, f"Traits: Sharp Teeth; Striking ST 1; Striking ST 4 ({limit}).")
    # Thrust is 1d+1 at ST 15 and 1d-1 at ST 11.
    assert (damage(sheet, "bite"), damage(sheet, "punch")) == ("1d", "1d-2")
    assert fighting_reminders(sheet) == []


def test_the_editor_adds_and_removes_them():
    plain = build_sheet("Ulf", equipment=["Broadsword"])
    strong = Draft.of(plain).with_fields(traits={"Striking ST": 3, "Lifting ST": 2}).sheet()
    assert (damage(strong, "broadsword"), damage(strong, "punch"), strong.basic_lift) == (
        "2d",
        "1d-1",
        29,
    )
    assert Draft.of(strong).with_fields(traits={}).sheet() == plain


def test_arm_st_is_not_in_a_kick():
    sheet = fighter("Broadsword", traits={"Arm ST": 3})
    assert [damage(sheet, each) for each in ("broadsword", "punch", "kick")] == [
        "2d",
        "1d-1",
        "1d-2",
    ]


@pytest.mark.parametrize(("skill", "dice"), [(10, "1d+1"), (11, "1d+1"), (12, "1d+2")])
def test_strongbow(skill, dice):
    assert damage(fighter("Longbow", st=11, skill=skill, traits=["Strongbow"]), "longbow") == dice


@pytest.mark.plays("lifting-st", "arm-st")
@pytest.mark.parametrize(("trait", "st"), [("Lifting ST", 12), ("Arm ST", 12), ("Striking ST", 10)])
def test_in_grappling(trait, st):
    arena = duel(fighter(traits={trait: 2}), fighter())
    assert strength(arena.game, arena["ann"]).value == st


@pytest.mark.plays("striking-st")
@pytest.mark.parametrize(
    ("trait", "dice"),
    [
        # ST 10 swings for 1d, and ST 13 for 2d-1. The file has 2d, which is swing + 1 at ST 13.
        (f"Striking ST (One Attack Only: Bite; {ON_EVERY_ATTACK})", "1d+1"),
        (f"Striking ST (One Attack Only: Broadsword; {ON_EVERY_ATTACK})", "2d"),
    ],
)
def test_st_that_a_file_gave_the_wrong_attack_is_taken_off_in_play(trait, dice):
    sheet = fighter("Broadsword")
    sword = sheet.weapon("broadsword")
    swung = sword.modes[0]
    printed = swung.but(by_formula=False, damage=swung.damage.but(dice=Dice(2)))
    sheet = sheet.but(weapons=(sword.but(modes=(printed,)),), traits={trait: 3})
    arena = duel(sheet, fighter()).attack("bob", attack=10, defense="none")
    assert str(arena.question.dice) == dice
