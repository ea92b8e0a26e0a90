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
