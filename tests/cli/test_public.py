"""What a release offered to programs is still there. Add to these lists, and never take away."""

import inspect
from pathlib import Path

import pytest
import typer

import passado
from passado import AddFigure, Attack, Fight, Hex, StartFight
from passado_gui.cli.commands import app

MANUAL = (Path(__file__).parents[2] / "docs" / "command-line.md").read_text("utf-8")

FLAGS = {
    "examples": "--json",
    "rules": "--markdown --json",
    "show": "--edition --feet --json",
    "export": "--players --side --fight --overwrite --json",
    "odds": "--edition --rule --from --retreat --range --attack --darkness --cinematic --json",
    "wound": "--edition --rule --location --with --json",
    "rehearse": "--runs --seed --jobs --rule --without --keep --json",
}
ARGUMENTS = {
    "AddFigure": "sheet hex side facing name player player_rolls defends_itself hidden",
    "Attack": "foe maneuver weapon mode location technique options modifier approach at kinds",
    "ChooseManeuver": "maneuver choice",
    "Dismount": "",
    "EndTurn": "",
    "Cast": "spell subject at energy pay_from hp modifier staff effect caster",
    "Flee": "toward gait",
    "Hex": "q r",
    "Mount": "mount leap",
    "Move": "waypoints gait facing altitude",
    "Remark": "text secret",
    "StartFight": "by_rooms",
    "read_sheet": "path",
    "read_sheets": "path",
    "Fight.new": "title rules seed",
    "Fight.open": "path",
    "Fight.read": "path",
    "Fight.save_as": "self path overwrite",
    "Fight.close": "self",
    "Fight.do": "self command dice",
    "Use": "item subject",
    "Fight.choose": "self choice dice",
    "Fight.roll": "self dice",
    "Fight.undo": "self",
    "Fight.redo": "self",
}


def test_the_public_names_are_just_these():
    names = {name.partition(".")[0] for name in ARGUMENTS}
    assert {*passado.__all__} == names | {"PassadoError", "Refused", "BadFile"}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_call_takes_the_arguments_that_it_did_and_the_manual_names_them(name):
    owner, _, method = name.partition(".")
    called = getattr(getattr(passado, owner), method) if method else getattr(passado, owner)
    taken = getattr(called, "model_fields", None)
    names = [*(inspect.signature(called).parameters if taken is None else taken)]
    # A command takes its arguments by name, so their order is free.
    expected = ARGUMENTS[name].split()
    assert names == expected if taken is None else {*names} == {*expected}
    listed = ", ".join(ARGUMENTS[name].removeprefix("self").split())
    assert f"{method or name}({listed})`" in MANUAL


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_takes_the_flags_that_it_did(name):
    options = [word for p in typer.main.get_command(app).commands[name].params for word in p.opts]
    assert {word for word in options if word.startswith("-")} == {*FLAGS[name].split()}


def test_a_script_can_read_all_that_the_manual_says_it_can(tmp_path):
    (path := tmp_path / "ann.txt").write_text(
        "Ann\nST 12; DX 12; IQ 10; HT 12.\nSkills: Broadsword-14. Equipment: Broadsword."
    )
    read = passado.read_sheet(str(path))
    assert (read.sheet.name, read.sheet.hp, read.sheet.fp, read.warnings) == ("Ann", 12, 12, ())
    assert [each.sheet for each in passado.read_sheets(str(path))] == [read.sheet]

    fight = Fight.new("Twins", "Fourth edition", 1)
    for name, side, row in (("Ann", "Blue", 0), ("Bob", "Red", -1)):
        at = Hex(0, row)
        fight.do(AddFigure(sheet=read.sheet, hex=at, name=name, side=side, player_rolls=True))
    fight.do(StartFight())
    state = fight.state
    assert (state.title, state.round, [*state.figures]) == ("Twins", 1, ["ann", "bob"])
    ann = state.figures["ann"]
    assert (ann.id, ann.name, ann.side, ann.hex, ann.facing) == ("ann", "Ann", "Blue", (0, 0), 0)
    assert (ann.posture, ann.hp, ann.fp, ann.conditions) == ("standing", 12, 12, [])
    assert not ann.out and ann.sheet.weapons[0].id == "broadsword"

    (foe,) = {"ann", "bob"} - {state.actor.id}
    fight.do(Attack(foe=foe), dice=9)
    question = fight.question
    assert (question.key, question.figure) == ("defense", foe) and "defends" in question.title
    assert ("dodge", "Dodge", None) in [(o.id, o.label, o.reason) for o in question.options]
    assert question.default.startswith("parry")
    note = fight.log[-1]
    assert (note.figure, note.secret) == (state.actor.id, False)
    assert "swings" in note.text and "rolls 9" in note.working
