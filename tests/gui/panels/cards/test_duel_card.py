"""The cinematic duel in the window: each way to fight, by clicks."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from arena import SOUTH, Arena, fighter
from passado import Hex
from passado.combat.gm.overrides import SetPoints
from passado.examples import example
from passado_gui.dialogs.keys import keys_dialog

SWORD = fighter("Broadsword", skill=20, skills={"Brawling": 18}, hp=30)
"""Parry 13: contests of 10 seconds."""


@pytest.fixture
def duel(gm):
    arena = (
        Arena("cinematic-duel").add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, "Red")
    )
    return gm.open(arena).override("ann", "Duel with", "Bob")


def rolls(gm):
    place = gm.dock.index("Rolls against")
    return gm.dock[place + 1 : place + 3]


@pytest.mark.parametrize(
    ("tempo", "time", "roll"),
    [("Defensive", 20, "10"), ("Complete", 50, "10"), ("Offensive", 5, "10"), ("Rushed", 2, "9")],
)
def test_each_tempo(duel, tempo, time, roll):
    duel.press("tempo", tempo)
    assert f"Takes {time} seconds, until 0:{time:02}" in duel.dock
    assert rolls(duel) == [roll, "10"]
    assert duel.key("Return").state.round == time


def test_real_dice_are_typed_on_the_card(duel):
    assert "Ann’s roll wins by 5. Base 10, rolls 7" in duel.type(7).type(12).story


def test_intensive(duel):
    duel.press("duel-more", "Extra effort", "+2").key("Return").press("option:1")
    assert duel.beside("Needs") == "12"
    assert duel.type(11).type(10)["bob"].fp == 9


def test_mobile(duel):
    assert "Parry 14*" in duel.press("duel-more", "Keep retreating").dock
    assert duel.press("duelist:bob").press("pass")["bob"].hex == Hex(0, 1)


def test_tricky(duel):
    duel.press("duel-more", "Trick", "Lead the foe").click((2, -2)).type("to the edge")
    assert rolls(duel) == ["9", "10"]
    duel.key("Return").type(4).type(12).type(9).type(10)
    assert duel["bob"].hex == Hex(2, -2)


def test_multiple_attack_vectors(duel):
    assert rolls(duel.press("duel-more", "Mix in")) == ["11", "10"]
    assert "with a punch" in duel.key("Return").type(10).type(10).story


def test_targeted_attacks(duel):
    assert rolls(duel.press("target", "Skull")) == ["8", "10"]
    assert duel.press("target", "Disarm").key("Return").type(5).type(10)["bob"].grips == ()


def test_a_stunt(duel):
    duel.press("duel-more", "Stunt", "In the").type("Cuts the rope").key("Return").type(4).type(12)
    assert duel.beside("Needs") == "11"


def test_changing_the_fight(duel):
    assert "Broadsword 19*" in duel.press("duel-more", "Change", "Turn it into a brawl").dock
    assert duel.key("Return").type(5).type(10)["ann"].grips == ()


def test_banter_a_deadline_a_drag_and_dropping_back(duel):
    duel.press("duel-more", "Banter").type("Yield!")
    assert (duel.fight.log[-1].text, duel.asking) == ("Ann: “Yield!”", None)
    duel.press("deadline")
    duel.table.dock.form.inputs[1].setText("4 s")
    duel.type("The watch comes").key("Return")
    assert "The watch comes" in duel.fight.log[-1].text
    duel.key("Return").drag("ann", (3, 0), Qt.KeyboardModifier.ControlModifier)
    assert duel["bob"].hex.distance(Hex(3, 0)) == 1
    assert duel.press("end-duel").state.actor is not None


def test_three_against_one(gm):
    arena = Arena("cinematic-duel").add("Ann", SWORD, (0, 0))
    for name, at in (("Bob", (0, -2)), ("Cy", (2, -1)), ("Di", (-2, 0))):
        arena.add(name, SWORD, at, SOUTH, "Red")
    gm.open(arena).table.host.select(list(gm.state.figures))
    gm.settle()
    gm.press("notice").press("quarry", "Cy").press("coordinate", "Strangers")
    assert {figure.hex.distance(Hex(0, 0)) for figure in gm.state.figures.values()} == {0, 1}
    assert gm.beside("Needs") == "2"


def test_the_cliff_duel_plays_to_its_end_on_enter_alone(gm):
    gm.open(example("cliff-duel"))
    while not gm.state.actor and gm.inputs < 80:
        gm.key("Return")
    assert [figure.out for figure in gm.state.figures.values()].count(True) == 1
    assert gm.told == []


def offered(gm, pill):
    gm.press(pill)
    menu = QApplication.activePopupWidget()
    entries = [action.text() for action in menu.actions()]
    menu.close()
    return entries


@pytest.mark.parametrize("way", ["break-off", "end-duel"])
def test_leaving_a_duel_is_ordinary_play(duel, way):
    before = len(duel.fight.log)
    assert duel.press(way).state.actor is not None
    assert "gm" not in {note.kind for note in duel.fight.log[before:]}
    assert ("Ann breaks off from Bob." in duel.story) == (way == "break-off")


def test_the_working_adds_up(duel):
    duel.press("defense", "Dodge 8")
    start = duel.dock.index("Attack")
    assert duel.dock[start : start + 15] == [
        *("Attack", "Broadsword 20", "Broadsword 20"),
        *("Defense × 2", "Dodge 8", "Parry 13"),
        *("Rating", "36", "46"),
        *("Base", "10", "10"),
        *("Edge", "0", "+3"),
    ]
    assert rolls(duel) == ["10", "13"]


def test_the_menus_give_their_numbers(duel):
    assert "Parry 13 · broadsword" in offered(duel, "defense")
    assert {"Anywhere", "Skull · −2", "Disarm · −1", "Torso · no penalty"} <= {
        *offered(duel, "target")
    }


def test_the_terms_are_explained(duel):
    duel.press("duel-more")
    tips = {item.text(): item.toolTip() for item in QApplication.activePopupWidget().actions()}
    gists = {"Mix in a second attack": "+1", "Extra effort": "FP", "Keep retreating": "ground"}
    for choice, gist in (gists | {"Stunt": "+1"}).items():
        assert gist in tips[choice]
    guide = keys_dialog(duel.table, [])
    assert any("Duel with" in each.text() for each in guide.findChildren(QLabel))


def test_the_card_warns_of_wounds(duel):
    assert not any("conscious" in line for line in duel.dock)
    duel.window.controller.do(SetPoints(figure="ann", hp=-1))
    duel.settle()
    assert duel.beside("HP") == "−1 of 30"
    assert "Ann is reeling and must first roll HT 10 to stay conscious." in duel.dock


def test_a_rare_choice_is_folded_away_until_it_is_in_use(duel):
    assert not duel.table.dock.findChild(QWidget, "mobile")
    assert duel.press("duel-more", "Keep retreating").widget("mobile").isChecked()
    assert "Keep retreating" not in offered(duel, "duel-more")
    assert not duel.press("mobile").table.dock.findChild(QWidget, "mobile")


def test_the_last_contest_is_headed_by_its_wound_and_told_in_lines(duel):
    duel.press("target", "Torso").key("Return").type(5).type(12)
    while duel.asking:
        duel.type(6)
    _, headline, _, *told = duel.dock[
        duel.dock.index("Last contest") : duel.dock.index("How the rolls are worked out")
    ]
    assert headline == f"Bob loses {30 - duel['bob'].hp} HP"
    assert told[:2] == ["Ann’s roll wins by 7.", "Bob’s roll loses."]
    assert any("shock counts only" in line for line in told)


def test_the_controls_stay_put_when_a_result_is_shown(duel):
    def place():
        return duel.widget("break-off").mapTo(duel.window, QPoint())

    before = place()
    assert "Last contest" in duel.type(9).type(9).dock
    assert place() == before


def test_the_card_explains_its_terms(duel):
    (legend,) = (words for words in duel.dock if words.startswith("Rating is"))
    assert "base" in legend and "edge" in legend
