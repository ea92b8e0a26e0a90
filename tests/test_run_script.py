"""What packaging/run.py decides, with the programs that it starts replaced by a record."""

import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[1] / "packaging" / "run.py"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="system packages are Linux's")


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    (tmp_path / "packaging").mkdir()
    (tmp_path / "pyproject.toml").write_text("first")
    script = runpy.run_path(shutil.copy(SCRIPT, tmp_path / "packaging"))["main"].__globals__
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setattr(shutil, "which", lambda program: program == "apt-get")
    (tmp_path / "a.ttf").touch()
    ran = []

    def run(*command):
        ran.append(" ".join(command))
        script["PROGRAMS"].mkdir(parents=True, exist_ok=True)
        script["PYTHON"].touch()
        return True

    def launch(*arguments):
        ran.clear()
        with pytest.raises(SystemExit) as stop:
            script["main"](list(arguments))
        return stop.value.code

    script.update(run=run, exec_command=sys.exit, loads=lambda _: True, FONT_FOLDERS=[tmp_path])
    return SimpleNamespace(
        launch=launch, script=script, ran=lambda words: any(words in each for each in ran)
    )


def test_arguments_pass_through(launcher):
    assert launcher.launch("show", "a b.gcs")[1:] == ["show", "a b.gcs"]
    assert launcher.launch("test")[1:] == ["-m", "pytest", "-n", "auto"]
    assert launcher.launch("test", "-k", "parry")[1:] == ["-m", "pytest", "-k", "parry"]


def test_it_installs_once_and_again_when_the_project_changes(launcher, tmp_path):
    launcher.launch("rules")
    assert launcher.ran("pip install")
    launcher.launch("test")
    assert launcher.ran(".[dev]")
    launcher.launch("rules")
    assert not launcher.ran("pip install")
    (tmp_path / "pyproject.toml").write_text("second")
    launcher.launch("rules")
    assert launcher.ran("pip install")
    assert not launcher.ran("--clear")


def test_an_interrupted_install_starts_afresh(launcher):
    run = launcher.script["run"]
    launcher.script["run"] = lambda *words: sys.exit(130) if "install" in words else run(*words)
    assert launcher.launch("rules") == 130
    launcher.script["run"] = run
    launcher.launch("rules")
    assert launcher.ran("--clear")
    assert launcher.ran("pip install")


@linux_only
def test_a_missing_library_stops_only_the_window(launcher, monkeypatch, capsys):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    launcher.script["loads"] = lambda library: "cursor" not in library and "EGL" not in library
    assert launcher.launch() == 1
    assert "--no-install-recommends libegl1 libxcb-cursor0'" in capsys.readouterr().err
    assert not launcher.ran("apt-get")
    assert launcher.launch("odds")[1:] == ["odds"]
    assert launcher.launch("export", "getaway", "log.md")[1] == "export"


@linux_only
def test_root_installs_what_is_missing(launcher, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 0)
    launcher.script["FONT_FOLDERS"] = []
    assert Path(launcher.launch()[0]).name == "passado"
    assert launcher.ran("fonts-dejavu-core")
