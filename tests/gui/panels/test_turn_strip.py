import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from arena import duel, fighter
from fake_board import fight, figure, setup
from painted_text import painted_by
from passado.examples import example
from passado.geometry import Hex
from passado.model.figure import Posture
from passado.model.turn import Turn
from passado_gui.panels.turn_order.strip import TurnStrip

LEFT = Qt.MouseButton.LeftButton


def crowd(count):
    return fight(*(figure(f"Bravo {n}", Hex(n, 0)) for n in range(1, count + 1)))


@pytest.fixture
def strip(qtbot):
    strip = TurnStrip()
    qtbot.addWidget(strip)
    strip.resize(1280, strip.height())
    strip.show()
    return strip


def in_view(strip):
    whole = [
        who for who, chip in strip.chips.items() if chip.parent().rect().contains(chip.geometry())
    ]
    return sorted(whole, key=lambda who: strip.chips[who].x())


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (setup(), "Setup"),
        (crowd(1).but(round=0), "Start 0:00"),
        (crowd(1).but(round=75), "Round 75 1:15"),
        (setup(phase="over", round=4), "Fight Over 0:04"),
    ],
)
def test_the_clock(strip, state, words):
    strip.show_state(state)
    assert strip.accessibleDescription() == words


def test_fourteen_fit_in_the_order_of_their_turns(strip):
    state = crowd(14)
    strip.show_state(state)
    strip.show_state(state.but(order=state.order[::-1]))
    assert in_view(strip) == [f"Bravo {n}" for n in range(14, 0, -1)]
    strip.show_state(crowd(2))
    assert in_view(strip) == ["Bravo 1", "Bravo 2"]


def test_a_longer_order_scrolls_to_follow_the_actor(strip):
    state = crowd(30)
    strip.show_state(state.but(turns=(Turn(figure="Bravo 25", start=Hex(0, 0)),)))
    assert in_view(strip)[-2:] == ["Bravo 25", "Bravo 26"]
    strip.show_state(state)
    assert in_view(strip)[0] == "Bravo 1"


def test_a_chip_can_be_read_aloud(strip):
    bob = figure("<b>Bob", Hex(0, 0), "Red", hp=-1, posture=Posture.KNEELING, effects=["stunned"])
    strip.show_state(fight(bob.but(tag=bob.tag.but(player_rolls=True))))
    chip = strip.chips["<b>Bob"]
    assert chip.accessibleName() == (
        "<b>Bob, Red side, HP −1 of 10, stunned, reeling, kneeling, rolls real dice, acting now"
    )
    assert "&lt;b&gt;Bob" in chip.toolTip()


def test_acting_having_gone_and_being_selected_all_show(strip):
    state = crowd(3)
    strip.show_state(state)
    chip = strip.chips["Bravo 2"]
    looks = [chip.grab().toImage()]
    for shown in (
        state.but(gone=("Bravo 2",)),
        state.but(turns=(state.turn.but(figure="Bravo 2"),)),
    ):
        strip.show_state(shown)
        looks.append(chip.grab().toImage())
    strip.show_state(state)
    strip.set_selection(["Bravo 2"])
    assert all(look != chip.grab().toImage() for look in looks)
    assert looks[0] != looks[1] != looks[2] != looks[0]


def test_clicks_name_the_figure(strip, qtbot):
    strip.show_state(crowd(3))
    chip, point = strip.chips["Bravo 2"], QPoint(9, 9)
    with qtbot.waitSignal(strip.clicked) as clicked:
        qtbot.mouseClick(chip, LEFT)
    with qtbot.waitSignal(strip.menu_requested) as asked:
        menu = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, chip.mapToGlobal(point))
        QApplication.sendEvent(chip, menu)
    assert (clicked.args, asked.args) == (["Bravo 2"], ["Bravo 2", chip.mapToGlobal(point)])


def test_a_chip_can_be_dragged_to_another_place(strip, qtbot):
    strip.show_state(crowd(4))
    chip, grip = strip.chips["Bravo 1"], QPoint(20, 20)
    with qtbot.assertNotEmitted(strip.clicked), qtbot.waitSignal(strip.reordered) as reordered:
        qtbot.mousePress(chip, LEFT, pos=grip)
        qtbot.mouseMove(chip, grip + QPoint(strip.chips["Bravo 3"].x(), 0))
        qtbot.mouseRelease(chip, LEFT, pos=grip)
    assert reordered.args == [["Bravo 2", "Bravo 3", "Bravo 1", "Bravo 4"]]


def test_a_chip_shows_its_weightiest_condition_and_no_bare_count(gm):
    arena = duel(fighter("Broadsword", skill=14, st=13), fighter())
    arena.attack("bob", attack=10, defense="none", damage=5, knockdown=12)
    chip = gm.open(arena).table.strip.chips["bob"]
    assert [text.words for text in painted_by(chip)][-1] in ("stunned · prone…", "stunned…")
    assert "shock −4" in chip.toolTip()


def test_a_chip_shows_the_drawing_that_the_map_does(strip):
    def token(drawing):
        bravo = figure("Bravo", Hex(0, 0))
        strip.show_state(fight(bravo.but(sheet=bravo.sheet.but(drawing=drawing))))
        (chip,) = strip.chips.values()
        return chip.grab().toImage()

    assert token("wolf") == token("wolf") != token("spider")


def test_nobody_has_gone_between_a_duel_s_contests(strip):
    strip.show_state(example("cliff-duel").state)
    assert ["has gone" in chip.accessibleName() for chip in strip.chips.values()] == [False] * 2
