"""The scores of a stat block."""

import pytest

from blocks import dr, read, told
from passado.model.sheet import Part


@pytest.mark.parametrize(
    "text",
    [
        "HP 8/12",
        "HP: 8 / 12",
        "HP 12/8",
        "HP 8 of 12",
        "HP 12 (8 left)",
        "HP 12 (currently 8)",
        "HP 8 (max 12)",
        "Max HP 12; Current HP 8",
        "Current HP 8/12",
        "HP 8; Max HP 12",
    ],
)
def test_current_and_full_hit_points(text):
    imported = read(text)
    assert (imported.sheet.hp, imported.injury, len(imported.warnings)) == (12, 4, 1)


def test_hit_points_below_zero_and_spent_fatigue():
    imported = read("HP -3/12; FP 7/11.")
    assert (imported.injury, imported.sheet.fp, imported.fatigue) == (15, 11, 4)


@pytest.mark.parametrize(
    "scores",
    [
        "ST-12, DX-11, IQ-9, HT-13",
        "ST/DX/IQ/HT: 12/11/9/13",
        "ST DX IQ HT\n12 11 9 13",
        "| ST | DX | IQ | HT |\n|:--|:--|:--|:--|\n| 12 | 11 | 9 | 13 |",
        "[b]ST[/b] 12 [b]DX[/b] 11 [b]IQ[/b] 9 [b]HT[/b] 13",
        "<b>ST</b>&nbsp;12<br><b>DX</b> 11<br>IQ 9<br>HT 13",
        "*ST:* 12 • *DX:* 11 • *IQ:* 9 • *HT:* 13",
        "Str 12, Dex 11, Int 9, Health 13",
        "Attributes: ST 12 [20 points]; DX 11 [20]; IQ 9 [-20]; HT 13 [30].",
    ],
)
def test_attributes_in_any_layout(scores):
    imported = read("", scores)
    sheet = imported.sheet
    assert (sheet.st, sheet.dx, sheet.iq, sheet.ht, imported.warnings) == (12, 11, 9, 13, ())


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("HP 1,200", "hp", 1200),
        ("HP 1.200", "hp", 1200),
        ("HP 10-14", "hp", 12),
        ("Speed 5 1/4", "basic_speed", 5.25),
        ("Speed 5 ¾", "basic_speed", 5.75),
        ("Will/Per 12", "per", 12),
        ("Air Move 12; Move 2", "move", 2),
        ("Traits: HP +4.", "hp", 14),
        ("HP 12.\nTraits: HP +2.", "hp", 12),
        ("Traits: Per-1.", "per", 9),
        ("Traits: Basic Move +1; Basic Speed +1.", "move", 7),
        ("Encumbrance: Medium (2)", "move", 3),
        ("Carrying 30 lbs.", "dodge", 7),
        ("Light encumbrance.", "encumbrance", 1),
        ("Size 3 hexes", "hexes", 3),
        ("SM-2", "size", -2),
        ("Size +2", "size", 2),
        ("Notes: Big.\nHP 20", "hp", 20),
        ("Bite (12): 1d cut.\nDodge 11; Move 7.", "move", 7),
        ("Bite (12): 1d cut. Will-2 or be stunned.", "will", 10),
        ("Dodge 11 (with shield).\nEquipment: Small Shield.", "dodge", 10),
    ],
)
def test_other_scores(text, key, value):
    assert getattr(read(text).sheet, key) == value


@pytest.mark.parametrize(
    ("text", "torso", "arm", "skull"),
    [
        ("DR 3 torso only", 3, 0, 0),
        ("DR 4 (torso), 2 (limbs)", 4, 2, 0),
        ("DR 4 torso, 2 limbs", 4, 2, 0),
        ("DR 4 torso/2 limbs", 4, 2, 0),
        ("DR 4 (torso); DR 2 (arms and legs)", 4, 2, 0),
        ("DR: Torso 4, Arms 2", 4, 2, 0),
        ("DR 3 (5 on skull)", 3, 3, 5),
        ("DR 3 (skull 5)", 3, 3, 5),
        ("DR 3 (+2 on skull)", 3, 3, 5),
        ("DR 5 (torso, head), 1 elsewhere", 5, 1, 5),
        ("DR 3 (none on the head)", 3, 3, 0),
        ("DR 2 (thick hide)", 2, 2, 2),
        ("Traits: Toughness (DR 1)", 1, 1, 1),
        ("Traits: Damage Resistance 2 (Tough Skin, -40%)", 2, 2, 2),
    ],
)
def test_dr_by_location(text, torso, arm, skull):
    imported = read(text)
    found = [dr(imported.sheet, part) for part in (Part.TORSO, Part.ARM, Part.SKULL)]
    assert (found, imported.warnings) == ([torso, arm, skull], ())


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Move 5 (Water 3)", "Move: “Water 3” was not used; Move is 5."),
        ("Move 6/12", "Move: “/12” was not used; Move is 6."),
        ("Will N/A", "Will: “N/A” was not used; Will is 10."),
        ("Traits: ST +2", "ST: “+2” was not used; ST is 10."),
        ("HP: lots", "“HP: lots” was not used; HP is 10."),
        ("Dodge 9 (11 vs. arrows)", "Dodge: “11 vs. arrows” was not used; Dodge is 9."),
        ("DR 2 (10 vs. arrows)", "DR: “10 vs. arrows” was not used; DR is 2 everywhere."),
        ("Tactics: Ambush.", "“Tactics: Ambush” was not used; it is kept in the notes."),
    ],
)
def test_a_note_names_what_was_not_used_and_what_was(text, note):
    assert told(read(text)) == note
