"""GCS's switches, levels, own attributes and weapon columns, as its source defines them."""

import json

import pytest

from arena import duel, fighter
from gcs_files import attack, body, bonuses, character, item, shield, sword, warned
from passado import Attack, Refused
from passado.combat.base.hooks import MASTERY, Wielding
from passado.combat.body.ammunition import shots_left
from passado.combat.body.held_items import reaches
from passado.importers.sheets import read_sheet
from passado.model.sheet import Part
from passado.traits.registry import known_traits
from passado.traits.self_control import self_control
from passado.traits.strength import LEFT_OUT, ON_EVERY_ATTACK
from passado.views.attack_card import attack_card


@pytest.fixture
def read(tmp_path):
    def read(**fields):
        (path := tmp_path / "fighter.gcs").write_text(json.dumps(character(**fields)))
        return read_sheet(path)

    return read


def bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount} | more


def gun(damage="2d pi", **columns):
    recipe = {"type": "pi", "base": "2d"}
    usage = attack("Guns", 14, damage, id="W1", reach="", range="100/900") | {"damage": recipe}
    return item("Gun", 5, weapons=[usage | columns])


def modes(imported):
    return imported.sheet.weapons[0].modes


@pytest.mark.parametrize(("on", "size"), [(False, 0), (True, 3)])
@pytest.mark.parametrize("holder", ["features", "modifiers"])
def test_a_switchable_feature_follows_its_rows_switch(read, on, size, holder):
    features = [bonus("sm", 3, switchable=True)]
    held = features if holder == "features" else [{"name": "Huge", "features": features}]
    imported = read(traits=[{"name": "Growth", "switched_on": on, holder: held}])
    assert imported.sheet.size == size and warned(imported, "Switched off") != on


@pytest.mark.parametrize(("on", "db"), [(False, 0), (True, 2)])
def test_a_shields_switched_bonus_is_neither_added_nor_taken_out_while_off(read, on, db):
    board = shield(10 + db, [each | {"switchable": True} for each in bonuses(2)])
    sheet = read(dodge=9 + db, equipment=[board | {"switched_on": on}]).sheet
    assert (sheet.dodge, sheet.weapons[0].block, sheet.weapons[0].shield_bonus) == (9, 10, db)


def test_a_trait_has_its_calculated_level(read):
    row = {"name": "Hard to Kill", "can_level": True, "levels": 1, "calc": {"current_level": 3}}
    sheet = read(traits=[row | {"features": [bonus("sm", 1, per_level=True)]}]).sheet
    assert (sheet.traits["Hard to Kill"], sheet.size) == (3, 3)


@pytest.mark.parametrize(
    "zero", [{"can_level": True}, {"levels": "0"}, {"levels": 2, "calc": {"current_level": 0}}]
)
def test_a_trait_at_level_zero_does_nothing(read, zero):
    magery = {"name": "Magery", "can_level": True, "base_points": 5}
    sheet = read(traits=[{"name": "Extra Attack"} | zero, magery]).sheet
    assert (sheet.extra_attacks, sheet.traits) == (0, {"Magery": 0})


@pytest.mark.parametrize(
    ("modifier", "size"), [({"levels": 2}, 2), ({"use_level_from_trait": True}, 4), ({}, 0)]
)
def test_a_trait_modifiers_feature_goes_by_its_own_level(read, modifier, size):
    modifier = modifier | {"name": "Big", "features": [bonus("sm", 1, per_level=True)]}
    assert (
        read(traits=[{"name": "Growth", "levels": 4, "modifiers": [modifier]}]).sheet.size == size
    )


def test_an_items_level_multiplies_its_features_and_its_modifiers(read):
    features = [bonus("sm", 1, per_level=True)]
    belt = item("Belt", level=2, features=features, modifiers=[{"features": features}])
    assert read(equipment=[belt]).sheet.size == 4


def test_a_hurt_fighter_keeps_the_sheets_own_move_and_dodge(read):
    scores = [each for each in character()["attributes"] if each["attr_id"] != "hp"]
    scores += [{"attr_id": key, "calc": {"value": n}} for key, n in (("dodge", 11), ("move", 9))]
    scores += [{"attr_id": "hp", "calc": {"value": 12, "current": 11}}]
    reflexes = {"name": "Combat Reflexes", "features": bonuses(1)}
    sheet = read(attributes=scores, traits=[reflexes]).sheet
    assert (sheet.dodge, sheet.move) == (11, 9)


