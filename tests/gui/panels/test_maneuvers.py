"""The maneuver buttons and their keys."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget

from arena import duel, fighter
from npc_fights import even_npcs, npcs
from passado.combat.gm.overrides import SetAltitude
from passado_gui.panels.side.maneuvers import _Tile

SWORD = fighter("Broadsword", skill=16, st=13)
FOE = fighter("Broadsword", skill=12, hp=30)


def test_a_move_narrows_the_maneuvers_and_says_why(gm):
    gm.open(npcs(yards=6)).drag("ann", (0, -2))
    assert gm.widget("maneuver:all-out-attack").isEnabled()
    assert not gm.widget("maneuver:attack").isEnabled()
    assert "only a step" in gm.widget("maneuver:attack").toolTip()
    gm.key("Space")
    assert gm.asking == "end-turn"
    gm.press("option:all-out-defense:dodge")
    assert (gm["ann"].maneuver, gm.state.actor.id) == ("all-out-defense:dodge", "bob")


def test_maneuvers_gray_while_a_path_is_dragged(gm):
    gm.open(npcs(yards=6)).hold("ann", (0, -2))
    assert not gm.widget("maneuver:attack").isEnabled()
    assert gm.key("Esc").release().widget("maneuver:attack").isEnabled()


def test_a_second_weapon_can_be_drawn_into_the_main_hand(gm):
    gm.open(duel(fighter("Broadsword", "Large Knife"), fighter()))
    gm.press("maneuver:ready", "Drop the broadsword, draw")
    assert [(grip.weapon, grip.hand) for grip in gm["ann"].grips] == [("large-knife", "main")]


def test_a_maneuver_with_one_form_opens_no_menu(gm):
    assert gm.open(even_npcs(edition=3)).key("D")["ann"].maneuver == "all-out-defense:double"


def test_aim_has_a_key(gm):
    assert gm.open(even_npcs(fighter("Regular Bow"), yards=9)).key("I")["ann"].maneuver == "aim"
    assert gm.open(even_npcs()).key("I").told[-1].startswith("No Aim: ")


def test_the_window_uses_third_editions_words(gm):
    gm.open(duel(SWORD, FOE, edition=3))
    assert "Fatigue 13 / 13" in gm.dock
    assert gm.widget("maneuver:attack").accessibleName() == "Step and Attack"


def test_a_key_works_for_a_maneuver_that_has_no_button(gm):
    gm.open(even_npcs(fighter("Regular Bow")))
    assert not gm.table.dock.findChild(QWidget, "maneuver:feint")
    assert gm.key("F")["ann"].maneuver == "feint"


def test_what_is_on_or_off_is_a_check_box_and_one_of_several_is_a_radio_button(gm):
    gm.open(npcs()).inspect("bob")
    for name in ("player", "player-rolls", "defends-itself", "hidden", "sheet"):
        assert isinstance(gm.widget(name), QCheckBox)
    assert gm.press("hidden").widget("hidden").isChecked()
    gm.press("temperament")
    entries = QApplication.activePopupWidget().actions()
    assert all(entry.actionGroup().isExclusive() for entry in entries)
    assert [entry.text() for entry in entries if entry.isChecked()] == ["Balanced"]


def test_the_last_figure_s_maneuver_is_not_left_marked(qtbot):
    qtbot.addWidget(tile := _Tile())
    tile.show_menu("wait", "Wait", opens=False, chosen=True)
    # Qt repaints a button whose mark is toggled, but not one that only stops being checkable.
    with qtbot.waitSignal(tile.toggled, timeout=100):
        tile.show_menu("wait", "Wait", opens=False, chosen=False)
    assert not tile.isChecked()


def test_the_main_button_says_when_it_would_use_what_is_typed(gm):
    gm.open(duel(SWORD, FOE)).click("bob")
    footer = gm.table.dock.footer
    assert footer.main.text().startswith("Roll")
    QTest.keyClicks(footer.dice, "9")
    assert footer.main.text().startswith("Use what is typed")


def test_a_reason_that_grays_one_maneuver_names_it(gm):
    arena = duel(fighter("Broadsword", traits=["Flight"]), FOE)
    gm.open(arena.do(SetAltitude(figure="ann", yards=1)))
    assert "Change Posture: it must land first" in gm.dock
