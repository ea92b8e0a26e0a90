"""Malf., sights, mounts and fuses, from each kind of sheet."""

import json

import pytest

from gcs_files import attack, character, item
from passado import Refused
from passado.armory import build_sheet
from passado.armory.homemade import own_weapon
from passado.armory.items import Equipment
from passado.importers.gcs import read_gcs
from passado.importers.statblock import read_statblock
from passado.views.shots import gun_features


def from_gcs(name, skill="Guns", damage="5d pi", columns=None, **more):
    usage = attack(skill, 13, damage, id="W1", reach="", range="500/3500", **(columns or {}))
    usage["damage"] = {"type": "pi", "base": "5d"}
    file = character(equipment=[item(name, weapons=[usage], **more)])
    return gun_features(read_gcs(json.dumps(file), "").sheet.weapons[0].modes[0])


@pytest.mark.parametrize(
    ("level", "number"), [("3", 12), ("4", 14), ("5", 16), ("8^", 17), ("", 17)]
)
def test_a_gun_s_malf_follows_its_tech_level(level, number):
    assert from_gcs("Gun", tech_level=level) == [f"Malf. {number}"]


def test_gcs_gives_them_in_columns_notes_and_modifiers():
    features = from_gcs(
        "Rifle",
        columns={"accuracy": "5+2", "strength": "11B†"},
        tech_level="7",
        local_notes="Malf 16.",
        modifiers=[{"id": "f1", "name": "Laser Sight"}],
    )
    assert features == ["Malf. 16", "scope +2", "laser sight", "bipod"]


@pytest.mark.parametrize(
    ("name", "fuse"),
    [("Hand Grenade", ["fuse 4 s"]), ("Stun Grenade", ["fuse 2 s"]), ("Impact Grenade", [])],
)
def test_a_grenade_s_fuse_follows_its_name(name, fuse):
    assert from_gcs(name, "Throwing", "4d cr ex") == fuse


def test_a_stat_block_gives_them_with_nothing_left_over():
    read = read_statblock(
        "Ann\nST 10; DX 10; IQ 10; HT 10.\n"
        "Long Gun (14): 7d pi. Acc 5+2, Range 900/4000, ST 11B†, Malf. 16, laser sight.\n"
        "Petard (12): 3d cr ex. Range 20, Shots T, Fuse 5 seconds."
    )
    gun, petard = (read.sheet.weapon(name).modes[0] for name in ("long-gun", "petard"))
    assert gun_features(gun) == ["Malf. 16", "scope +2", "laser sight", "bipod"]
    assert (gun_features(petard), gun.reminder, petard.reminder) == (["fuse 5 s"], "", "")


def test_the_editor_gives_them_and_refuses_other_words():
    columns = {"yards": "100/900", "accuracy": "4+2"}
    gun = own_weapon("Jezail", "Guns (Rifle)", "4d pi", **columns, features="malf 14, tripod")
    sheet = build_sheet("Ann", equipment=[Equipment(gun)])
    assert gun_features(sheet.weapons[0].modes[0]) == ["Malf. 14", "scope +2", "tripod"]
    with pytest.raises(Refused, match="“bayonet” is not a feature"):
        own_weapon("Jezail", "Guns (Rifle)", "4d pi", **columns, features="bipod, bayonet")


@pytest.mark.parametrize(("guns", "fitted"), [("9mm Pistol", 1), ("9mm Pistol; Shotgun", 0)])
def test_a_sight_listed_apart_goes_on_the_only_gun(guns, fitted):
    sheet = read_statblock(f"Ann\nST 10; DX 10.\nEquipment: {guns}; Laser Sight.").sheet
    assert sum(weapon.modes[0].missile.laser_sight for weapon in sheet.weapons) == fitted
