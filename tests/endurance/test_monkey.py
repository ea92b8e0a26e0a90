"""No input, in any order, raises an exception or leaves the fight stuck."""

import os

import pytest
from PySide6.QtWidgets import QFileDialog

from monkey import Monkey
from passado import Fight
from passado.examples import example, example_names

SOAK = bool(os.environ.get("PASSADO_SOAK"))
FIRST = int(os.environ.get("PASSADO_SEED", "0"))
INPUTS, SEEDS = (500, 40) if SOAK else (100, 2)


@pytest.mark.parametrize("seed", range(FIRST, FIRST + SEEDS))
def test_a_monkey_at_the_window(gm, seed, monkeypatch):
    # The system's own dialogs wait for a person, and a rehearsal would take every core.
    monkeypatch.setattr(QFileDialog, "exec", lambda _: 0)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([], ""))
    monkeypatch.setattr("passado_gui.rehearsal.RehearsalDialog._start_or_stop", lambda _: None)
    names = example_names()
    monkey = Monkey(gm.open(example(names[seed % len(names)])), seed)
    try:
        for count in range(1, INPUTS + 1):
            monkey.act()
            if count % 50 == 0:
                monkey.go_on()
    finally:
        print("\n".join(monkey.done[-60:]))
    assert gm.fight.path is None or Fight.read(gm.fight.path).state == gm.state
