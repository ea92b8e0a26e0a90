"""Each gesture of the interface, in the real window."""

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Fight, Hex
from passado.combat.gm.setup import Paint
from passado.model.battlefield import Terrain
from passado_gui.board.host import STOCK_MIME


def npcs(yards=1, *options, **bob):
    """Ann, Broadsword 14 and ST 13, is to act. Bob has Parry 9 and Dodge 8."""
    arena = Arena(*options)
    arena.add("Ann", fighter("Broadsword", skill=14, st=13), (0, 0), player_rolls=False)
    sheet = fighter("Broadsword", skill=12, hp=12)
    arena.add("Bob", sheet, (0, -yards), SOUTH, "Red", **{"player_rolls": False, **bob})
    return arena.start()


def test_an_ordinary_attack_is_three_inputs(gm):
    gm.open(npcs()).click("bob").key("Return")
    assert gm.asking == "defense"
    gm.key("Return")
    assert gm.inputs == 3
    assert gm.asking is None
    assert [roll.id for roll in rolls(gm)][:2] == ["attack#1", "defense#1"]


def test_it_is_two_when_the_defender_defends_itself(gm):
    gm.open(npcs(defends_itself=True)).click("bob").key("Return")
    assert (gm.inputs, gm.asking) == (2, None)
    assert "defense#1" in [roll.id for roll in rolls(gm)]


def rolls(gm):
    return [note.roll for note in gm.fight.log if note.roll]


def test_a_preview_commits_nothing_and_shows_exact_odds(gm):
    gm.open(npcs())
    before = gm.state
    gm.click("bob")
    # 4 criticals in 216, and 192 more hits of which Dodge 11 stops 135 in 216: 76 in 216.
    assert {"lands 35%", "defended 56%", "misses 9%"} <= set(gm.dock)
    gm.key("Esc")
    assert gm.state is before
    assert "Maneuver" in gm.dock


def test_retreat_hexes_light_up_and_the_figure_moves(gm):
    gm.open(npcs()).click("bob").type(10)
    assert gm.defenses["Dodge + retreat"] == 11
    assert gm.defenses["Parry with broadsword + retreat"] == 10
    assert set(gm.window.controller.lit[0]) == {Hex(0, -2), Hex(1, -2), Hex(-1, -1)}
    gm.click((1, -2)).type(11)
    assert gm["bob"].hex == Hex(1, -2)
    assert gm["bob"].hp == 12


def test_a_wall_at_the_back_allows_no_retreat(gm):
    arena = npcs().do(Paint(hexes=((0, -2), (1, -2), (-1, -1)), terrain=Terrain.WALL))
    gm.open(arena).click("bob").type(10)
    assert not any("retreat" in label for label in gm.defenses)
    assert "Retreat: the way back is blocked by a wall" in gm.dock


def test_a_player_rolls_real_dice_and_chooses_whether_to_retreat(gm):
    gm.open(npcs(player_rolls=True)).click("bob").type(10)
    assert gm.widget("option:parry:broadsword").isChecked()
    gm.key("Return", "Return")
    assert gm.asking == "defense"
    assert "Type what Bob’s player rolled" in gm.told[-1]
    gm.type(19)
    assert "cannot roll 19" in gm.told[-1]
    gm.type("made it")
    assert "Bob parries." in gm.story


def test_the_button_rolls_for_a_player_and_damage_asks_for_its_total(gm):
    gm.open(duel(fighter("Broadsword", skill=16, st=13), fighter(hp=20))).click("bob").type(10)
    gm.press("option:none")
    assert "The total of 2d (2 to 12)" in gm.dock
    gm.press("main")
    assert gm["bob"].hp < 20


def test_space_does_nothing_while_a_question_is_open(gm):
    gm.open(npcs()).click("bob").type(10).key("Space")
    assert (gm.asking, gm.state.actor.id) == ("defense", "ann")


