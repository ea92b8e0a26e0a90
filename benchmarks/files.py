"""Times opening and exporting a fight of 10,000 steps, against one of 1,000."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from measuring import Row, milliseconds, until_painted
from scenes import LARGE, fight_in, saved

from passado.storage import data_folder
from passado_gui.app.window import Window
from passado_gui.files.export import export_fight

LENGTHS = (10_000, 1_000)
REPEATS = 3


def _best(timed: Callable[[int], float], repeats: int = REPEATS) -> list[float]:
    times = [[timed(steps) for steps in LENGTHS] for _ in range(repeats)]
    return [min(side) for side in zip(*times, strict=True)]


def _opening(path: Path) -> float:
    window = Window()
    window.resize(1280, 720)
    until_painted(window.show)
    gc.collect()
    taken = until_painted(partial(window.files.open, path))
    assert window.controller.fight.path == path
    window.close()
    until_painted(window.deleteLater)
    return taken


def _exporting(path: Path, steps: int) -> float:
    history = fight_in(LARGE, steps).history
    gc.collect()
    return milliseconds(partial(export_fight, history, path))


def measure() -> Iterator[Row]:
    paths = {steps: saved(LARGE, steps) for steps in LENGTHS}
    yield Row("Opening 10,000 steps", *_best(lambda steps: _opening(paths[steps]), 2), 12)
    for suffix in (".md", ".csv", ".json", ".html", ".pdf"):
        repeats = 1 if suffix in (".html", ".pdf") else REPEATS
        times = _best(partial(_exporting, data_folder() / f"log{suffix}"), repeats)
        yield Row(f"Exporting 10,000 steps as {suffix}", *times, 12)
