"""The program that `processes.py` measures. It prints the wall and CPU time of each stage.

python benchmarks/subject.py empty | launch | click | play FIGHT
"""

import faulthandler
import os
import sys
import time

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

TIMEOUT = 120
"""The seconds after which a stage that never comes is an error."""


def report_stage() -> None:
    print(time.time(), time.process_time(), flush=True)


def wait_for_parent() -> None:
    """Waits until the parent process has measured this one, and then exits."""
    print("done", flush=True)
    sys.stdin.read()
    os._exit(0)


class FirstPaint(QObject):
    """Calls `then` as soon as a window's first frame is whole."""

    def __init__(self, window: QMainWindow, then) -> None:
        super().__init__(window)
        self._then = then
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self._then)
        return False


def empty() -> None:
    app, window = QApplication([]), QMainWindow()
    window.resize(1280, 720)
    FirstPaint(window, lambda: (report_stage(), wait_for_parent()))
    window.show()
    app.exec()


def passado(then, *arguments: str) -> None:
    """Runs the `passado` command, and calls `then` with its window after the first paint."""
    from passado_gui.app.window import Window
    from passado_gui.cli import main

    def present(window: Window) -> None:
        window.resize(1280, 720)
        FirstPaint(window, lambda: (report_stage(), then(window), wait_for_parent()))
        window.show()

    Window.present = present
    main(arguments)


def launch(window) -> None:
    while not window.idle_worker.done:
        QApplication.processEvents()
        report_stage()


def click(window) -> None:
    from passado_gui.screens.first_screen_cards import ExampleCard

    window.findChild(ExampleCard).click()
    QApplication.sendPostedEvents()
    assert window.playing
    report_stage()


def play(window) -> None:
    """Ends enough turns, all over the map, to fill the board's caches."""
    from PySide6.QtTest import QTest

    board = window.fight_screen.board
    board.zoom(0.8 / board.magnification)
    for _ in range(40):
        window.controller.end_turn()
        while window.controller.question:
            window.controller.confirm(by_button=True)
        QTest.qWait(100)
    report_stage()


if __name__ == "__main__":
    faulthandler.dump_traceback_later(TIMEOUT, exit=True)
    name, *rest = sys.argv[1:]
    if name == "empty":
        empty()
    else:
        passado(globals()[name], *rest)
