"""Times the player window in the large scene, from a step to its repaint."""

from collections.abc import Iterator
from statistics import median

from measuring import Act, Row, until_painted
from scenes import LARGE, answer_questions, fight_in

from passado import EndTurn, Remark
from passado.combat.gm.edit_map import SwingDoor
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import Reposition
from passado.combat.space.occupancy import nearest_free
from passado.model.walls import WallKind
from passado.player_view.party_memory import PartyMemory
from passado_gui.players.window import PlayerWindow

PARTY = 6
REPEATS = 5


def measure() -> Iterator[Row]:
    fight = fight_in(LARGE)
    heroes = list(fight.state.figures)[: 2 * PARTY : 2]
    for hero in heroes:
        fight.do(Retag(figure=hero, player=True, side="Gold"))
    memory, window = PartyMemory(), PlayerWindow()
    window.resize(1920, 1080)
    window.show()

    def show() -> None:
        memory.follow(fight.history)
        window.show_view(memory.view, memory.log, animate=False)

    def after(work: str, act: Act) -> Row:
        times = []
        for _ in range(REPEATS):
            act()
            answer_questions(fight)
            times.append(until_painted(show))
        return Row(f"Player window: {work}", median(times))

    def walk() -> None:
        at = nearest_free(fight.state, fight.state[heroes[0]].hex.neighbor(2).neighbor(2))
        assert at
        fight.do(Reposition(places={heroes[0]: at}))

    door = next(k for k, w in fight.state.battlefield.walls.items() if w.kind is WallKind.DOOR)
    yield Row("Player window: opening", until_painted(show))
    yield after("a turn ends", lambda: fight.do(EndTurn()))
    yield after("a hero moves", walk)
    yield after("a door swings", lambda: fight.do(SwingDoor(door=door)))
    yield after("undo", fight.undo)
    for _ in range(5000):
        fight.do(Remark(text="Time passes."))
    show()
    yield after("a hero moves, 5,000 steps later", walk)
    window.close()
