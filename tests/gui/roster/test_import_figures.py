"""Bringing a file's figures onto the map."""

from arena import duel, fighter


def test_a_row_marked_hidden_arrives_hidden(gm, tmp_path):
    (path := tmp_path / "band.csv").write_text("Name,ST,DX,Hidden\nCy,9,9,yes\nDi,9,9,")
    gm.open(duel(fighter(), fighter())).drop(path, (2, 0))
    assert [each.name for each in gm.state.figures.values() if each.tag.hidden] == ["Cy"]
