"""What the cards and menus say is true of this moment, and of nothing earlier."""

from fractions import Fraction

import pytest
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLabel

from arena import NORTH, SOUTH, Arena, duel, fighter
from passado import Fight, Hex
from passado.combat.attack import Attack
from passado.combat.attacks.areas import LayArea
from passado.combat.gm.edit_map import Build
from passado.combat.gm.overrides import Retag
from passado.combat.gm.setup import AddFigure, Face
from passado.dice import Dice
from passado.model.sheet import Damage
from passado.model.walls import Wall, WallKind
from passado.storage.roster import read_roster
from passado.views.branches import branches
from passado_gui.panels.cards.attack_card import percents
from passado_gui.roster.report import report
from passado_gui.widgets.paragraph import Paragraph, Run
from passado_gui.widgets.style import text_font

SWORD = fighter("Broadsword", skill=14)
TWICE = "ends this round and opens the next: two turns in a row."


def npcs(ann=SWORD, yards=1, **rules):
    arena = Arena(**rules).add("Ann", ann, (0, 0), NORTH, player_rolls=False)
    return arena.add("Bob", SWORD, (0, -yards), SOUTH, "Red", player_rolls=False).start()


def test_files_that_come_together_are_one_side_and_all_are_in_the_title(gm, tmp_path):
    paths = [tmp_path / f"{name}.csv" for name in ("Ann", "Bea", "Cy", "Orc")]
    for path in paths:
        path.write_text(f"Name,ST,DX,IQ,HT\n{path.stem},11,10,10,10\n")
    gm.key("Ctrl+N").table.host.drop_files(paths[:3], Hex(0, 0))
    assert [figure.side for figure in gm.window.controller.selected] == ["Blue"] * 3
    assert gm.drop(paths[3], (0, -5)).key("Return").state.title == "Ann and 2 others against Orc"


def test_figures_face_their_foes_in_the_setup_unless_turned_by_hand():
    arena = Arena()
    for name, r, side in (("Ann", 0, "Blue"), ("Bea", 1, "Blue"), ("Cy", 3, "Red")):
        arena.do(AddFigure(sheet=SWORD, name=name, hex=Hex(0, r), side=side))
    assert arena["ann"].facing == arena["bea"].facing == SOUTH
    arena.do(Face(figure="bea", facing=1))
    arena.do(AddFigure(sheet=SWORD, name="Orc", hex=Hex(0, -2), side="Red"))
    assert [arena[key].facing for key in ("ann", "bea")] == [NORTH, 1]
    arena.do(Retag(figure="orc", side="Blue"))
    assert arena["ann"].facing == SOUTH and "Orc changes to the Blue side." in arena.story


def test_a_conversion_is_told_once():
    arena = Arena(edition=3)
    for _ in range(2):
        arena.do(AddFigure(sheet=SWORD, name="Orc", hex=Hex(0, 0)))
    first, second = (note.working for note in arena.fight.log if "joins" in note.text)
    assert first != second == "converted as Orc was"


def test_typed_dice_do_not_outlive_their_attack(gm):
    arena = Arena().add("Ann", SWORD, (0, 0)).add("Bob", SWORD, (0, -1), SOUTH, "Red")
    dice = gm.open(arena.add("Cy", SWORD, (1, -1), SOUTH, "Red").start()).table.dock.footer.dice
    gm.click("bob").type(15).key("Backspace")
    assert dice.text() == "15"
    assert gm.key("Return", "Ctrl+R").click("cy") and dice.text() == ""
    assert gm.type("nonsense").click("bob") and dice.text() == ""
    assert gm.type("nonsense").key("Esc").click("bob") and dice.text() == ""
    assert "Ann made it against 14: a hit to the torso" in gm.type("made it").dock


def test_the_chance_to_land_is_rounded_as_it_is_in_the_rows():
    assert percents(*(Fraction(n, 1000) for n in (94, 813, 93))) == ["9%", "82%", "9%"]
    assert percents(*(Fraction(n, 1000) for n in (94, 901, 5))) == ["9%", "90%", "0.5%"]


def test_a_missed_axe_swing_is_headed_by_the_miss(gm):
    result = gm.open(npcs(fighter("Axe"), edition=3)).click("bob").type(15).window.controller.result
    assert result.headline.roll.total == 15
    assert "Ann’s axe is unready after the blow." in gm.dock


def test_a_thrown_weapon_is_said_to_land():
    arena = duel(fighter("Spear"), SWORD, yards=5).attack("bob", attack=15)
    assert " north of Bob." in arena.story.partition("The spear lands")[2]


