"""Runs `subject.py` in a new process, and records its times and memory."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from measuring import BY_CPU

_SUBJECT = Path(__file__).with_name("subject.py")


class Observed(NamedTuple):
    times: list[float]
    """Milliseconds from the start of the process to each stage, its first paint being the first."""
    megabytes: float
    """The resident memory after the last stage."""


def observe(*arguments: str) -> Observed:
    # An installed Passado has its bytecode, whatever this shell's settings are.
    settings = os.environ.copy()
    if settings.pop("PYTHONDONTWRITEBYTECODE", None):
        settings["PYTHONPYCACHEPREFIX"] = str(Path(settings["PASSADO_HOME"]) / "bytecode")
    pipe, start, times = subprocess.PIPE, time.time(), []
    command = [sys.executable, str(_SUBJECT), *arguments]
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, text=True, env=settings
    ) as process:
        for line in process.stdout:
            if line == "done\n":
                size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])
                return Observed(times, int(size) / 1024)
            wall, cpu = map(float, line.split())
            times.append(1000 * (cpu if BY_CPU else wall - start))
        raise RuntimeError(f"{' '.join(arguments)} failed:\n{process.stderr.read()}")
