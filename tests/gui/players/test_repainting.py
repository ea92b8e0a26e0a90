"""The players' map leaves nothing behind where a figure was."""

import pytest
from PySide6.QtTest import QTest

from arena import duel, fighter
from passado import Hex
from passado.combat.gm.overrides import Retag, SetPosture
from passado.combat.gm.setup import Reposition
from passado.model.figure import Posture
from passado.player_view.party_memory import PartyMemory
from passado_gui.players.map import PlayerMap


def on_screen(view):
    QTest.qWait(30)
    return view.screen().grabWindow(view.winId()).toImage()


@pytest.mark.parametrize(
    "change",
    [
        SetPosture(figure="bob", posture=Posture.KNEELING),
        Reposition(places={"bob": Hex(2, 0)}),
    ],
    ids=lambda command: command.kind,
)
def test_a_partial_repaint_shows_what_a_whole_one_would(qtbot, change):
    arena = duel(fighter(), fighter()).do(SetPosture(figure="bob", posture=Posture.PRONE))
    arena.do(Retag(figure="bob", player=False))
    view, memory = PlayerMap(), PartyMemory()
    qtbot.addWidget(view)
    view.resize(700, 600)
    view.show()

    def catch_up():
        memory.follow(arena.fight.history)
        view.show_view(memory.view, animate=False)

    catch_up()
    before = on_screen(view)
    arena.do(change)
    catch_up()
    # A paint that comes before Qt handles the change makes it forget where the figure was.
    view.viewport().repaint(0, 0, 2, 2)
    qtbot.waitUntil(lambda: not view.gliding)
    shown = on_screen(view)
    view.viewport().update()
    assert before != shown == on_screen(view)
