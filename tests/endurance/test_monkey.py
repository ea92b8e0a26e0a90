"""No input, in any order, raises an exception or leaves the fight stuck."""

import os

import pytest
from PySide6.QtWidgets import QFileDialog

from monkey import Monkey
from odd_scene import LIBRARY, odd_fight
from passado import Fight
from passado.example_index import example_names
from passado.examples import example

SOAK = bool(os.environ.get("PASSADO_SOAK"))
FIRST = int(os.environ.get("PASSADO_SEED", "0"))
INPUTS, SEEDS = (500, 40) if SOAK else (100, 3)


def scene(seed, folder):
    """In turn: an example, our own odd sheets, and real ones if they are at hand."""
    if seed % 3:
        return odd_fight(seed, folder, real=seed % 3 == 2 and bool(LIBRARY))
    names = example_names()
    return example(names[seed // 3 % len(names)])


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SEEDS))
def test_a_monkey_at_the_window(gm, seed, monkeypatch, tmp_path):
    # The system's own dialogs wait for a person, and a rehearsal would take every core.
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([], ""))
    monkeypatch.setattr("passado_gui.rehearsal.RehearsalDialog._start_or_stop", lambda _: None)
    monkey = Monkey(gm.open(scene(seed, tmp_path)), seed)
    try:
        for count in range(1, INPUTS + 1):
            if count % 50 == 1 and seed % 3:
                gm.window.players.open()
                gm.focus_window()
            monkey.act()
            if count % 50 == 0:
                monkey.go_on()
    finally:
        print("\n".join(monkey.done[-60:]))
    assert gm.fight.path is None or Fight.read(gm.fight.path).state == gm.state
