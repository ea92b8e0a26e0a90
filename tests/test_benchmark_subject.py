"""The benchmark sets a watch inside the window's start-up, which a change there can miss."""

import subprocess
import sys
from pathlib import Path

SUBJECT = Path(__file__).parents[1] / "benchmarks" / "subject.py"


def test_the_watched_window_reports_its_first_paint_and_its_table():
    done = subprocess.run(
        [sys.executable, SUBJECT, "click"], input="", capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    *stages, last = done.stdout.splitlines()
    assert (len(stages), last) == (2, "done")