def test_an_area_and_then_the_ending_each_have_a_card(gm):
    fire = Damage(dice=Dice.parse("1d+200"), type="burn")
    gm.open(npcs(yards=4)).window.controller.do(LayArea(at=Hex(0, -4), damage=fire))
    gm.settle()
    assert "The area hits 1 figure" in gm.dock
    assert int(gm.beside("Bob")) == SWORD.hp - gm["bob"].hp
    gm.key("Return")
    assert "Blue wins" in gm.dock and (gm.beside("Dead"), gm.beside("Unhurt")) == ("Bob", "Ann")
    log = gm.table.log.findChild(QAbstractItemView).model()
    told = [line.note.text for line in log.lines]
    assert told[told.index("After the fight") + 1].startswith("The fight ends")
    gm.press("keep:Blue")
    assert [member.name for member in read_roster().party] == ["Ann"]


def test_undone_attacks_are_told_apart_by_how_they_ended(gm):
    gm.open(npcs()).click("bob").type(15).key("Ctrl+R").click("bob").type(9).type(6)
    parried, missed = (each.words for each in branches(gm.key("Ctrl+R").fight.history))
    assert "→ Bob retreats and parries" in parried and "→ rolled 15" in missed


def test_a_grayed_entry_still_has_a_key_that_says_why(gm):
    gm.open(npcs()).menu("Edit")
    menu = QApplication.activePopupWidget()
    grayed = {action.text() for action in menu.actions() if not action.isEnabled()}
    assert {"Redo", "Amend the attack", "Restart the turn"} <= grayed and "Undo" not in grayed
    menu.close()
    gm.focus_window()
    assert gm.key("Ctrl+Y").told == ["There is nothing to redo."]


def test_a_maneuver_with_one_form_opens_no_menu(gm):
    assert gm.open(npcs(edition=3)).key("D")["ann"].maneuver == "all-out-defense:double"


def test_aim_has_a_key(gm):
    assert gm.open(npcs(fighter("Regular Bow"), yards=9)).key("I")["ann"].maneuver == "aim"
    assert gm.open(npcs()).key("I").told[-1].startswith("No Aim: ")


def test_the_search_is_cleared_for_the_next_name(gm):
    gm.key("Ctrl+N")
    for name in ("duelist", "captain"):
        gm.press("roster-search").type(name)
    assert [figure.name for figure in gm.state.figures.values()] == ["Duelist", "Captain"]


def in_sight(label):
    return label.visibleRegion().boundingRect() == label.rect()


def test_every_import_note_is_in_sight(gm):
    notes = [f"{name}: left out, as the sheet does not have it in use: Crowbar." for name in "ABC"]
    gm.open(npcs()).table.dock.open_form(report("3 figures", notes))
    gm.settle()
    labels = [each for each in gm.table.dock.findChildren(QLabel) if each.text() in notes]
    assert len(labels) == 3 and all(map(in_sight, labels))


def test_a_defense_card_with_friends_to_step_in_fits(gm):
    arena = Arena("sacrificial-dodge", "feverish-defense").add("Ann", SWORD, (0, 0))
    for name, at in (("Bob", (0, -1)), ("Cy", (1, -1)), ("Di", (-1, 0))):
        arena.add(name, fighter(), at, SOUTH, "Red", player_rolls=False)
    assert "Di takes the blow" in gm.open(arena.start()).click("bob").type(9).dock
    assert all(in_sight(each) for each in gm.table.dock.findChildren(QLabel) if each.isVisible())


def test_a_collision_is_not_told_as_a_second_blow():
    arena = Arena().add("Ann", fighter("Mace", st=14), (0, 0))
    arena.add("Bob", fighter(hp=30), (0, -1), SOUTH, "Red").add("Cy", SWORD, (0, -2), SOUTH, "Red")
    arena.start().turn_of("ann").do(Attack(foe="bob"), attack=9)
    arena.fight.choose("none")
    arena.answer(damage=12)
    assert arena.story.count("Bob is hit in") == arena.story.count("Bob takes the collision") == 1


@pytest.mark.parametrize(
    ("order", "news"),
    [
        (("bob", "ann", "cy"), "Cy is next."),
        (("cy", "ann", "bob"), f"Cy is next. Cy {TWICE}"),
        (("ann", "cy", "bob"), "Cy is next."),
    ],
)
def test_a_new_order_says_what_becomes_of_this_round(gm, order, news):
    arena = Arena()
    for q, name in enumerate(("Ann", "Bob", "Cy")):
        arena.add(name, SWORD, (q, 0))
    gm.open(arena.start().end()).table.strip.reordered.emit(list(order))
    assert (
        gm.told == [f"Those who have gone wait for the next round. {news}"]
        and gm.told[0] in gm.story
    )


