"""Times the player window on the very large map of `map.py`, in CPU time.

python benchmarks/players.py
"""

import os
from collections.abc import Callable
from statistics import median
from time import process_time

from map import staged
from PySide6.QtWidgets import QApplication

from passado import EndTurn, Remark
from passado.combat.ground import nearest_free
from passado.combat.mapping import SwingDoor
from passado.combat.overrides import Retag
from passado.combat.staging import Reposition
from passado.model.walls import WallKind
from passado.players.witness import Witness
from passado_gui.players.window import PlayerWindow

PARTY = 6
REPEATS = 20


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    fight = staged(150, 5000, 200)
    heroes = list(fight.state.figures)[:PARTY]
    for hero in heroes:
        fight.do(Retag(figure=hero, player=True, side="Gold"))
    witness, window = Witness(), PlayerWindow()
    window.resize(1920, 1080)
    window.show()

    def shown() -> float:
        start = process_time()
        witness.follow(fight.history)
        window.show_view(witness.view, witness.log, animate=False)
        app.processEvents()
        return 1000 * (process_time() - start)

    def report(name: str, act: Callable[[], object]) -> None:
        times = []
        for _ in range(REPEATS):
            act()
            times.append(shown())
        print(f"{name:<34}{median(times):7.1f} ms")

    def walk() -> None:
        at = nearest_free(fight.state, fight.state[heroes[0]].hex.neighbor(2).neighbor(2))
        assert at
        fight.do(Reposition(places={heroes[0]: at}))

    door = next(k for k, w in fight.state.battlefield.walls.items() if w.kind is WallKind.DOOR)
    print(f"{f'Opening, after {len(fight.history.steps)} steps':<34}{shown():7.1f} ms")
    report("A turn ends", lambda: fight.do(EndTurn()))
    report("A hero moves", walk)
    report("A door swings", lambda: fight.do(SwingDoor(door=door)))
    report("Undo", fight.undo)
    for _ in range(5000):
        fight.do(Remark(text="Time passes."))
    shown()
    report("A hero moves, 5,000 steps later", walk)


if __name__ == "__main__":
    main()
