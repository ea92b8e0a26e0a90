"""Starts the window."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import passado_assets
from passado_gui.app.window import Window, settings
from passado_gui.faults import catch_faults
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK, LIGHT

if TYPE_CHECKING:
    from passado.fight import Fight


def reduce_garbage_collection() -> None:
    """Makes the garbage collector run less often.

    A fight's history is many objects that never die, and scanning them makes the window stutter.
    """
    gc.set_threshold(20_000, 20, 20)


def run(fight: "Fight | None", news: str = "", in_use: Path | None = None) -> int:
    """Shows the main window until it closes, and returns the exit status.

    `news` is a message to show. `in_use` is a fight that another window has open, of which a copy
    is offered.
    """
    reduce_garbage_collection()
    # numpy would start a busy thread for each core, and none of them would ever be needed.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    app.setApplicationName("Passado")
    app.setDesktopFileName("passado")
    app.setWindowIcon(QIcon(str(Path(passado_assets.__file__).parent / "art" / "icon.svg")))
    apply_theme(app, LIGHT if settings().value("theme") == LIGHT.name else DARK)
    # Every step is already saved, so Ctrl+C in the terminal may simply end the process.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = Window(bare=not (fight or in_use))
    catch_faults(window.say)
    if fight:
        window.controller.open(fight, news)
    else:
        window.show_first_screen()
        window.say(news)
    window.present()
    if in_use:
        window.files.open(in_use)
    return app.exec()
