def test_a_dropped_roster_table_comes_in_whole_and_together(gm, tmp_path):
    path = tmp_path / "band.csv"
    path.write_text("Name,Count,Side,ST,Loot\nChief,1,,12,gold\nThug,2,,11,\nSpy,1,Green,9,\n")
    gm.key("Ctrl+N").drop(path, (0, 0))
    figures = [(figure.name, figure.side) for figure in gm.state.figures.values()]
    assert figures == [("Chief", "Blue"), ("Thug", "Blue"), ("Thug 2", "Blue"), ("Spy", "Green")]
    assert gm.told[-1] == "4 figures came in from band.csv."