def test_a_move_narrows_the_maneuvers_and_says_why(gm):
    gm.open(npcs(yards=6)).drag("ann", (0, -2))
    assert gm.widget("maneuver:all-out-attack").isEnabled()
    assert not gm.widget("maneuver:attack").isEnabled()
    assert "only a step" in gm.widget("maneuver:attack").toolTip()
    gm.key("Space")
    assert gm.asking == "end-turn"
    gm.press("option:all-out-defense:dodge")
    assert (gm["ann"].maneuver, gm.state.actor.id) == ("all-out-defense:dodge", "bob")


def test_lost_defenses_are_never_inferred(gm):
    gm.open(npcs(yards=3)).drag("ann", (0, -2)).click("bob").key("Return")
    assert not rolls(gm)
    assert not gm.widget("main").isEnabled()
    gm.press("all-out-attack:determined")
    assert gm.beside("Roll") == "18"


def test_a_drop_out_of_reach_snaps_back_and_says_why(gm):
    gm.open(npcs()).drag("ann", (0, 4))
    assert gm["ann"].hex == Hex(0, 0)
    assert "6 points" in gm.told[-1]


def test_one_key_switches_between_running_and_backing_off(gm):
    gm.open(npcs()).hold("ann", (0, 2)).key("B").release()
    assert (gm["ann"].hex, gm["ann"].facing) == (Hex(0, 2), NORTH)
    gm.key("Ctrl+Z").drag("ann", (0, 2))
    assert gm["ann"].facing == SOUTH


def test_a_turn_by_keyboard_alone(gm):
    gm.open(npcs(yards=2)).key("Up", "T").type(10).key("Down", "Down").type(3).key("Space")
    assert gm["ann"].hex == Hex(0, -1)
    assert "Bob parries brilliantly" in gm.story
    assert gm.state.actor.id == "bob"


def test_undo_takes_back_a_blow_and_redo_restores_it(gm):
    gm.open(npcs()).click("bob").type(10).type(16)
    wounded = gm.state
    assert wounded["bob"].hp < 12
    gm.key("Ctrl+Z")
    assert (gm["bob"].hp, gm.asking) == (12, "defense")
    gm.key("Ctrl+Y")
    assert gm.state == wounded


def test_an_attack_is_amended_with_the_same_dice(gm):
    gm.open(npcs(1, "deceptive-attack")).click("bob").type(9).key("Backspace")
    gm.press("deceptive-attack").key("Return")
    assert (rolls(gm)[0].total, rolls(gm)[0].target.value) == (9, 10)
    assert gm.defenses["Parry with broadsword"] == 7


def test_amending_keeps_the_typed_defense_and_can_be_called_off(gm):
    gm.open(npcs(1, "deceptive-attack")).click("bob").type(9).type(14)
    wounded = gm.state
    assert gm.key("Backspace", "Esc").state == wounded
    gm.key("Backspace").press("deceptive-attack").key("Return", "Return")
    assert [roll.total for roll in rolls(gm)[:2]] == [9, 14]
    assert "The GM amends the attack" in gm.story


def test_dice_typed_before_a_wait_interrupts_still_stand(gm):
    arena = Arena().add("Cy", fighter("Broadsword"), (3, 0), player_rolls=False)
    arena.add("Ann", fighter(), (0, 0)).add("Bob", fighter("Broadsword"), (0, -1), SOUTH, "Red")
    gm.open(arena.start()).key("W").press("option:ally:ann").key("Return", "Space", "Space")
    gm.click("ann").type(16)
    assert "Interrupting Bob’s turn." in gm.dock
    assert [roll.total for roll in rolls(gm.key("Space"))] == [16]
    assert any("misses" in words for words in gm.dock)
    assert [note.public_working for note in gm.fight.log if note.text == "Cy waits."] == [""]


def test_esc_backs_out_of_a_wait(gm):
    before = gm.open(npcs()).state
    assert gm.key("W", "Return", "Esc").state == before


def test_space_does_not_throw_away_a_previewed_attack(gm):
    assert gm.open(npcs()).click("bob").key("Space").state.actor.id == "ann"


def test_a_card_is_worked_by_tab_and_enter(gm):
    gm.open(npcs()).key("T", "Tab", "Tab", "Tab", "Return").pick("Right leg")
    assert gm.beside("Roll") == "12"


