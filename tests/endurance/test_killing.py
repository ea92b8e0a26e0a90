"""Killed at any moment, the window leaves a file with every step that it has shown."""

import random
import subprocess
import sys
from pathlib import Path

from passado import Fight
from passado.examples import example


def test_no_acknowledged_step_is_lost(tmp_path, soak):
    with example("hold-them-off") as fight:
        fight.save_as(path := tmp_path / "fight.passado")
    rng, acknowledged, mid_save = random.Random(8), 0, 0
    command = [sys.executable, Path(__file__).parents[1] / "support" / "killed_window.py", path]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as victim:
        for _ in range(soak(4, 200)):
            print(rng.uniform(0, 0.6), file=victim.stdin, flush=True)
            while (line := victim.stdout.readline().strip()).isdigit():
                acknowledged = int(line)
            assert line == "killed"
            litter = [*tmp_path.glob("*-journal"), *tmp_path.glob(".passado-*.tmp")]
            mid_save += bool(litter)
            with Fight.open(path) as fight:
                assert not fight.outdated
                assert set(fight.history.steps) >= set(range(1, acknowledged + 1))
            for draft in tmp_path.glob(".passado-*.tmp"):
                draft.unlink()
    print(f"{acknowledged} steps; {mid_save} kills fell during a save")
    assert acknowledged > 1 and mid_save >= soak(0, 5)
