#!/usr/bin/env python3
"""Runs Passado from its source, first installing whatever is missing into `.venv`.

python3 packaging/run.py [ARGUMENTS]        passes them to `passado`
python3 packaging/run.py test [ARGUMENTS]   passes them to pytest
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "passado-installed"
UNFINISHED = "unfinished"
OLDEST_PYTHON = (3, 11)

TEXT_COMMANDS = {"examples", "rules", "show", "odds", "wound", "rehearse", "--help", "--version"}
# What Qt loads from the system, each with its Debian package.
TO_DRAW = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
TO_OPEN_A_WINDOW = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Passado needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    command = arguments[0] if arguments else ""
    if sys.platform == "linux" and not TEXT_COMMANDS & {command, *arguments[-1:]}:
        windowed = command not in ("test", "export") and "WAYLAND_DISPLAY" not in os.environ
        # Only an export's pictures need Qt.
        if not ensure_qt_libraries(windowed=windowed) and command != "export":
            sys.exit(1)
    install(".[dev]" if command == "test" else ".")
    os.environ["PATH"] = os.pathsep.join((str(PROGRAMS), os.environ.get("PATH", "")))
    if command == "test":
        os.chdir(ROOT)
        exec_command([str(PYTHON), "-m", "pytest", *(arguments[1:] or ["-n", "auto"])])
    exec_command([str(PROGRAMS / "passado"), *arguments])


def install(target: str) -> None:
    project = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text() if STAMP.exists() else ""
    if PYTHON.exists() and stamp in (f"{project} {target}", f"{project} .[dev]"):
        return
    say(f"Installing Passado into {VENV} ...")
    # An interrupted pip can leave packages that only look whole.
    if stamp == UNFINISHED or not PYTHON.exists() or not run(str(PYTHON), "-m", "ensurepip"):
        create = (sys.executable, "-m", "venv", "--clear", str(VENV))
        # Debian packages the venv module apart from Python.
        debian = {"venv": "python{}.{}-venv".format(*sys.version_info)}
        if not run(*create) and not (
            shutil.which("apt-get") and install_packages(debian) and run(*create)
        ):
            sys.exit(f"Could not create {VENV}.")
    STAMP.write_text(UNFINISHED)
    if not run(str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "-e", target):
        STAMP.unlink()
        sys.exit("The installation failed; see above. Run this again to retry.")
    STAMP.write_text(f"{project} {target}")


def ensure_qt_libraries(*, windowed: bool) -> bool:
    needed = {**TO_DRAW, **(TO_OPEN_A_WINDOW if windowed else {})}
    missing = {library: package for library, package in needed.items() if not loads(library)}
    folders = (Path(folder).expanduser() for folder in FONT_FOLDERS)
    if not any(any(folder.rglob("*.[ot]t[fc]")) for folder in folders):
        missing["a font"] = "fonts-dejavu-core"
    return not missing or install_packages(missing)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_packages(missing: dict[str, str]) -> bool:
    """Installs system packages if run as root, or else prints how to. Returns whether to go on."""
    if shutil.which("apt-get"):
        packages = " ".join(missing.values())
        command = f"apt-get update; apt-get install -y --no-install-recommends {packages}"
    elif shutil.which("dnf"):
        names = ("dejavu-sans-fonts" if n == "a font" else f'"{n}()(64bit)"' for n in missing)
        command = f"dnf install -y {' '.join(names)}"
    else:
        # Systems such as NixOS keep these elsewhere, so Qt may find them yet.
        say(f"Qt may need these from your package manager: {', '.join(missing)}")
        return True
    if os.geteuid() == 0:
        say("Installing system packages ...")
        if run("env", "DEBIAN_FRONTEND=noninteractive", "sh", "-c", command):
            return True
    say(f"Some system packages are missing. Install them with:\n  sudo sh -c '{command}'")
    return False


def run(*command: str) -> bool:
    """Runs a command, and returns whether it succeeded.

    Its output is shown only on failure, and on standard error so that it never mixes with
    Passado's.
    """
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        say((done.stdout + done.stderr).decode(errors="replace"))
    return done.returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def exec_command(command: list[str]) -> NoReturn:
    # Windows' exec returns to the prompt while the program still runs.
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
