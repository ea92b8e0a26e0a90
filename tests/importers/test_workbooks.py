"""Roster tables in workbooks."""

from datetime import date

import pytest

from blocks import attacks, told
from passado import read_sheets
from passado.errors import BadFile
from workbooks import Hidden, Merged, ods, xlsx, zipped

HEADINGS = ["Name", "Count", "ST", "DX", "IQ", "HT", "Speed", "Weapon", "Skill", "Damage", "Reach"]
INES = ["Inês", 2, 12, 11, 10, 10, 5.75, "Sword", 14, "sw+1 cut", 1.2]
both_kinds = pytest.mark.parametrize("workbook", [xlsx, ods])


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "band").write_bytes(data)
        return read_sheets(tmp_path / "band")

    return read


@both_kinds
def test_a_table_under_a_title(read, workbook):
    ines, twin = read(workbook({"Band": [["The band"], [], HEADINGS, INES]}))
    assert (ines.sheet.name, ines.sheet.basic_speed, ines.warnings) == ("Inês", 5.75, ())
    assert (attacks(ines.sheet), twin) == ({"Broadsword": ["14 1d+3 cut 1,2"]}, ines)


@both_kinds
def test_every_sheet_is_read_or_named(read, workbook):
    sheets = {
        "Loot": [["Gold", 12]],
        "Band": [HEADINGS, INES],
        "Chief": [["Ogre"], ["ST", 20, "HP", 25], ["DX", 10, "Will", 9]],
        "Sheet4": [],
    }
    figures = read(workbook(sheets))
    assert [(each.sheet.name, each.sheet.hp) for each in figures[1:]] == [
        ("Inês", 12),
        ("Ogre", 25),
    ]
    assert told(figures[0]) == "The sheet “Loot” has no roster table, and was left out."


@both_kinds
def test_a_hidden_sheet_is_named_and_left_out(read, workbook):
    first, _ = read(workbook({"Old": [HEADINGS, INES], "New": [HEADINGS, INES]}, hidden=["Old"]))
    assert "“Old” is hidden" in told(first)


@both_kinds
def test_a_date_is_refused_with_its_sheet_row_and_heading(read, workbook):
    with pytest.raises(BadFile, match="sheet “Band”: row 2: Reach is “2024-01-02”"):
        read(workbook({"Band": [HEADINGS, [*INES[:-1], date(2024, 1, 2)]]}))


@pytest.mark.parametrize(
    "cell", [b'<c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', b'<c r="C2"><f>B2</f><v/></c>']
)
def test_a_formula_with_no_result_is_named(read, cell):
    (ann,) = read(xlsx({"Band": [["Name", "ST", "HP"], ["Ann", 12, cell]]}))
    assert (ann.sheet.hp, "count as empty: C2" in told(ann)) == (12, True)


@both_kinds
def test_a_hidden_row_is_named_and_left_out(read, workbook):
    (bo,) = read(workbook({"Band": [["Name", "ST", "DX"], Hidden(["Al", 9, 9]), ["Bo", 8, 8]]}))
    assert (bo.sheet.name, "row 2, “Al”, is hidden" in told(bo)) == ("Bo", True)


@both_kinds
def test_a_merged_cell_counts_for_all_that_it_covers(read, workbook):
    rows = [
        [Merged("The band", columns=4)],
        ["Name", "Side", "ST", "DX"],
        ["Al", Merged("Red", rows=2), Merged(12, columns=2), ""],
        ["Bo", "", 9, 8],
    ]
    figures = [(each.side, each.sheet.st, each.sheet.dx) for each in read(workbook({"A": rows}))]
    assert figures == [("Red", 12, 12), ("Red", 9, 8)]


@both_kinds
def test_a_name_merged_over_rows_is_one_figure_with_a_weapon_on_each(read, workbook):
    rows = [
        ["Name", "ST", "Weapon", "Skill"],
        [Merged("Al", rows=2), Merged(12, rows=2), "Axe", 13],
        ["", "", "Sling", 11],
    ]
    (al,) = read(workbook({"A": rows}))
    assert [(w.name, w.modes[0].skill) for w in al.sheet.weapons[:2]] == [
        ("Axe", 13),
        ("Sling", 11),
    ]


FAR_IN_ODS = b'<table:table-cell table:number-columns-repeated="999999" office:value="1"/>'
REFUSED = {
    "span 17,179,869,184 cells": xlsx({"A": [HEADINGS, [b'<c r="XFD1048576"><v>1</v></c>']]}),
    "span 1,999,998 cells": ods({"A": [HEADINGS, [FAR_IN_ODS]]}),
    "limit of 20 MB": zipped({"xl/workbook.xml": " " * 21_000_000}),
    "damaged or locked": xlsx({"A": [HEADINGS, INES]})[:-99],
    "damaged workbook": zipped({"xl/workbook.xml": "<workbook"}),
    "an archive or an office document": zipped({"word/document.xml": ""}),
    "no sheet has a row": xlsx({"A": [["Gold", 12]]}),
    "old or password-protected": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(read, cause):
    with pytest.raises(BadFile, match=cause):
        read(REFUSED[cause])
