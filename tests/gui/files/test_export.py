import os
import shutil
import subprocess
import sys

import pytest

from passado.errors import BadFile
from passado.model.events import Note
from passado.storage.fight_file import FightFile
from passado_gui.files.export import FORMATS, export_fight
from recorded import record, skirmish

STARTS = {
    ".md": b"# Trouble",
    ".html": b"<!doctype html>",
    ".txt": b"Trouble",
    ".csv": b'\xef\xbb\xbf"round"',
    ".json": b"{",
    ".pdf": b"%PDF",
    ".png": b"\x89PNG",
}


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_suffix_picks_the_format_in_any_case(qapp, tmp_path, suffix):
    path = tmp_path / f"log{suffix.upper()}"
    export_fight(skirmish(), path)
    assert path.read_bytes().startswith(STARTS[suffix])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("log.docx", "end it in .md"), ("log", "end it in .md"), ("typo/log.md", "does not exist")],
)
def test_a_bad_name_is_refused(tmp_path, name, cause):
    with pytest.raises(BadFile, match=cause):
        export_fight(skirmish(), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_it_needs_no_display_and_loads_qt_only_for_pictures(tmp_path):
    FightFile.create(tmp_path / "gate.passado", skirmish()).close()
    code = (
        "import sys\n"
        "from passado.storage.reading import read_history\n"
        "from passado_gui.files.export import export_fight\n"
        "for suffix in 'md txt csv json pdf html png'.split():\n"
        "    export_fight(read_history('gate.passado'), f'log.{suffix}')\n"
        "    print('PySide6' in sys.modules)\n"
    )
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in screens}
    out = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, text=True)
    assert out.split() == ["False"] * 4 + ["True"] * 3
    assert (tmp_path / "log.html").read_text("utf-8").count("data:image/jpeg") == 3


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_pdf_loses_no_word_and_strands_no_heading(qapp, tmp_path):
    history = skirmish("<b>Bob")
    for turn in range(150):
        blows = [Note(text="A blow lands.")] * (1 + turn % 3)
        record(history, Note(kind="turn", text="Bravo's turn."), *blows)
    record(history, Note(text="A sweep.", working="18 − 6 = 12, rolls 8: +4"))
    record(history, Note(kind="remark", text="drone " * 2000))
    export_fight(history, tmp_path / "log.pdf")

    command = ["pdftotext", "-layout", str(tmp_path / "log.pdf"), "-"]
    text = subprocess.check_output(command, encoding="utf-8")
    assert "<b>Bob joins" in text
    assert "18 − 6 = 12, rolls 8: +4" in " ".join(text.split())
    assert (text.count("A blow lands."), text.count("drone")) == (300, 2000)
    for page in text.split("\f")[:-1]:
        *_, last, footer = filter(str.strip, page.splitlines())
        assert "Page" in footer
        assert not last.endswith("turn")
