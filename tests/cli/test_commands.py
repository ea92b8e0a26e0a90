import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from passado import Attack, Fight, Remark, catalog
from passado.examples import example
from passado_gui.cli import commands

ROOT = Path(__file__).parents[2]
INES = "ST 11; DX 14; IQ 11; HT 11.\nSkills: Rapier-18.\nEquipment: Rapier; Leather Jacket; Kazoo."


def test_examples(shell):
    listed = {each["name"]: each["title"] for each in shell.json("examples")}
    assert listed.keys() >= {"getaway", "two-shields", "hold-them-off"}
    assert all(title in shell.text("examples") for title in listed.values())


def test_rules(shell):
    rules = {rule["id"]: rule for rule in shell.json("rules")}
    assert list(rules) == list(catalog.RULES)
    assert rules["dash"].keys() >= {"title", "summary", "source"}
    assert rules["shield-as-cover"]["editions"] == [3, 4]
    assert "sweeping-counter-parry" in shell.text("rules")
    assert shell.text("rules", "--markdown").startswith("<!--")


def test_show_a_sheet(shell):
    sheet = shell.json("show", shell.sheet("Inês", INES))
    expected = {"kind": "sheet", "name": "Inês", "st": 11, "dx": 14, "iq": 11, "ht": 11, "hp": 11}
    expected |= {"fp": 11, "basic_speed": 6.25, "basic_move": 6, "move": 6, "dodge": 9}
    assert {key: sheet[key] for key in expected} == expected
    assert (sheet["dr"]["torso"], sheet["dr"]["skull"], sheet["dr"]["leg"]) == (1, 2, 0)
    thrust = {"name": "Rapier", "usage": "Thrust", "skill": 18, "damage": "1d imp"}
    assert sheet["attacks"][0] == thrust
    assert "Kazoo" in sheet["warnings"][0]
    assert "Kazoo" in shell.text("show", "Inês.txt")


def test_show_an_example(shell):
    fight = shell.json("show", "getaway")
    assert (fight["kind"], fight["edition"], fight["round"]) == ("fight", 4, 1)
    assert "sweeping-counter-parry" in fight["rules"]
    expected = {"name": "Bravo 4", "side": "Red", "hex": [0, -1], "facing": 3}
    expected |= {"posture": "standing", "hp": 10, "fp": 10}
    assert {key: fight["figures"][4][key] for key in expected} == expected


def test_a_fight_is_shown_and_exported_while_it_is_open(shell):
    with example("getaway") as fight:
        fight.save_as("chase")
        fight.do(Remark(text="The gate is a trap.", secret=True))
        fight.do(Attack(foe="bravo-4"), dice=10)
        assert shell.json("show", "chase")["steps"] == 3
        assert "Bravo 4 defends" in shell.text("show", "chase")
        shell.text("export", "chase", "gm.md")
        assert shell.json("export", "chase", "players.md", "--players") == {"file": "players.md"}
    gm, players = (Path(name).read_text("utf-8") for name in ("gm.md", "players.md"))
    assert "Sweeping counter parry" in gm
    assert ("trap" in gm, "trap" in players) == (True, False)


def test_names_stay_text(shell):
    name = "[bold]Bob[/red] :smile: \x1b[31m"
    with Fight.new(name) as fight:
        fight.save_as("odd.passado")
    assert shell.text("show", "odd.passado").startswith("[bold]Bob[/red] :smile: [31m\n")
    assert "[/red].txt" in shell.error("show", "[/red].txt")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("exmaples", "no command, file or example “exmaples”"),
        ("gone.passado", "gone.passado does not exist"),
        ("Bob.txt", "Bob.txt is not a Passado fight"),
        ("getaway again", "extra argument"),
        ("--bogus", "No such option: --bogus"),
        ("show", "Missing argument"),
        ("show gone.gcs", "gone.gcs: there is no such file"),
        ("show fake.passado", "fake.passado is not a Passado fight"),
        ("show .", "folder"),
        ("export getaway log.docx", "log.docx names no format"),
        ("export getaway gone/log.md", "its folder does not exist"),
        ("export Bob.txt log.md", "Bob.txt is not a Passado fight"),
        ("odds Bob.txt Bob.txt --edition 5", "edition"),
        ("odds Bob.txt Bob.txt --rule dashing", "no rule 'dashing'"),
        ("odds Bob.txt Bob.txt --from above", "'above' is not one of"),
        ("wound Bob.txt 3 cr --location tail", "'tail' is not one of"),
        ("wound Bob.txt 3 cr --location neck --edition 3", "no hit location 'neck'"),
        ("rules --markdown --json", "not both"),
    ],
)
def test_an_error_is_one_line_that_names_its_cause(shell, words, cause):
    shell.sheet("Bob", "ST 10; DX 10")
    Path("fake.passado").write_text("Dear diary")
    assert cause in shell.error(*words.split())


def test_the_window_is_handed_the_fight(shell, monkeypatch):
    seen = []

    def run(fight, news="", in_use=None):
        seen.append(fight and (fight.state.title, fight.path and fight.path.name))
        return 0

    monkeypatch.setitem(sys.modules, "passado_gui.app.main", SimpleNamespace(run=run))
    monkeypatch.setattr(commands, "start_qt", lambda: None)
    with Fight.new("Bridge") as fight:
        fight.save_as("bridge.passado")
    for words in ([], ["getaway"], ["bridge.passado"], ["open", "bridge.passado"]):
        shell.text(*words)
    assert seen == [None, ("The getaway", None), *[("Bridge", "bridge.passado")] * 2]


def spawn(*words, python=("-m", "passado_gui"), stdout=subprocess.PIPE, **variables):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    env = {name: value for name, value in os.environ.items() if name not in screens} | variables
    command = [sys.executable, *python, *words]
    return subprocess.run(command, env=env, stdout=stdout, stderr=subprocess.PIPE, encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("variables", "cause"),
    [({}, "no display"), ({"QT_QPA_PLATFORM": "chalkboard"}, "chalkboard")],
)
def test_with_no_screen_it_says_so(variables, cause):
    done = spawn(**variables)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_text_needs_no_qt_and_no_locale(shell):
    code = "import sys, passado_gui.cli as c; c.main(); assert 'PySide6' not in sys.modules"
    Path("sheet.txt").write_text(f"Inês Brandão\n{INES}", "utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = spawn("show", "sheet.txt", python=("-c", code), **plain)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Inês Brandão\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes")
def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn("rules", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


def test_version(shell):
    declared = re.search(r'^version = "(.+)"', (ROOT / "pyproject.toml").read_text("utf-8"), re.M)
    assert shell.text("--version") == f"Passado {declared[1]}\n"