def test_maneuvers_gray_while_a_path_is_dragged(gm):
    gm.open(npcs(yards=6)).hold("ann", (0, -2))
    assert not gm.widget("maneuver:attack").isEnabled()
    assert gm.key("Esc").release().widget("maneuver:attack").isEnabled()


def test_the_docks_defenses_count_posture(gm):
    gm.open(npcs()).override("ann", "Posture", "Prone")
    assert gm.dock[gm.dock.index("Parry") - 1] == "7"


def test_the_gms_modifier_shows_in_the_card_and_the_log(gm):
    gm.open(npcs()).click("bob").press("lower-modifier").press("lower-modifier")
    assert gm.beside("Roll") == "12"
    assert "Broadsword 14 − 2 GM = 12" in gm.type(13).story


def test_a_roll_is_retyped_from_the_log(gm):
    gm.open(npcs()).click("bob").type(15)
    step = gm.fight.history.steps[gm.fight.history.head]
    gm.table.log.menu_requested.emit(step.id, step.notes[0], gm.window.pos())
    gm.pick("Type the dice").type(9)
    assert gm.asking == "defense"
    assert "The GM sets the dice" in gm.story


def test_dragging_another_figure_offers_to_act_now(gm):
    gm.open(npcs(yards=3)).drag("bob", (0, -2))
    act_now = next(b for b in gm.board.hud.offer.findChildren(QAbstractButton) if "Act" in b.text())
    gm.press(act_now)
    assert (gm.state.actor.id, gm["bob"].hex) == ("bob", Hex(0, -2))
    gm.key("Space", "Return")
    assert gm.state.actor.id == "ann"


def test_the_gm_hurts_and_moves_a_figure_in_mid_attack(gm):
    gm.open(npcs()).click("bob").type(10)
    gm.override("bob", "Hurt").type("2 cut")
    assert (gm["bob"].hp, gm.asking) == (9, "defense")
    gm.drag("bob", (0, -3), Qt.KeyboardModifier.ControlModifier)
    assert gm.asking is None
    assert "comes to nothing" in gm.story


def test_a_form_says_what_is_wrong_and_stays_open(gm):
    gm.open(npcs()).key("H").type("lots")
    assert any("Write damage like" in words for words in gm.dock)


def test_cover_and_conditions_are_set_and_lifted(gm):
    gm.open(npcs()).override("ann", "Cover", "Partial").override("ann", "Conditions", "Stunned")
    assert {"partial cover", "stunned"} <= set(gm.dock)
    assert not gm.widget("maneuver:move").isEnabled()
    gm.override("ann", "Conditions", "Stunned")
    assert gm.widget("maneuver:move").isEnabled()


def test_a_log_line_shows_the_past_read_only(gm):
    gm.open(npcs(yards=4))
    then = gm.fight.history.head
    gm.drag("ann", (0, -2)).table.log.line_clicked.emit(then)
    assert gm.window.controller.state["ann"].hex == Hex(0, 0)
    assert "Esc returns" in gm.board.hud.banner.text
    gm.key("Space", "Esc")
    assert gm.window.controller.state["ann"].hex == Hex(0, -2)
    assert gm.asking is None


def test_a_note_goes_into_the_log(gm):
    gm.open(npcs()).key("N").type("The bell tolls")
    assert (gm.fight.log[-1].kind, gm.fight.log[-1].text) == ("remark", "The bell tolls")
    assert gm.state.actor.id == "ann"


def stock(name):
    data = QMimeData()
    data.setData(STOCK_MIME, name.encode())
    return data


def test_setting_up_numbers_sides_and_faces_figures(gm):
    gm.key("Ctrl+N").drop(stock("knight"), (0, 1)).drop(stock("bravo"), (0, -2)).press("copy")
    assert [(f.name, f.side) for f in gm.state.figures.values()] == [
        ("Knight", "Blue"),
        ("Bravo", "Red"),
        ("Bravo 2", "Red"),
    ]
    assert gm["bravo"].facing == SOUTH
    gm.drag("knight", (3, 0)).key("Ctrl+3").click((1, 0)).key("Esc", "Return")
    assert gm["knight"].hex == Hex(3, 0)
    assert gm.state.battlefield.at(Hex(1, 0)) is Terrain.WALL
    assert gm.state.phase == "fighting"


