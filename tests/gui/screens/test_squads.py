"""Squads, called rolls and advice, by clicks and keys."""

import json

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from arena import NORTH, SOUTH, Arena, fighter
from passado import Fight, Hex
from passado_gui.panels.cards.aim_advice import AimAdvice

SWORD = fighter("Broadsword", skill=14)


def gang():
    arena = Arena().add("Ann", SWORD.but(name="Ann"), (0, 0), NORTH, player_rolls=False)
    for name, at in (("Bob", (0, -1)), ("Cy", (2, -3)), ("Di", (-2, -1))):
        arena.add(name, SWORD, at, SOUTH, "Red", player_rolls=False, defends_itself=True)
    return arena.start()


def reds(gm):
    return [figure for figure in gm.state.figures.values() if figure.side == "Red"]


def test_six_of_a_kind_come_at_once_and_the_next_comes_alone(gm):
    gm.open(Fight.new()).press("roster-search").type("6 goblins")
    assert [f.name for f in gm.state.figures.values()] == [f"Goblin {n}" for n in range(1, 7)]
    assert "6 selected" in gm.dock
    gm.press("roster-search").type("ogre")
    assert len(gm.state.figures) == 7


def test_a_squad_is_moved_turned_hidden_hurt_and_skipped_together(gm):
    gm.open(gang()).inspect("cy").key("Ctrl+A", "Down")
    assert [f.hex for f in reds(gm)] == [Hex(0, -2), Hex(2, -4), Hex(-2, -2)]
    assert {f.facing for f in reds(gm.key("E"))} == {SOUTH + 1}
    assert all(f.tag.hidden for f in reds(gm.press("hidden")))
    assert {f.hp for f in reds(gm.press("hurt").type("2"))} == {8}
    assert {f.tag.drops for f in reds(gm.press("drops", "Drops at 0"))} == {"at 0 HP"}
    gm.press("skip").key("Space")
    assert (gm.state.round, gm.state.actor.id) == (2, "ann")


def test_a_skipped_squad_stays_selected_for_the_next_key(gm):
    gm.open(gang()).inspect("cy").key("Ctrl+A", "K", "E", "Ctrl+H")
    assert {(f.facing, f.tag.hidden) for f in reds(gm)} == {(SOUTH + 1, True)}
    assert (gm["ann"].facing, gm["ann"].tag.hidden) == (NORTH, False)


def test_one_key_repeats_the_last_attack(gm):
    gm.open(gang()).click("bob").press("location", "Left leg").type(15)
    gm.key("Space", "K", "K", "K", "G")
    assert gm.story.count("Ann swings at Bob’s left leg") == 2


def test_the_gm_rolls_a_skill_and_a_contest_from_the_sheet(gm):
    gm.open(gang()).override("bob", "Roll", "A skill")
    gm.table.dock.form.inputs[0].setCurrentText("Broadsword  14")
    gm.key("Tab").type("-3")
    assert "Broadsword 14 − 3 GM = 11" in gm.told[-1]
    gm.override("bob", "Roll", "A contest with Ann").key("Return")
    assert "contest" in gm.told[-1] and gm.story.count("rolls DX") == 2


def test_the_gm_picks_what_is_in_each_hand(gm):
    arena = Arena().add("Ann", fighter("Broadsword", "Large Knife", "Halberd"), (0, 0))
    gm.open(arena).click("ann").press("off-hand", "Large Knife").press("main-hand", "Broadsword")
    assert {g.hand: g.weapon for g in gm["ann"].grips} == {
        "off": "large-knife",
        "main": "broadsword",
    }
    assert [grip.hand for grip in gm.press("main-hand", "Halberd")["ann"].grips] == ["both"]


def test_f1_gives_a_guide_and_the_keys(gm):
    shown = {label.text() for label in gm.key("F1").window.dialog.findChildren(QLabel)}
    assert {"3  Attack", "Space", "End the turn", "F9"} <= shown


def test_a_file_s_wounds_come_with_it(gm, tmp_path):
    scores = [{"attr_id": "st", "calc": {"value": 12}}]
    scores.append({"attr_id": "hp", "calc": {"value": 12, "current": 5}})
    document = {"version": 5, "profile": {"name": "Eve"}, "attributes": scores}
    (path := tmp_path / "eve.gcs").write_text(json.dumps(document))
    assert gm.open(Fight.new()).drop(path, (0, 0))["eve"].hp == 5


def test_the_card_gives_each_location_s_odds_and_a_click_aims_there(gm):
    gm.open(gang()).click("bob")
    gm.table.dock.findChild(AimAdvice).patience.finish()
    assert gm.widget("aim:neck").accessibleName().startswith("Neck: lands ")
    assert gm.press("aim:neck").beside("Roll") == str(14 - 5)


def test_a_drag_shows_who_could_strike_there_until_it_ends(gm):
    gm.open(gang()).hold("ann", (0, 1))
    gm.table.threats.patience.finish()
    QTest.qWait(1)
    assert {"Could strike there next turn", "Bob", "Cy", "Di"} <= set(gm.dock)
    assert "Cy" not in gm.release().dock


@pytest.mark.parametrize("foe", [(0, 3), (2, 1), (-2, 3)])
def test_the_callout_keeps_off_those_who_could_strike(gm, foe):
    arena = Arena().add("Ann", SWORD, (0, -1), SOUTH).add("Bob", SWORD, foe, NORTH, "Red")
    gm.open(arena.start()).hold("ann", (0, 1))
    gm.table.threats.patience.finish()
    card = gm.board.hud.callout.geometry().adjusted(-10, -10, 10, 10)
    assert gm.board.hud.callout.isVisible()
    assert not any(card.contains(gm.board.point_of(Hex(*at))) for at in (foe, (0, 0), (0, 1)))
    gm.release()
