"""Sheets are dropped on the window, and played on suggestions with everything painted."""

import os

import pytest

from odd_scene import CORPUS, LIBRARY, odd_fight
from passado import Fight

SOME = LIBRARY if os.environ.get("PASSADO_SOAK") else LIBRARY[::50]


def play_on_suggestions(gm, rounds):
    controller = gm.window.controller
    for _ in range(100 * rounds * len(gm.state.figures)):
        if gm.state.round > rounds or controller.decided:
            break
        gm.table.suggestions.idle_worker.finish()
        gm.board.zoom(1.25 if gm.inputs % 2 else 0.8)
        gm.window.grab()
        gm.board.setFocus()
        gm.press("main") if gm.asking else gm.key("S")
        assert not any("has not acted" in words for words in gm.told)
    assert gm.state.round > rounds or controller.decided, gm.told[-3:]
    assert Fight.read(gm.fight.path).state == gm.state


def test_odd_sheets_on_an_imported_map(gm, tmp_path):
    gm.open(odd_fight(1, tmp_path)).key("F9").focus_window()
    play_on_suggestions(gm, rounds=2)


@pytest.mark.parametrize("path", SOME, ids=lambda path: path.stem)
def test_a_real_sheet(gm, path):
    gm.open(Fight.new(seed=1)).drop(CORPUS / "statblocks" / "brant.txt", (0, 4))
    gm.press("player").key("F9").focus_window()
    assert len(gm.drop(path, (0, -4)).state.figures) == 2, gm.told
    gm.table.dock.open_form(None)
    gm.menu("Fight", "Start the fight")
    play_on_suggestions(gm, rounds=3)
