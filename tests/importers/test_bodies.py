"""Shapes, sizes, extra attacks and current wounds, from each kind of file."""

import json

import pytest

from passado import read_sheet
from passado.importers.mook import read_mook
from passado.importers.statblock import read_statblock
from passado.model.sheet import Part


def gcs(tmp_path, locations=(), size=0, hp_left=20, traits=()):
    scores = [{"attr_id": key, "calc": {"value": 12}} for key in ("st", "dx", "iq", "ht")]
    scores.append({"attr_id": "hp", "calc": {"value": 20, "current": hp_left}})
    document = {
        "version": 5,
        "profile": {"name": "Roc", "SM": size},
        "attributes": scores,
        "traits": list(traits),
        "settings": {"body_type": {"locations": list(locations)}},
    }
    (path := tmp_path / "roc.gcs").write_text(json.dumps(document))
    return read_sheet(path)


def place(key, name, slots, penalty, **dr):
    return {
        "id": key,
        "table_name": name,
        "slots": slots,
        "hit_penalty": penalty,
        "calc": {"dr": dr},
    }


def test_a_gcs_table_gives_the_plan_its_rolls_penalties_and_dr(tmp_path):
    table = [
        place("wing", "Wing", 3, -2, all=2, crushing=1),
        place("torso", "Torso", 11, 0, all=4),
        place("wing", "Wing", 2, -2, all=2, crushing=1),
    ]
    wing, torso = gcs(tmp_path, table).sheet.plan
    assert (wing.part, wing.penalty, wing.rolls) == (Part.ARM, -2, (3, 4, 5, 17, 18))
    assert (wing.dr, wing.dr_against) == (2, {"cr": 3})
    assert torso.rolls == tuple(range(6, 17))


def test_a_guess_at_its_hexes_is_owned_up_to(tmp_path):
    imported = gcs(tmp_path, size=3, traits=[{"name": "Horizontal"}])
    assert imported.sheet.hexes == 7
    assert any("fill 7 hexes" in warning for warning in imported.warnings)


def test_current_wounds_and_extra_attacks_come_in(tmp_path):
    imported = gcs(tmp_path, hp_left=13, traits=[{"name": "Extra Attack", "levels": 2}])
    assert (imported.injury, imported.sheet.hp, imported.sheet.extra_attacks) == (7, 20, 2)


@pytest.mark.parametrize(
    ("written", "hexes"),
    [("SM +1 (3 hexes).", 3), ("SM +1.\nTraits: Quadruped.", 2), ("SM +1.", 1)],
)
def test_a_stat_block_states_or_implies_its_hexes(written, hexes):
    assert read_statblock(f"Beast\nST 20; DX 10; IQ 3; HT 11; {written}").sheet.hexes == hexes


def test_a_mook_with_a_range_shoots():
    (mode,) = read_mook("Slinger: skill 11, 1d+1 pi, Range 60").sheet.weapons[0].modes
    assert (mode.melee, mode.missile.max_range, mode.parry) == (False, 60, None)


def test_a_quadruped_has_a_place_for_every_roll_and_no_arms():
    plan = read_statblock("Dog\nST 9; DX 11; IQ 4; HT 12.\nTraits: Quadruped.").sheet.plan
    assert sorted(total for part in plan for total in part.rolls) == list(range(3, 19))
    assert {"Foreleg", "Hindleg", "Tail"} <= {part.name for part in plan}


HUMANOID = [place("arm", "Arm", 4, -2), place("torso", "Torso", 8, 0), place("leg", "Leg", 4, -2)]


def test_a_winged_quadruped_left_on_the_human_table_gets_its_own(tmp_path):
    names = ("Horizontal", "No Fine Manipulators", "Extra Legs (4)", "Flight (Winged)")
    imported = gcs(tmp_path, HUMANOID, traits=[{"name": name} for name in names])
    parts = {part.name for part in imported.sheet.plan}
    assert {"Wing", "Foreleg"} <= parts and not {"Arm", "Hand"} & parts
    assert any("Winged quadruped" in warning for warning in imported.warnings)


def test_extra_legs_alone_leave_the_human_table(tmp_path):
    assert gcs(tmp_path, HUMANOID, traits=[{"name": "Extra Legs (4)"}]).sheet.plan == ()
