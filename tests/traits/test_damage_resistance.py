import json

import pytest

from arena import duel, fighter
from gcs_files import character
from passado.combat.base.attack_types import Hit
from passado.combat.base.edition import EDITION
from passado.dice import Dice
from passado.editions.fourth.damage import resistance
from passado.importers.gcs.character import read_gcs
from passado.importers.xmlsheets.armor import with_special_dr
from passado.model.sheet import Armor, Damage, Part
from passado.traits.damage_resistance import ALL_BUT_THE_EYES
from passado.traits.status import trait_status
from passado.views import editor
from wounds import body, hurt, injury

CASES = [
    ("DR 10 (Hardened 1)", "12(2) pi", "torso", 2),
    ("DR 12 (Hardened 1)", "10(3) pi", "torso", 4),
    ("DR 12 (Hardened 2, +40%)", "10(10) pi", "torso", 6),
    ("DR 5 (Force Field)", "4 imp", "eye", 0),
    ("DR 10 vs. fire", "12 burn", "torso", 2),
    ("DR 10 (Fire Only)", "12 cr", "torso", 12),
    ("DR 10 (Fire Only)", "12 burn", "torso", 2),
    ("DR 10 vs. fire", "12 cr", "torso", 12),
    ("DR 10 (Limited, Heat/Fire, -40%)", "12 burn", "torso", 2),
    ("DR 4 (Limited, Crushing, Cutting)", "6 cut", "torso", 3),
    ("DR 4 (Limited, Crushing, Cutting)", "6 pi", "torso", 6),
    ("DR 4 (Partial, Torso)", "6 cr", "leg", 6),
    ("DR 4 (Partial, Torso)", "6 cr", "torso", 2),
]


@pytest.mark.plays("damage-resistance")
@pytest.mark.parametrize("place", ["traits", "scores", "editor"])
@pytest.mark.parametrize(("dr", "blow", "location", "expected"), CASES)
def test_a_modifier_counts_wherever_it_is_typed(place, dr, blow, location, expected):
    if place == "editor":
        sheet = editor.with_traits(editor.opened(body(), 4), dr).sheet()
    else:
        sheet = body(**{place: dr})
    assert injury(sheet, blow, location) == expected


def test_hardened_dr_is_not_wholly_ignored():
    game = duel(fighter(), body("DR 300 (Hardened 1); DR 50")).game
    damage = Damage(dice=Dice(1), type="pi", ignores_dr=True)
    hit = Hit(victim="bob", basic=9, damage=damage, location=EDITION.of(game).torso)
    assert resistance(game, hit).dr == 3


def test_a_printed_total_includes_the_trait():
    sheet = body("DR 10 (Hardened 1); DR 5 (Limited, Cold)", "DR 12")
    assert injury(sheet, "20 cr") == 8
    assert injury(sheet, "20(2) pi") == 9
    assert injury(sheet, "20 burn", kinds=["cold"]) == 3


@pytest.mark.parametrize("dr", ["DR 2 (8 vs. fire)", "DR 2 (+6 vs. fire)"])
def test_more_dr_against_a_kind(dr):
    sheet = body(scores=dr)
    assert (injury(sheet, "9 burn"), injury(sheet, "9 burn", kinds=["cold"])) == (1, 7)


@pytest.mark.parametrize("edition", [3, 4])
def test_ablative_dr_loses_what_it_stops(edition):
    arena = duel(fighter(), body("Ice Armor (DR 6; Ablative)"), edition=edition)
    full = arena["bob"].hp
    assert hurt(arena, "4 cr")["bob"].hp == full
    assert hurt(arena, "5 cr")["bob"].hp == full - 3


def test_semi_ablative_dr_loses_a_point_for_each_ten_rolled():
    arena = hurt(duel(fighter(), body("DR 25 (Semi-Ablative)")), "24 imp")
    assert hurt(arena, "24 imp")["bob"].hp == 18


def from_gcs(name, modifier, total, level=10):
    feature = {"type": "dr_bonus", "locations": ["torso"], "amount": 1, "per_level": True}
    trait = {"id": "t1", "name": name, "levels": level, "features": [feature]}
    document = character(traits=[trait | {"modifiers": [modifier]}])
    for location in document["settings"]["body_type"]["locations"]:
        if location["id"] == "torso":
            location["calc"]["dr"] = {"all": total}
    return read_gcs(json.dumps(document), "Bob").sheet


@pytest.mark.parametrize("name", ["Damage Resistance", "Salamander Hide"])
def test_limited_dr_is_taken_out_of_the_total_of_gcs(name):
    sheet = from_gcs(name, {"name": "Limited", "local_notes": "Heat/Fire"}, total=12)
    assert (injury(sheet, "5 cr"), injury(sheet, "14 burn")) == (3, 2)


@pytest.mark.parametrize(("total", "left"), [(12, 2), (2, 2)])
def test_an_xml_total_loses_limited_dr_only_if_it_can_hold_it(total, left):
    totals = (Armor(name="Armor", covers=ALL_BUT_THE_EYES, dr=total),)
    armor = with_special_dr(totals, {"Damage Resistance (Limited: Fire)": 10})
    assert sum(layer.dr for layer in armor if Part.TORSO in layer.covers) == left


@pytest.mark.parametrize(
    ("modifiers", "status"),
    [
        ("Tough Skin", "scores"),
        ("Directional, Front", "scores"),
        ("Directional: Back", "reminder"),
        ("Limited: Cold, Fire", "played"),
        ("Limited", "reminder"),
        ("Absorption", "reminder"),
    ],
)
def test_status(modifiers, status):
    assert trait_status(f"Damage Resistance ({modifiers})") == status
