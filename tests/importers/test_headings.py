"""Units and qualifiers in a table's headings, and its Hidden column."""

import pytest

from blocks import attacks, dr, told
from passado.importers.statblock import read_statblock
from passado.importers.statblock.columns import read_row


def row(*cells):
    return read_row([*((key, "10") for key in ("ST", "DX", "IQ", "HT")), *cells], "Al")


@pytest.mark.parametrize(
    ("heading", "cell", "where"),
    [
        ("Range (ft)", "300/450", "100/150"),
        ("Range\uff08ft\uff09", "300", "100"),
        ("Range in feet", "300", "100"),
        ("Range (miles)", "1/2", "1760/3520"),
        ("Range (ft)", "50 yds", "50"),
        ("Reach (ft)", "6", "1,2"),
        ("Reach [feet]", "6-9", "2,3"),
    ],
)
def test_units_of_a_weapon(heading, cell, where):
    read = row(("Weapon", "Thing"), ("Skill", "12"), ("Damage (imp)", "1d"), (heading, cell))
    assert attacks(read.sheet) == {"Thing": [f"12 1d imp {where}"]}


def test_units_and_places_of_scores():
    cells = {"Move (ft)": "12", "Load (kg)": "20", "DR (head)": "4", "DR": "2", "Arms DR": "1"}
    sheet = row(*cells.items()).sheet
    assert (sheet.move, sheet.load) == (4, 40)
    assert [dr(sheet, part) for part in ("skull", "torso", "arm")] == [4, 2, 1]


@pytest.mark.parametrize("heading", ["HP", "Weapon", "Skill", "Count", "Range", "Shield", "Spear"])
def test_a_strange_qualifier_is_named(heading):
    assert "quux" in told(row((f"{heading} (quux)", "12")))


def test_a_speed_in_feet_is_no_basic_speed():
    read = row(("Speed (ft)", "30"))
    assert (read.sheet.basic_speed, told(read)) == (5, "Speed: “30 ft” was not used; Speed is 5.")


@pytest.mark.parametrize("heading", ["Hidden", "Secret?"])
def test_hidden(heading):
    cells = ("yes", "TRUE", "x", "1", "behind the door", "", "No", "FALSE", "0", "-")
    assert [row((heading, cell)).hidden for cell in cells] == [True] * 5 + [False] * 5


def test_hidden_in_a_block():
    assert read_statblock("Thief\nST 9; DX 9\nHidden: yes").hidden