def test_a_removed_figure_comes_back_after_reopening(gm):
    gm.open(npcs()).override("bob", "Remove").key("Space")
    path = gm.fight.path
    gm.key("Ctrl+N").window.files.open(path)
    gm.window.menuBar().actions()[3].menu().popup(gm.window.pos())
    gm.pick("Bring back", "Bob")
    assert gm["bob"].hex == Hex(0, -1)


def test_reopening_returns_to_the_open_question(gm):
    gm.open(npcs()).click("bob").type(10)
    path, rows = gm.fight.path, gm.defenses
    gm.key("Ctrl+N").window.files.open(path)
    gm.settle()
    assert gm.defenses == rows != {}


@pytest.mark.parametrize("name", ["fake.passado", "fake.gcs"])
def test_a_file_that_is_not_what_it_claims_leaves_the_fight_alone(gm, tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\x03\x04\0\0\0\0")
    before = gm.open(npcs()).state
    gm.drop(tmp_path / name, (2, 0))
    assert name in gm.told[-1]
    assert gm.state is before


def test_a_fight_whose_file_is_deleted_is_saved_elsewhere(gm):
    gm.open(npcs()).key("Space").fight.path.unlink()
    gm.key("Space")
    assert Fight.read(gm.fight.path).state.round == 2


def test_names_stay_text(gm):
    gm.open(npcs()).override("bob", "Rename").type("<b>Bob & co").click("bob")
    assert "Ann attacks <b>Bob & co" in gm.dock
    marked = [w for w in gm.window.findChildren(QLabel) if "<b>" in w.text()]
    assert {label.textFormat() for label in marked} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("suffix", [".md", ".html", ".txt", ".csv", ".json", ".pdf"])
def test_the_log_is_exported_from_the_file_menu(gm, tmp_path, monkeypatch, suffix):
    out = tmp_path / f"log{suffix}"
    monkeypatch.setattr(gm.window.files, "ask_where", lambda *_: out)
    gm.open(npcs()).click("bob").type(15).key("Ctrl+E")
    assert (b"%PDF" if suffix == ".pdf" else b"Broadsword 14, rolls 15") in out.read_bytes()


def test_the_window_fits_a_small_screen(gm):
    gm.open(npcs(1, "concentrated-defense")).key("Ctrl+2").click("bob").type(10)
    assert (gm.window.width(), gm.window.height()) == (1280, 720)


def test_a_blow_too_hard_to_try_shows_its_working_and_can_be_overruled(gm):
    gm.open(duel(fighter("Broadsword", skill=9), fighter())).click("bob").press("location", "Neck")
    gm.press("lower-modifier").press("lower-modifier")
    assert (gm.beside("Roll"), gm.widget("main").isEnabled()) == ("2", False)
    assert gm.press("raise-modifier").widget("main").isEnabled()


def test_a_second_weapon_can_be_drawn_into_the_main_hand(gm):
    gm.open(duel(fighter("Broadsword", "Large Knife"), fighter()))
    gm.press("maneuver:ready", "Drop the broadsword, draw")
    assert [(grip.weapon, grip.hand) for grip in gm["ann"].grips] == [("large-knife", "main")]


def test_the_result_totals_every_hit_of_a_burst(gm):
    gm.open(duel(fighter("Shotgun", skill=14), fighter(hp=200, ht=16), yards=2)).click("bob").type(
        12
    )
    gm.press("option:none")
    while gm.asking:
        gm.press("main")
    (hits,) = (words for words in gm.dock if words.startswith("Bob: injury from"))
    assert gm.beside(hits) == str(200 - gm["bob"].hp)
    assert "5 hits" in hits


def test_enter_ends_a_fight_that_one_side_has_won(gm):
    gm.open(npcs()).override("bob", "Conditions", "Dead")
    assert gm.widget("main").accessibleName() == "End the fight"
    assert gm.key("Return").state.phase == "over"
