import json

import pytest

from passado_gui.cli import main


class Shell:
    """Runs `passado` in this process, in a folder of its own."""

    def __init__(self, capsys, folder):
        self._capsys, self._folder = capsys, folder

    def sheet(self, name, text):
        (self._folder / f"{name}.txt").write_text(f"{name}\n{text}\n", "utf-8")
        return f"{name}.txt"

    def text(self, *words):
        status = main(words)
        out, err = self._capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    def json(self, *words):
        return json.loads(self.text(*words, "--json"))

    def error(self, *words):
        status = main(words)
        out, err = self._capsys.readouterr()
        assert status != 0
        assert (out, err.count("\n")) == ("", 1)
        return err


@pytest.fixture
def shell(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Shell(capsys, tmp_path)