@pytest.mark.parametrize(
    ("written", "yards"),
    [
        ("2/6 mi", (3520, 0, 10560)),
        ("30-440", (None, 30, 440)),
        ("100/30-1,200", (100, 30, 1200)),
        ("0.5-2 mi", (None, 880, 3520)),
        ("x15/x20", (210, 0, 280)),
        ("1/2D 50, Max 90", (50, 0, 90)),
        ("B402", (None, 0, None)),
    ],
)
def test_ranges(read, written, yards):
    missile = modes(read(equipment=[gun(range=written) | {"rated_strength": 14}]))[0].missile
    assert (missile.half_range, missile.min_range, missile.max_range) == yards


def test_nothing_within_the_least_range_can_be_shot(read):
    sheet = read(equipment=[gun(range="10-440")]).sheet
    with pytest.raises(Refused, match="least range of 10 yards"):
        duel(sheet, fighter(), yards=9).do(Attack(foe="bob", weapon="gun", approach=False))
    shot = attack_card(duel(sheet, fighter(), yards=10).game, Attack(foe="bob", weapon="gun"))
    assert shot.refusal is None


@pytest.mark.parametrize(
    ("columns", "values", "noted"),
    [
        ({"shots": "4x3s(10)"}, {"shots": 4, "reload": 10}, True),
        ({"shots": "1,000(5)"}, {"shots": 1000, "reload": 5}, False),
        ({"shots": "2 FP"}, {"shots": 0}, True),
        ({"accuracy": "5+2"}, {"accuracy": 5}, False),
        ({"rate_of_fire": "Jet"}, {"rate": 1}, False),
        ({"rate_of_fire": "9#", "recoil": "3"}, {"rate": 9, "recoil": 1}, False),
    ],
)
def test_a_column_is_used_or_named(read, columns, values, noted):
    imported = read(equipment=[gun(**columns)])
    assert modes(imported)[0].missile.model_dump(include=set(values)) == values
    assert warned(imported, f"“{next(iter(columns.values()))}”") == noted


@pytest.mark.parametrize(("mode", "fired"), [(0, 1), (1, 4)])
def test_two_rates_of_fire_are_two_modes_and_full_auto_fires_a_quarter(read, mode, fired):
    imported = read(equipment=[gun(rate_of_fire="3/15!", shots="30(3)")])
    assert [each.missile.rate for each in modes(imported)] == [3, 15]
    arena = duel(imported.sheet, fighter(), yards=10)
    arena.fight.do(Attack(foe="bob", weapon="gun", mode=mode), dice=15)
    assert shots_left(arena["ann"], imported.sheet.weapons[0]) == 30 - fired


def test_three_sided_dice_become_six_sided_ones_of_their_average(read):
    imported = read(calc=character()["calc"] | {"thrust": "1d3+1"}, equipment=[gun("7d3+1 pi")])
    # Averages of 3 and 15.
    assert (str(imported.sheet.thrust), str(modes(imported)[0].damage)) == ("1d", "4d+1 pi")
    assert warned(imported, "1d3+1") and warned(imported, "7d3+1")


@pytest.mark.parametrize(
    ("name", "stored", "yards"),
    [
        ("Maul", "1-4", (1, 2, 3, 4)),
        ("Shiv", "C,1-2", (0, 1, 2)),
        ("Stick", "1", (1, 2, 3)),
        ("Halberd", "2-3", (2, 3, 4, 5)),
    ],
)
def test_a_giants_size_counts_once_in_a_weapons_reach(read, name, stored, yards):
    maul = item(name, weapons=[attack("Two-Handed Axe/Mace", 12, "5d cr", reach=stored)])
    sheet = read(profile={"SM": 3}, equipment=[maul]).sheet
    giant = duel(sheet, fighter(), yards=6)["ann"]
    assert reaches(giant, sheet.weapons[0], sheet.weapons[0].modes[0]) == yards


