import json

from passado import Fight, Hex
from workbooks import xlsx


def test_a_dropped_roster_table_comes_in_whole_and_together(gm, tmp_path):
    path = tmp_path / "band.csv"
    path.write_text("Name,Count,Side,ST,Loot\nChief,1,,12,gold\nThug,2,,11,\nSpy,1,Green,9,\n")
    gm.key("Ctrl+N").drop(path, (0, 0))
    figures = [(figure.name, figure.side) for figure in gm.state.figures.values()]
    assert figures == [("Chief", "Blue"), ("Thug", "Blue"), ("Thug 2", "Blue"), ("Spy", "Green")]
    assert gm.told[-1] == "4 figures came in from band.csv."


def test_a_dropped_file_of_stat_blocks_comes_in_with_its_wounds(gm, tmp_path):
    path = tmp_path / "foes.txt"
    path.write_text("Orc\nST 12; DX 11; HP 8/12.\n\nCat\nST 9; DX 13; HT 14/18; PD 1, DR 2.\n")
    gm.key("Ctrl+N").drop(path, (0, 0))
    assert [(f.name, f.hp, f.sheet.hp) for f in gm.state.figures.values()] == [
        ("Orc", 8, 12),
        ("Cat", 18, 18),
    ]


def test_a_dropped_workbook_comes_in(gm, tmp_path):
    path = tmp_path / "band.xlsx"
    path.write_bytes(xlsx({"Band": [["Name", "ST", "DX"], ["Chief", 12, 11], ["Thug", 11, 10]]}))
    gm.key("Ctrl+N").drop(path, (0, 0))
    assert [figure.name for figure in gm.state.figures.values()] == ["Chief", "Thug"]


def test_files_that_come_together_are_one_side_and_all_are_in_the_title(gm, tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in ("Ann", "Bea", "Cy", "Orc")]
    for path in paths:
        path.write_text(f"Name,ST,DX,IQ,HT\n{path.stem},11,10,10,10\n")
    gm.key("Ctrl+N").table.host.drop_files(paths[:3], Hex(0, 0))
    assert [figure.side for figure in gm.window.controller.selected] == ["Blue"] * 3
    assert gm.drop(paths[3], (0, -5)).key("Return").state.title == "Ann and 2 others against Orc"


def test_a_file_s_wounds_come_with_it(gm, tmp_path):
    scores = [{"attr_id": "st", "calc": {"value": 12}}]
    scores.append({"attr_id": "hp", "calc": {"value": 12, "current": 5}})
    document = {"version": 5, "profile": {"name": "Eve"}, "attributes": scores}
    (path := tmp_path / "eve.gcs").write_text(json.dumps(document))
    assert gm.open(Fight.new()).drop(path, (0, 0))["eve"].hp == 5
