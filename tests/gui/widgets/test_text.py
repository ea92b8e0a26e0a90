"""Text is shown whole, legible and as it was typed."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF
from PySide6.QtWidgets import QLabel

from arena import SOUTH, Arena, duel, fighter
from npc_fights import even_npcs, npcs
from passado.examples import example
from passado_gui.board.paint.fit_text import fitted
from passado_gui.board.paint.pens import font
from passado_gui.roster.import_notes import notes_form
from passado_gui.widgets.paragraph import Paragraph, TextRun
from passado_gui.widgets.style import text_font

SWORD = fighter("Broadsword", skill=14)


def test_names_stay_text(gm):
    gm.open(npcs()).override("bob", "Rename").type("<b>Bob & co").click("bob")
    assert "Ann attacks <b>Bob & co" in gm.dock
    marked = [w for w in gm.window.findChildren(QLabel) if "<b>" in w.text()]
    assert {label.textFormat() for label in marked} == {Qt.TextFormat.PlainText}


def in_sight(label):
    return label.visibleRegion().boundingRect() == label.rect()


def test_every_import_note_is_in_sight(gm):
    notes = [f"{name}: left out, as the sheet does not have it in use: Crowbar." for name in "ABC"]
    gm.open(even_npcs()).table.dock.open_form(notes_form("3 figures", notes))
    gm.settle()
    labels = [each for each in gm.table.dock.findChildren(QLabel) if each.text() in notes]
    assert len(labels) == 3 and all(map(in_sight, labels))


def test_a_defense_card_with_friends_to_step_in_fits(gm):
    arena = Arena("sacrificial-dodge", "feverish-defense").add("Ann", SWORD, (0, 0))
    for name, at in (("Bob", (0, -1)), ("Cy", (1, -1)), ("Di", (-1, 0))):
        arena.add(name, fighter(), at, SOUTH, "Red", player_rolls=False)
    assert "Di takes the blow" in gm.open(arena.start()).click("bob").type(9).dock
    assert all(in_sight(each) for each in gm.table.dock.findChildren(QLabel) if each.isVisible())


def test_a_number_is_never_wrapped_away_from_its_unit(gm):
    gm.open(duel(SWORD, fighter(hp=20)).attack("bob", attack=9, defense=("dodge", 15), damage=3))
    labels = gm.table.dock.findChildren(QLabel)
    assert any(each.text().endswith("loses 4\N{NO-BREAK SPACE}HP") for each in labels)
    for width in range(60, 140):
        lines = Paragraph([TextRun("Bob loses 4 HP", "red")], text_font(), width)._layout
        assert lines.lineAt(lines.lineCount() - 1).textStart() != len("Bob loses 4 ")


def test_words_shrink_only_as_far_as_they_must_and_can_be_read(qapp):
    width = QFontMetricsF(font(12)).horizontalAdvance("badly wounded")
    sizes = [fitted("badly wounded", font(14), room).pixelSize() for room in (500, width, 5)]
    assert sizes == [14, 12, 12]


def test_the_strip_has_room_for_every_name_of_the_big_battle(gm):
    gm.open(example("big-battle"))
    metrics = QFontMetricsF(font(11, QFont.Weight.DemiBold))
    for key, chip in gm.table.strip.chips.items():
        assert chip.width() - 13 >= metrics.horizontalAdvance(gm[key].name)
