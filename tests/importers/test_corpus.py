"""Real GCS and GCA files against the scores stored in them. They are kept outside the project."""

import json
import re
from pathlib import Path

import pytest

from arena import duel, fighter
from passado.armory.bodies import is_human
from passado.catalog import game_of
from passado.editions.fourth.damage import protection
from passado.engine.questions import Choose
from passado.errors import BadFile
from passado.importers.sheets import read_sheet
from passado.model.sheet import Part, Sheet
from passado.model.state import State
from passado.views.proposing import first_attack

CORPUS = Path(__file__).parents[3] / "shared" / "corpus" / "gcs"
if not CORPUS.is_dir():
    pytest.skip("the sample files are not beside the project", allow_module_level=True)

GCA = {
    "artillery_mage.gca5": (4, 7, 1, "quarterstaff", 11, "1d+1 cr", 14),
    "bjorn_fantasy_grounds.xml": (6, 10, 5, "broadsword", 16, "1d+2 cut", 3),
    "gargoyle.gca5": (7, 9, 2, "knobbed-club", 12, "1d+3 cr", 5),
    "rampage.gca5": (6, 11, 37, "revolver-357m", 15, "3d-1 pi", 7),
}
"""Move, Dodge, torso DR, the first attack, and how many attacks the file has in use."""
EXPECTED = json.loads((CORPUS / "expected.json").read_text("utf-8"))
READABLE = [name for name, sheet in EXPECTED.items() if sheet["version"] in (2, 3, 4, 5)]
IN_THE_SCORES = {
    "de_custom_body_v4.gcs": 1,
    "de_shield_v4.gcs": 3,
    "fencer_v5.gcs": 2,
    "goblin_leader_v2.gcs": 1,
    "knight_v5.gcs": 2,
}
"""The Defense Bonus of the files that add it to every stored defense."""


def score(text):
    number = re.match(r"\d+", text or "")
    return (number and int(number[0])) or None


@pytest.mark.parametrize("name", READABLE)
def test_scores(name):
    sheet, expected = read_sheet(CORPUS / name).sheet, EXPECTED[name]
    assert sheet.name == expected["name"].strip()
    for key in expected.keys() & {"st", "dx", "iq", "ht", "hp", "fp", "basic_speed", "basic_move"}:
        assert getattr(sheet, key) == expected[key]
    if dodges := expected.get("dodge_by_encumbrance"):
        assert sheet.dodge == dodges[sheet.encumbrance] - IN_THE_SCORES.get(name, 0)
    torso = sum(armor.dr for armor in sheet.armor if Part.TORSO in armor.covers)
    assert torso == (expected.get("torso_dr") or 0)
    assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet


def rows_of(node):
    """The hit locations that a file stores, wherever its version keeps them."""
    settings = node.get("settings", {})
    return (settings.get("body_type") or settings.get("hit_locations") or {}).get("locations", [])


@pytest.mark.parametrize("name", READABLE)
def test_dr_and_penalty_by_location(name):
    """expected.json has only the torso's, so these come from the file itself."""
    arena = duel(read_sheet(CORPUS / name).sheet, fighter(), yards=3)
    figure, rows = arena["ann"], rows_of(json.loads((CORPUS / name).read_text("utf-8-sig")))
    stored = {}
    for row in rows:
        dr = row.get("calc", {}).get("dr", {})
        stored.setdefault(row["id"], []).append(dr.get("all", 0) if isinstance(dr, dict) else dr)
    if not is_human(row["table_name"] for row in rows):
        plan = {
            own.name: (
                own.penalty,
                sum(protection(game_of(State()), figure, own.part, "", own=own)),
            )
            for own in figure.sheet.plan
        }
        assert plan == {
            row["table_name"]: (row.get("hit_penalty", 0), stored[row["id"]][0]) for row in rows
        }
        rolled = sorted(total for own in figure.sheet.plan for total in own.rolls)
        assert rolled == list(range(3, 3 + sum(row.get("slots", 0) for row in rows)))
        return
    # A beast's traits may put its own table in place of the file's human one. Its DR must stay.
    for own in figure.sheet.plan:
        dr = sum(protection(game_of(State()), figure, own.part, "", own=own))
        assert dr == min(stored[own.part]), own.name
    for part in stored.keys() & set(Part):
        assert sum(protection(game_of(State()), figure, Part(part), "")) == min(stored[part]), part


