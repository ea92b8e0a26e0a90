"""Letters go to the field or list that has the focus, and never to the hotkeys."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from arena import Arena, duel, fighter
from passado_gui.widgets.parts import DiceField


def write(gm, text):
    for character in text:
        QTest.keyClicks(QApplication.focusWidget(), character)
        gm.settle()


@pytest.mark.parametrize(
    ("typed", "rolled"),
    [("Fireb", "Fireball"), ("stone missile", "Stone Missile"), ("flesh", "Stone to Flesh")],
)
def test_typing_in_a_list_of_skills_picks_one(gm, typed, rolled):
    spells = {"Fireball": 15, "Stone Missile": 14, "Stone to Flesh": 13}
    gm.open(duel(fighter().but(skills=spells), fighter()))
    head = gm.key("Shift+R").fight.history.head
    write(gm, typed)
    assert gm.fight.history.head == head
    assert gm.key("Return").fight.question.title == f"Ann rolls {rolled}"


def test_the_roster_opened_by_key_takes_one_name_after_another(gm):
    gm.open(Arena()).key("Ctrl+2").type("5 goblin").type("2 wolf")
    assert [f.sheet.name for f in gm.state.figures.values()] == ["Goblin"] * 5 + ["Wolf"] * 2


def test_no_letter_is_a_hotkey_in_the_list_of_fighters(gm):
    gm.open(duel(fighter(), fighter())).key("Ctrl+2").table.tools.roster.setFocus()
    head = gm.fight.history.head
    write(gm, "the quick brown fox jumps over a lazy dog 12")
    assert (gm.fight.history.head, gm.table.dock.form) == (head, None)


@pytest.mark.parametrize(
    ("typed", "fp"), [("-3", 5), ("+1", 9), ("3", 3), ("=-3", -3), ("", 8), (" - 3", 5)]
)
def test_a_signed_number_changes_a_score_and_a_bare_one_sets_it(gm, typed, fp):
    gm.open(duel(fighter(), fighter())).key("Shift+H", "Tab").type("8")
    gm.key("Shift+H", "Tab").type(typed)
    assert (gm["ann"].hp, gm["ann"].fp) == (10, fp)


@pytest.mark.parametrize("keys", [("Shift+H",), ("Shift+R", "Tab"), ("Ctrl+2",), ("N",)])
def test_space_in_an_empty_field_goes_to_the_field(gm, keys):
    gm.open(duel(fighter(), fighter())).key(*keys)
    head, field = gm.fight.history.head, QApplication.focusWidget()
    assert (gm.key("Space", "Space").fight.history.head, field.text()) == (head, "  ")


def test_the_empty_dice_field_passes_space_on(gm):
    gm.open(duel(fighter("Broadsword"), fighter())).click("bob")
    dice = gm.table.dock.findChild(DiceField)
    dice.setFocus()
    assert QApplication.focusWidget() is dice
    assert (gm.key("Space").told[-1:], dice.text()) == (
        ["Roll the attack, or close its card with Esc."],
        "",
    )


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize("typed", ["Firewall", "zzz"])
def test_a_skill_that_is_not_in_the_list_is_refused(gm, typed, opened):
    gm.open(duel(fighter().but(skills={"Fireball": 15}), fighter())).key("Shift+R")
    head, box = gm.fight.history.head, QApplication.focusWidget()
    if opened:
        box.showPopup()
        QTest.keyClicks(box.view(), typed[0])
        gm.focus_window()
    write(gm, typed[opened:])
    assert gm.key("Return", "Return").fight.history.head == head
    assert f"Against: nothing in the list matches “{typed}”." in gm.dock
    write(gm, "fireb")
    assert gm.key("Return").fight.question.title == "Ann rolls Fireball"
