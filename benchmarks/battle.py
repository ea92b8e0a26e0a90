"""Times a round of `rehearse big-battle` on one core, against the same in the first release."""

import os
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import Row

BASELINE = "6856322"
SEEDS, RUNS = (1, 2), 8
ROOT = Path(__file__).parents[1]
FOLDERS = ("core", "assets")

_REHEARSE = """
import sys, time
from passado.examples import example
from passado.rehearsal import rehearse

state, began = example("big-battle").state, time.process_time()
runs = rehearse(state, int(sys.argv[1]), seed=int(sys.argv[2]), jobs=1).runs
print(1000 * (time.process_time() - began), sum(run.rounds for run in runs))
"""


def exported(commit: str, folder: Path) -> bool:
    """Writes a commit's source into a folder, and returns whether git had it."""
    try:
        archive = subprocess.run(
            ["git", "archive", commit, *FOLDERS], cwd=ROOT, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return False
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return True


def rehearsed(source: Path, seed: int) -> tuple[float, int]:
    """Returns the CPU milliseconds and the rounds of one rehearsal, in a process of its own."""
    path = os.pathsep.join(str(source / folder) for folder in FOLDERS)
    command = [sys.executable, "-c", _REHEARSE, str(RUNS), str(seed)]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}, text=True)
    milliseconds, rounds = printed.split()
    return float(milliseconds), int(rounds)


def a_round(rehearsals: list[tuple[float, int]]) -> float:
    return sum(time for time, _ in rehearsals) / sum(rounds for _, rounds in rehearsals)


def measure() -> Iterator[Row]:
    work = "A round of `rehearse big-battle` on one core"
    with TemporaryDirectory() as folder:
        if not exported(BASELINE, old := Path(folder)):
            now = [rehearsed(ROOT, seed) for seed in SEEDS]
            yield Row(f"{work}, with no baseline: git cannot export {BASELINE}", a_round(now))
            return
        # The two take turns, so that a busy spell falls on both.
        pairs = [(rehearsed(ROOT, seed), rehearsed(old, seed)) for seed in SEEDS]
    ours, theirs = map(list, zip(*pairs, strict=True))
    yield Row(f"{work} ÷ the same at {BASELINE}", a_round(ours), a_round(theirs), limit=0.5)
