"""Which files `passado export` replaces."""

import pytest
from PIL import Image

from passado import Fight
from passado_gui.cli import main
from passado_gui.files.export import FORMATS, RULES_FORMATS, export_rules

NOTICE = "Made with Passado, an unofficial aid. GURPS is a trademark of Steve Jackson Games."
FIRST_RELEASE = {
    ".md": f"# A\n\n1 round · 2 figures · the GM’s copy\n\n## Who fought\n\n*{NOTICE}*\n",
    ".txt": f"A\n=\n1 round · 2 figures · the GM’s copy\n\nWho fought\n----------\n\n{NOTICE}\n",
    ".html": f"<!doctype html>\n<html>\n<footer>{NOTICE}</footer>\n</body>\n</html>",
    ".csv": '\ufeff"round","turn","kind","figure","text","working"\r\n"","","title","","A",""\r\n',
    ".json": '{\n  "format": 1,\n  "title": "A",\n  "audience": "gm",\n  "figures": []\n}\n',
}


def export(path, *options, fight="two-shields"):
    return main(["export", fight, str(path), *options])


@pytest.mark.parametrize("suffix", FORMATS)
def test_an_empty_file_and_then_the_export_in_it_are_replaced(qapp, tmp_path, suffix):
    (path := tmp_path / f"log{suffix}").touch()
    assert export(path) == 0
    first = path.read_bytes()
    assert export(path, fight="hold-them-off") == 0
    assert first and path.read_bytes() != first


@pytest.mark.parametrize("suffix", RULES_FORMATS)
def test_a_handout_of_the_rules_counts_as_an_export(qapp, tmp_path, suffix):
    export_rules(Fight.new().state.rules, path := tmp_path / f"rules{suffix}")
    assert export(path) == 0


@pytest.mark.parametrize("suffix", FIRST_RELEASE)
def test_an_export_of_the_first_release_is_replaced(qapp, tmp_path, suffix):
    (path := tmp_path / f"log{suffix}").write_bytes(FIRST_RELEASE[suffix].encode())
    assert export(path) == 0


@pytest.mark.parametrize("suffix", FORMATS)
def test_any_other_file_needs_overwrite(qapp, tmp_path, capsys, suffix):
    path = tmp_path / f"mine{suffix}"
    if suffix in (".png", ".pdf"):
        Image.new("RGB", (1920, 1200)).save(path)
    else:
        path.write_text(f"Passado\nST 12; DX 12; IQ 10; HT 12.\n\n{NOTICE}\n")
    mine = path.read_bytes()
    assert export(path) == 1
    assert "--overwrite" in capsys.readouterr().err and path.read_bytes() == mine
    assert export(path, "--overwrite") == 0 and path.read_bytes() != mine


@pytest.mark.parametrize("suffix", FIRST_RELEASE)
@pytest.mark.parametrize("layout", ["# Campaign\n\nMy notes.\n\n{}", "{}\nMy notes.\n"])
def test_an_export_with_notes_around_it_is_kept(tmp_path, suffix, layout, qapp):
    (path := tmp_path / f"log{suffix}").write_bytes(layout.format(FIRST_RELEASE[suffix]).encode())
    assert export(path) == 1


def test_a_fight_is_never_replaced(tmp_path, capsys):
    with Fight.new("Precious") as fight:
        fight.save_as(path := tmp_path / "fight.txt")
    assert export(path, "--overwrite") == 1
    assert "is a fight file" in capsys.readouterr().err
    assert Fight.read(path).state.title == "Precious"
