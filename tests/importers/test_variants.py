"""Text round a stat block that is about another figure, or about none."""

import pytest

from blocks import attacks, dr, told
from passado import read_sheets
from passado.importers.statblock import read_statblock

GUARD = """\
Guard
ST 11; DX 11; IQ 10; HT 11
Skills: Spear-12; Shield-12
Equipment: Spear; Medium Shield
"""
WOLF = "Wolf\nST 10; DX 12; IQ 4; HT 12\nBite (14): 1d-2 cut. Reach C.\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "foes.txt").write_text(text, "utf-8")
        return read_sheets(tmp_path / "foes.txt")

    return read


@pytest.mark.parametrize(
    "variant",
    [
        "\nSergeant\nST 13; HP 15; DR 4",
        "Sergeant\nDR 4; ST 13; HP 15",
        "\nSergeant\nAs Guard, but ST 13, HP 15, DR 4",
        "Sergeant: same as above, with ST 13, HP 15 and DR 4",
        "\n## Sergeant\nAs a guard, except ST 13, DX 11, IQ 10, HT 11, HP 15, DR 4",
    ],
)
def test_a_named_variant_is_a_second_figure(read, variant):
    guard, sergeant, wolf = read(f"{GUARD}{variant}\n\n{WOLF}")
    assert (guard, wolf) == (read_statblock(GUARD), read_statblock(WOLF))
    sheet = sergeant.sheet
    assert (sheet.name, sheet.st, sheet.dx, sheet.hp) == ("Sergeant", 13, 11, 15)
    assert (dr(sheet, "torso"), attacks(sheet)["Spear"][0]) == (4, "12 1d+2 imp 1")
    assert "variant of Guard" in told(sergeant)


def test_a_variant_finds_its_base_by_name_and_changes_its_lists(read):
    *_, scout = read(f"{GUARD}\n{WOLF}\nScout\nAs Guard, but no shield, Spear-14")
    assert (list(attacks(scout.sheet)), scout.sheet.skills["Spear"]) == (["Spear"], 14)


def test_a_variants_skill_reaches_an_attack_that_it_inherits(read):
    _, chief = read("Orc\nST 12; DX 10\nAxe (12): 2d cut\nChief: as above, but Axe-15")
    assert attacks(chief.sheet) == {"Axe": ["15 2d cut 1"]}


@pytest.mark.parametrize(
    "aside",
    [
        "The leader has HP 15, DR 3 and Broadsword-14",
        "Leader - HP 15, DR 3",
        "One carries a crossbow",
        "If alarmed, Move 8",
        "Guard priest IQ 12, FP 15",
        "Notes: The big one has ST 12. HP 14. DR 2",
        "Cub\nSame as Lion, but HP 3",
    ],
)
def test_an_aside_changes_nothing_and_is_quoted(read, aside):
    (guard,) = read(GUARD + aside)
    assert guard.sheet.but(notes="") == read_statblock(GUARD).sheet
    assert " ".join(aside.removeprefix("Notes: ").split()) in told(guard)


@pytest.mark.parametrize("rest", ["He has HP 14.", "\nSecondary Characteristics\nHP 14"])
def test_more_about_the_same_figure_is_no_variant(read, rest):
    assert [each.sheet.hp for each in read(f"Wolf\nST 9; DX 9; IQ 4; HT 9\n{rest}")] == [14]


def test_where_one_figure_is_needed_a_variant_is_quoted():
    wolf = read_statblock(f"{WOLF}\nDire Wolf\nAs Wolf, but ST 16, HP 18")
    assert (wolf.sheet.hp, "Dire Wolf ST 16, HP 18" in told(wolf)) == (10, True)


@pytest.mark.parametrize(
    "heading", ["Room 4: The Spear Hall\n", "## 12. Crypt\n\n", "Area B\nIt is dark here.\n"]
)
def test_a_rooms_heading_is_no_name(read, heading):
    assert [each.sheet.name for each in read(heading + WOLF)] == ["Wolf"]
    guard, wolf = read(f"{GUARD}\n{heading}{WOLF}")
    assert (guard, wolf.sheet.name) == (read_statblock(GUARD), "Wolf")
    assert heading.lstrip("# ").partition("\n")[0] in told(wolf)
