"""Plays in a real window until it is killed, and prints each step that the window has shown.

Given a fight file, it forks a player for each line on its input, and kills that one so many seconds
after it has opened the fight. Forking spares each of them the imports.
"""

import os
import signal
import sys
import time
from itertools import count
from pathlib import Path

from PySide6.QtWidgets import QApplication

from passado import Fight
from passado_gui.app.window import Window


def play(path, opened):
    app = QApplication([])
    window = Window()
    controller = window.controller
    controller.open(Fight.open(path))
    controller.changed.connect(lambda: os.write(1, b"%d\n" % max(controller.fight.history.steps)))
    os.write(opened, b".")
    for inputs in count(1):
        if controller.question:
            controller.confirm(by_button=True)
        elif controller.decided or inputs % 7 == 0:
            controller.undo()
        else:
            window.fight_screen.suggestions.accept()
        if inputs % 3 == 0:
            # Writes the whole file anew, as Save as does.
            controller.fight.close()
            controller.save_as(path)
        app.processEvents()


for line in sys.stdin:
    waiting, opened = os.pipe()
    if not (player := os.fork()):
        play(Path(sys.argv[1]), opened)
    os.close(opened)
    os.read(waiting, 1)
    os.close(waiting)
    time.sleep(float(line))
    os.kill(player, signal.SIGKILL)
    print("killed" if os.WIFSIGNALED(os.waitpid(player, 0)[1]) else "crashed", flush=True)
