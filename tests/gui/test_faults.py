"""An exception in a rule or while painting is reported, and the window goes on."""

import ast
import base64
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

import passado_gui
from arena import SOUTH, Arena, fighter
from map_files import picture
from npc_fights import even_npcs
from passado import Fight


def approaching_npc():
    """An NPC with a portrait is about to act, too far off to strike without moving."""
    sheet = fighter("Broadsword").but(portrait=base64.b64encode(picture()).decode())
    arena = Arena().add("Bob", sheet, (0, -8), SOUTH, side="Red", player_rolls=False)
    return arena.add("Ann", fighter("Broadsword"), (0, 0)).start()


def test_the_ghost_of_a_suggestion_is_drawn_with_a_portrait(gm, qtbot):
    gm.open(approaching_npc())
    qtbot.waitUntil(gm.table.suggestions.view.bar.isVisible)
    for factor in (1.25, 0.5):
        gm.board.zoom(factor)
        assert not gm.board.grab().isNull()


@pytest.mark.parametrize(
    "broken",
    [
        "passado_gui.board.items.paint_figure",
        "passado_gui.board.camera.Camera._paint_ground",
        "passado_gui.widgets.paragraph.Paragraph.draw",
    ],
)
def test_a_fault_is_logged_once_and_the_fight_can_be_played(gm, broken, monkeypatch, data_folder):
    monkeypatch.setattr(broken, lambda *_, **__: 1 / 0)
    gm.open(approaching_npc())
    for _ in range(3):
        gm.window.grab()
        QTest.qWait(1)
    assert gm.key("Shift+Space").state.actor.id == "ann"
    assert Fight.read(gm.fight.path).state == gm.state
    log = data_folder / "faults.log"
    assert log.read_text().count("ZeroDivisionError") == 1
    monkeypatch.undo()
    gm.settle()
    log.unlink()


def test_every_method_that_qt_calls_to_paint_is_guarded():
    unguarded = [
        f"{path.name}:{node.lineno}"
        for path in Path(passado_gui.__file__).parent.rglob("*.py")
        for kind in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(kind, ast.ClassDef) and kind.bases
        for node in kind.body
        if getattr(node, "name", "") in ("paint", "paintEvent", "drawBackground", "drawForeground")
        and "paints" not in map(ast.unparse, node.decorator_list)
    ]
    assert unguarded == []


def saved(gm):
    return Fight.read(gm.fight.path).state == gm.state


def test_a_rule_that_raises_is_rolled_back_and_the_fight_goes_on(gm, monkeypatch, data_folder):
    gm.open(even_npcs()).click("bob").type(9)
    before = gm.state
    with monkeypatch.context() as patch:
        patch.setattr("passado.combat.attacks.resolve_ranged.apply_attack_result", lambda *_: 1 / 0)
        gm.type(16)
    assert gm.state == before and gm.asking == "defense"
    assert "not taken" in gm.told[-1]
    assert "ZeroDivisionError" in (data_folder / "faults.log").read_text()
    (data_folder / "faults.log").unlink()
    assert gm.type(16)["bob"].hp < 10 and saved(gm)
