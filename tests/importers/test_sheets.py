import os
import subprocess
import sys

import pytest

from passado.errors import BadFile
from passado.importers.sheets import read_sheet

BLOCK = "Inês Brandão\nST 11; DX 14; IQ 11; HT 11.\nSkills: Rapier–18.\nEquipment: Rapier.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_any_extension(tmp_path, encoding, line_end):
    path = tmp_path / "fencer.gcs"
    path.write_bytes(BLOCK.replace("\n", line_end).encode(encoding))
    sheet = read_sheet(path).sheet
    assert (sheet.name, sheet.weapons[0].modes[0].skill) == ("Inês Brandão", 18)


@pytest.mark.parametrize("name", ["Иван", "武士", "Łukasz", "🐺 Wolf"])
def test_a_short_file_in_utf_8_keeps_a_name_in_any_script(tmp_path, name):
    (path := tmp_path / "short.txt").write_text(f"{name}\nST 10; DX 10", "utf-8")
    assert read_sheet(path).sheet.name == name


def test_a_name_is_unchanged_under_any_locale(tmp_path):
    path = tmp_path / "fencer.txt"
    path.write_text(BLOCK, "utf-8")
    program = (
        "import pathlib, sys; from passado import read_sheet;"
        "print(ascii(read_sheet(pathlib.Path(sys.argv[1])).sheet.name))"
    )
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    name = subprocess.check_output([sys.executable, "-c", program, path], env=ascii_only, text=True)
    assert name.strip() == ascii("Inês Brandão")


def test_color_codes_and_code_fences_are_passed_over(tmp_path):
    path = tmp_path / "fencer.txt"
    path.write_text(f"```text\n\x1b[1m{BLOCK}\x1b[0m```\n", "utf-8")
    imported = read_sheet(path)
    assert (imported.sheet.name, imported.warnings) == ("Inês Brandão", ())


REFUSED = {
    "broken at line 1": b'// Bob\n{"version": 5}',
    "empty": b" \r\n",
    "binary": bytes(range(256)),
    "a picture": b"\x89PNG\r\n",
    "a PDF": b"%PDF-1.7",
    "rich text": b"{\\rtf1 ST 10",
    "merge conflict at line 2": b'{\n<<<<<<< HEAD\n"version": 5\n=======\n>>>>>>> other\n}',
    "cut short": b'{"version": 5, "profile": {"na',
    "broken at line 2": b'{"version": 5\n"profile": {}}',
    "not a GCS character": b'{"name": "a package"}',
    "template or library": b'{"version": 5, "rows": []}',
    "current GCS": b'<?xml version="1.0"?>\n<character version="4"/>',
    "no character in it": b'\xef\xbb\xbf<?xml version="1.0"?><gca5 xmlns="gca5"/>',
    "not a GURPS character": b'<?xml version="1.0"?><root><character/></root>',
    "100 levels deep": b"[" * 200 + b"]" * 200,
    "levels deep": b"[" * 100_000,
    "more than 200,000 values": b"[" + b"0," * 200_000 + b"0]",
    "number that is too long": b'{"version": ' + b"9" * 5000 + b"}",
    "20,000 characters": b"ST 10; DX 10; " + b"Notes: Big. " * 2000,
    "a stat block has scores": b"Eggs, milk and 2 loaves.",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_is_one_line_with_the_file_and_the_cause(tmp_path, cause):
    path = tmp_path / "odd.gcs"
    path.write_bytes(REFUSED[cause])
    with pytest.raises(BadFile) as refusal:
        read_sheet(path)
    (line,) = str(refusal.value).splitlines()
    assert cause in line.partition("odd.gcs: ")[2]


def test_what_cannot_be_opened(tmp_path):
    with pytest.raises(BadFile, match="it is a folder"):
        read_sheet(tmp_path)
    with pytest.raises(BadFile, match="no such file"):
        read_sheet(tmp_path / "nobody.gcs")
    with (tmp_path / "huge.gcs").open("wb") as huge:
        huge.truncate(21_000_000)
    with pytest.raises(BadFile, match="20 MB"):
        read_sheet(tmp_path / "huge.gcs")