def arms(left, right, ids=("arm", "arm")):
    others = [each for each in body()["body_type"]["locations"] if each["id"] != Part.ARM]
    sides = zip(ids, ("Left Arm", "Right Arm"), (left, right), strict=True)
    own = [{"id": key, "table_name": name, "calc": {"dr": {"all": dr}}} for key, name, dr in sides]
    return {"body_type": {"locations": others + own}}


@pytest.mark.parametrize("edition", [4, 3])
@pytest.mark.parametrize("ids", [("arm", "arm"), ("left_arm", "right_arm")])
@pytest.mark.parametrize(("location", "injury"), [("left-arm", 4), ("right-arm", 1)])
def test_each_side_has_its_own_dr(read, ids, location, injury, edition):
    sheet = read(settings=arms(1, 4, ids)).sheet
    arena = duel(fighter("Mace", skill=18), sheet, edition=edition)
    arena.fight.do(Attack(foe="bob", location=location), dice=8)
    arena.answer(defense="none", damage=5)
    assert arena["bob"].sheet.hp - arena["bob"].hp == injury


def test_a_creatures_legs_of_one_id_keep_their_own_dr_and_an_inner_location_is_kept(read):
    def row(key, name, dr, **more):
        return {"id": key, "table_name": name, "slots": 8, "calc": {"dr": {"all": dr}}} | more

    inner = {"locations": [row("gland", "Gland", 7)]}
    rows = [row("leg", "Foreleg", 5), row("leg", "Hindleg", 2, sub_table=inner)]
    plan = read(settings={"body_type": {"locations": rows}}).sheet.plan
    assert [(each.name, each.dr) for each in plan] == [("Foreleg", 5), ("Hindleg", 2), ("Gland", 7)]


BURST = "2d [1d] cr ex"


@pytest.mark.parametrize("where", ["damage", "notes", "line"])
def test_a_bullet_with_an_exploding_follow_up_is_a_bullet(read, where):
    slugger = {
        "damage": gun(f"4d(2) pi++ + follow-up {BURST}"),
        "notes": gun("4d(2) pi++", usage_notes=f"Follow-up {BURST}"),
        "line": gun("4d(2) pi++"),
    }[where]
    if where == "line":
        slugger["weapons"] += gun(BURST, usage="Follow-Up")["weapons"]
    imported = read(equipment=[slugger])
    (mode,) = modes(imported)
    assert (str(mode.damage), mode.explodes) == ("4d(2) pi++", False)
    assert BURST in mode.reminder and warned(imported, BURST)


def test_every_dart_of_a_bundle_can_be_thrown(read):
    sheet = read(equipment=[gun(shots="T(1)") | {"quantity": 5}]).sheet
    assert sum(not weapon.natural for weapon in sheet.weapons) == 5


def test_weapon_master_covers_the_skill_that_its_bonus_is_for(read):
    bonus = {"type": "weapon_bonus", "name": {"compare": "is", "qualifier": "broadsword"}}
    trait = {"name": "Weapon Master (Rapier)", "features": [bonus]}
    arena = duel(read(traits=[trait], equipment=[sword()]).sheet, fighter())
    weapon = arena["ann"].sheet.weapon("broadsword")
    assert MASTERY.first(arena.game, Wielding(arena["ann"], weapon, weapon.modes[0]))


def test_a_self_control_number_is_kept(read):
    [berserk] = known_traits(read(traits=[{"name": "Berserk", "cr": 9}]).sheet.traits)
    assert self_control(berserk) == 9


@pytest.mark.parametrize(
    ("counted", "modifiers", "mark"),
    [
        (True, [], None),
        (False, [], LEFT_OUT),
        (True, [{"name": "One Attack Only", "notes": "Bite"}], ON_EVERY_ATTACK),
    ],
)
def test_striking_st_is_marked_where_the_file_miscounts_it(read, counted, modifiers, mark):
    features = [{"type": "attribute_bonus", "attribute": "st", "amount": 3}] * counted
    trait = {"name": "Striking ST", "levels": 3, "features": features, "modifiers": modifiers}
    sheet = read(traits=[trait], equipment=[sword()]).sheet
    assert str(sheet.weapon("broadsword").modes[0].damage) == "1d+3 cut"
    assert next((m for m in (LEFT_OUT, ON_EVERY_ATTACK) if m in str(sheet.traits)), None) == mark