def test_a_new_order_warns_that_the_last_to_act_goes_again(gm):
    gm.open(npcs().end()).table.strip.reordered.emit(["bob", "ann"])
    assert gm.told == [f"Those who have gone wait for the next round. Bob {TWICE}"]
    assert gm.key("Space").state.actor.id == "bob"


def test_initials_differ_but_tell_the_players_of_nobody_hidden(gm):
    arena = (
        Arena()
        .add("Ann", SWORD, (0, 0))
        .add("Drake", SWORD, (0, -2), side="Red", player_rolls=False)
    )
    gm.open(arena.start()).window.players.open()
    theirs = gm.window.players.window
    arena.add("Dragon", SWORD, (2, -2), side="Red", player_rolls=False).do(
        Retag(figure="dragon", hidden=True)
    )
    gm.window.controller.changed.emit(False)
    for tokens in (gm.board.scene().figures, gm.table.strip.chips):
        assert (tokens["drake"].letters, tokens["dragon"].letters) == ("Dk", "Dg")
    assert theirs.map.scene().figures["drake"].letters == "Dr"
    gm.window.controller.do(Retag(figure="dragon", hidden=False))
    assert theirs.map.scene().figures["drake"].letters == "Dk"


def grayed(gm, title):
    gm.menu(title)
    menu = QApplication.activePopupWidget()
    found = {action.text() for action in menu.actions() if not action.isEnabled()}
    menu.close()
    gm.focus_window()
    return found


def test_the_map_and_players_menus_gray_what_cannot_apply(gm):
    door = "Open or close the nearest door"
    assert {"Play", "Resize the map…"} <= grayed(gm, "Map") and "Ping a spot" in grayed(
        gm, "Players"
    )
    gm.open(npcs())
    assert grayed(gm, "Map") == {door, "Remove the picture", "Clear the map"}
    assert grayed(gm, "Players") == {"Leave it all to sight"}
    gm.window.controller.do(Build(walls=(Wall(a=(-1, 0.5), b=(1, 0.5), kind=WallKind.DOOR),)))
    gm.menu("Players", "Hide everything")
    assert (grayed(gm, "Map"), grayed(gm, "Players")) == (
        {"Remove the picture"},
        {"Hide everything"},
    )
    gm.key("PgUp")
    assert {door, "Clear the map", "Resize the map…"} <= grayed(gm, "Map")
    assert len(grayed(gm, "Players")) == 3


def test_the_main_key_is_called_enter_and_both_such_keys_work(gm):
    gm.open(npcs()).menu("Fight")
    menu = QApplication.activePopupWidget()
    assert menu.actions()[0].shortcut().toString() == "Enter"
    menu.close()
    gm.focus_window()
    for key in ("Return", "Enter"):
        assert "Ann swings" in gm.open(npcs()).key("T", key).story


def test_the_turn_on_which_the_fight_is_ended_has_no_empty_heading(gm):
    def before_the_end():
        told = [line.note.text for line in gm.table.log.findChild(QAbstractItemView).model().lines]
        return told[: told.index("After the fight")][-1] if gm.state.phase == "over" else told[-2:]

    gm.open(npcs()).key("Space", "Space").menu("Fight", "End the fight")
    assert before_the_end() == "Bob does nothing."
    gm.key("Ctrl+Z")
    assert before_the_end() == ["Round 2.", "Ann’s turn."]
    gm.key("Ctrl+Y")
    assert before_the_end() == "Bob does nothing."
    gm.open(Fight.read(gm.fight.path))
    assert before_the_end() == "Bob does nothing."


def test_a_number_is_never_wrapped_away_from_its_unit(gm):
    gm.open(duel(SWORD, fighter(hp=20)).attack("bob", attack=9, defense=("dodge", 15), damage=3))
    labels = gm.table.dock.findChildren(QLabel)
    assert any(each.text().endswith("loses 4\N{NO-BREAK SPACE}HP") for each in labels)
    for width in range(60, 140):
        lines = Paragraph([Run("Bob loses 4 HP", "red")], text_font(), width)._layout
        assert lines.lineAt(lines.lineCount() - 1).textStart() != len("Bob loses 4 ")


@pytest.mark.parametrize(("edition", "breaks_on"), [(3, 2), (4, 3)])
def test_a_parry_that_may_break_the_weapon_says_so(gm, edition, breaks_on):
    # 12 lb against 3. In fourth edition each multiple past three adds 1.
    arena = Arena(edition=edition).add("Ann", fighter("Maul", st=14), (0, 0))
    arena.add("Bob", SWORD, (0, -1), SOUTH, "Red").start().attack("bob", attack=9)
    assert f"the broadsword may break: {breaks_on} in 6" in gm.open(arena.fight).dock
