def test_show_takes_a_roster_table_and_odds_and_wound_do_not(shell):
    band = shell.sheet("Band", "Name,ST,DX\nAnn,12,11\nBob,9,13")
    assert [sheet["st"] for sheet in shell.json("show", band)["sheets"]] == [12, 9]
    assert "Bob" in shell.text("show", band)
    assert "one figure is needed" in shell.error("odds", band, band)
    assert "one figure is needed" in shell.error("wound", band, "3 cut")


def test_show_gives_several_stat_blocks_as_it_does_a_roster_table(shell):
    foes = shell.sheet("Ann", "ST 12; DX 11.\n\nBob\nST 9; DX 13.")
    sheets = shell.json("show", foes)["sheets"]
    assert [(sheet["name"], sheet["st"]) for sheet in sheets] == [("Ann", 12), ("Bob", 9)]
