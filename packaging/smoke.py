"""Tries an installed Passado from outside the checkout: a bundle, a wheel or a git install.

python packaging/smoke.py dist/passado/passado
"""

import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

_EXPORTS = {"pdf": b"%PDF", "png": b"\x89PNG", "html": b"<!doctype html", "json": b"{"}
_TIMEOUT_SECONDS = 60


def _write_workbook(path: Path, rows: list[list[str]]) -> None:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    cells = ("".join(map(cell.format, row)) for row in rows)
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr("content.xml", f'<table:table table:name="Band">{table}</table:table>')


def smoke(program: str, folder: Path) -> None:
    own = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    env = {"QT_QPA_PLATFORM": "offscreen", **own, "PASSADO_HOME": str(folder / "home")}

    def run(*words: str) -> str:
        print("passado", *words, flush=True)
        return subprocess.check_output([program, *words], cwd=folder, env=env, encoding="utf-8")

    def ask(*words: str) -> Any:
        return json.loads(run(*words, "--json"))

    for example in ask("examples"):
        assert ask("show", example["name"])["figures"], example
    tally = ask("rehearse", "ambush", "--runs", "12", "--jobs", "2", "--keep", "run.passado")
    assert tally["runs"] == 12 and sum(tally["wins"].values()) > 0, tally
    assert ask("show", "run.passado")["round"] > 1
    for suffix, start in _EXPORTS.items():
        run("export", "run.passado", f"log.{suffix}", "--players")
        assert (folder / f"log.{suffix}").read_bytes().lower().startswith(start.lower()), suffix
    # Both readers are compiled libraries, which a bundle can miss.
    (folder / "band.csv").write_bytes("Name;ST;DX\nInês;12;11\n".encode("cp1252"))
    _write_workbook(folder / "band.ods", [["Name", "ST", "DX"], ["Inês", "12", "11"]])
    for table in ("band.csv", "band.ods"):
        assert ask("show", table)["name"] == "Inês", table

    print("passado run.passado", flush=True)
    # A fight is listed as recent once the window has drawn it.
    recent, deadline = folder / "home" / "recent.json", time.monotonic() + _TIMEOUT_SECONDS
    with subprocess.Popen([program, "run.passado"], cwd=folder, env=env) as window:
        try:
            while not recent.exists() and window.poll() is None and time.monotonic() < deadline:
                time.sleep(0.2)
            time.sleep(2)
            assert recent.exists() and window.poll() is None, "The window did not open."
            assert not (folder / "home" / "faults.log").exists(), "The window went wrong."
        finally:
            window.kill()


if __name__ == "__main__":
    found = shutil.which(sys.argv[1]) if len(sys.argv) == 2 else None
    if found is None:
        sys.exit(__doc__)
    with TemporaryDirectory() as scratch:
        smoke(str(Path(found).absolute()), Path(scratch))
    print("All well.")
