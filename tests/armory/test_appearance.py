"""The drawing that a sheet gets from its body, traits and gear."""

import pytest

from arena import duel, fighter
from passado.armory.appearance import drawing_of, weapon_drawing
from passado.combat.gm.overrides import Equip
from passado.importers.statblock import read_statblock
from passado.stock import stock_fighters
from passado.views.looks import Look, look_of, scale_of, starting_look

STOCK = {
    "peasant": "person",
    "knight": "armored",
    "duelist": "swashbuckler",
    "goblin": "goblin",
    "orc": "orc",
    "ogre": "brute",
    "skeleton": "skeleton",
    "zombie": "zombie",
    "wraith": "ghost",
    "wolf": "wolf",
    "bear": "bear",
    "warhorse": "horse",
    "viper": "serpent",
    "spider": "spider",
    "drake": "lizard",
    "dragon": "dragon",
}


@pytest.mark.parametrize(("kind", "drawing"), STOCK.items())
def test_a_stock_fighter_is_drawn_as_what_it_is_under_any_name(kind, drawing):
    assert drawing_of(stock_fighters()[kind].but(name="Giant Cat Wizard")) == drawing


@pytest.mark.parametrize(
    ("iq", "traits", "drawing"),
    [
        (4, "Quadruped; Catfall; Sharp Claws", "cat"),
        (3, "Quadruped; Hooves; Impaling Striker (Antlers)", "horned"),
        (3, "Flight (Winged); No Fine Manipulators; Sharp Beak", "bird"),
        (3, "Flight (Winged); No Fine Manipulators; Sharp Teeth", "bat"),
        (2, "Extra Legs (6 Legs); No Fine Manipulators", "insect"),
        (2, "No Legs (Aquatic); No Manipulators", "fish"),
        (1, "Injury Tolerance (Homogenous); Invertebrate; No Manipulators", "ooze"),
        (2, "Injury Tolerance (Diffuse); No Fine Manipulators", "swarm"),
        (8, "Injury Tolerance (Homogenous)", "construct"),
        (13, "Magery 2", "wizard"),
        (10, "Flight (Winged)", "winged"),
        (12, "Injury Tolerance (Unliving); Sharp Teeth", "person"),
        (9, "No Fine Manipulators", "monster"),
        (3, "High Pain Threshold", "beast"),
    ],
)
def test_a_body_is_told_from_its_traits(iq, traits, drawing):
    block = f"Thing\nST 10; DX 10; IQ {iq}; HT 10.\nTraits: {traits}."
    assert drawing_of(read_statblock(block).sheet) == drawing


def test_the_gms_pick_wins_unless_it_is_unknown():
    assert [drawing_of(fighter().but(drawing=key)) for key in ("ooze", "?")] == ["ooze", "person"]


@pytest.mark.parametrize(
    ("name", "drawing"),
    [
        ("Broadsword", "sword"),
        ("Rapier", "fencing"),
        ("Greatsword", "greatsword"),
        ("Axe", "axe"),
        ("Mace", "mace"),
        ("Maul", "maul"),
        ("Spear", "spear"),
        ("Halberd", "polearm"),
        ("Quarterstaff", "staff"),
        ("Dagger", "knife"),
        ("Longbow", "bow"),
        ("Crossbow", "crossbow"),
        ("Flintlock Pistol", "pistol"),
        ("Musket", "long-gun"),
        ("Medium Shield", "shield"),
    ],
)
def test_a_weapon_is_told_from_its_skill_and_damage(name, drawing):
    assert weapon_drawing(fighter(name).weapons[0].but(name="Old Faithful")) == drawing


def test_the_look_follows_what_is_in_each_hand():
    armed = fighter("Broadsword", "Medium Shield")
    arena = duel(armed, armed.but(left_handed=True))
    assert look_of(arena["ann"]) == Look("person", "sword", "shield")
    assert look_of(arena["bob"]) == Look("person", "shield", "sword")
    arena.do(Equip(figure="ann", weapon=armed.weapons[0].id, place="ground"))
    assert look_of(arena["ann"]) == Look("person", "empty", "shield")


def test_a_larger_figure_is_drawn_larger_within_limits():
    ann = duel(fighter(), fighter())["ann"]
    scales = [scale_of(ann.but(sheet=ann.sheet.but(size=size))) for size in (-9, -1, 0, 1, 9)]
    assert scales == sorted(set(scales))
    assert scales[2] == 1


def test_a_sheet_off_the_map_is_drawn_with_its_first_weapons():
    assert starting_look(fighter("Longbow")) == Look("person", "bow", "")