CANNOT_PARRY = {("Tail Strike", "1d+1 cr"), ("", "4d+9 cr")}
"""Strikers with the Cannot Parry modifier, which their stored lines ignore."""
AT_DEFAULT = {"de_custom_body_v4.gcs": 20, "no_torso_v5.gcs": 10, "overloaded_v4.gcs": 10}


def unmarked(damage):
    """The damage without the marks that come from its trait's modifiers."""
    return str(damage and damage.but(knockback=1, wounds=True))


@pytest.mark.parametrize("name", READABLE)
def test_every_attack_and_defense(name):
    sheet, folded = read_sheet(CORPUS / name).sheet, IN_THE_SCORES.get(name, 0)
    modes = {
        (mode.usage, mode.skill, mode.damage_text or unmarked(mode.damage), mode.parry)
        for weapon in sheet.weapons
        for mode in weapon.modes
    }
    blocks = {weapon.name: weapon.block for weapon in sheet.weapons}
    for attack in EXPECTED[name]["weapons"]:
        if attack.get("block") == "19":
            # Cloak 14 with Combat Reflexes.
            assert blocks[attack["name"]] == 11
            continue
        parry = score(attack.get("parry"))
        usage, level = attack.get("usage", ""), attack.get("level", 0)
        parry = None if (usage, attack["damage"]) in CANNOT_PARRY else parry
        level = level or AT_DEFAULT.get(name, 0)
        assert (usage, level, attack["damage"], parry and parry - folded) in modes
        if block := score(attack.get("block")):
            assert blocks[attack["name"]] == block - folded


@pytest.mark.parametrize(
    ("name", "favorite", "level", "bonus"),
    [
        ("knight_v5.gcs", "thrusting-broadsword", 1, 2),
        ("crusader_v5.gcs", "longsword", 2, 2),
        ("fencer_v5.gcs", "edged-rapier", 0, 2),
        ("goblin_leader_v2.gcs", "saber", 1, 1),
        ("monk_v5.gcs", "punch", 0, 0),
        ("overloaded_v4.gcs", "large-knife", 3, 0),
    ],
)
def test_favorite_load_and_shield(name, favorite, level, bonus):
    sheet = read_sheet(CORPUS / name).sheet
    assert (sheet.weapons[0].id, sheet.encumbrance) == (favorite, level)
    assert sum(weapon.shield_bonus for weapon in sheet.weapons) == bonus


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - READABLE))
def test_the_oldest_forms_are_refused(name):
    with pytest.raises(BadFile, match="current GCS"):
        read_sheet(CORPUS / name)


@pytest.mark.parametrize("name", GCA)
def test_gca_and_fantasy_grounds(name):
    sheet = read_sheet(CORPUS.parent / "gca" / name).sheet
    *expected, attacks = GCA[name]
    torso = sum(armor.dr for armor in sheet.armor if Part.TORSO in armor.covers)
    weapon, mode = sheet.weapons[0], sheet.weapons[0].modes[0]
    assert [sheet.move, sheet.dodge, torso, weapon.id, mode.skill, str(mode.damage)] == expected
    assert sum(len(each.modes) for each in sheet.weapons) >= attacks


def played_out(arena):
    while arena.question:
        arena.fight.choose() if isinstance(arena.question, Choose) else arena.fight.roll(None)
    return arena


@pytest.mark.parametrize(
    "path", [*(f"gcs/{name}" for name in READABLE), *(f"gca/{name}" for name in GCA)]
)
def test_each_can_fight_a_round(path):
    sheet = read_sheet(CORPUS.parent / path).sheet
    modes = [mode for weapon in sheet.weapons for mode in weapon.modes]
    arena = duel(sheet, fighter("Spear", skill=16, hp=1000))
    # One demon's only attack is an emanation, which takes no roll, so it slams.
    technique = None if any(not mode.emanates for mode in modes) else "slam"
    assert played_out(arena.attack("bob", technique=technique)).rolls("attack")
    played_out(arena.end())
    before = len(arena.rolls("attack"))
    assert len(played_out(arena.do(first_attack(arena.game, "ann"))).rolls("attack")) == before + 1
    assert played_out(arena.end()).state.round == 2
