"""Picking a figure's drawing, and giving it a portrait."""

from base64 import b64encode

import pytest
from PySide6.QtGui import QColor, QImage

from arena import duel, fighter
from passado import Fight, Refused
from passado.combat.gm.looks import SetDrawing
from passado_gui.board.paint.pens import blank, painting
from passado_gui.board.paint.token import has_picture

pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


@pytest.fixture
def face(tmp_path):
    image = QImage(60, 60, QImage.Format.Format_RGB32)
    image.fill(QColor("magenta"))
    image.save(str(path := tmp_path / "face.png"))
    return path


def test_a_picked_drawing_is_stored_and_can_be_undone(gm, tmp_path):
    gm.open(duel(fighter(), fighter())).override("bob", "Picture", "Creatures", "Ooze")
    gm.fight.save_as(path := tmp_path / "a.passado")
    assert Fight.read(path).state["bob"].sheet.drawing == "ooze"
    assert gm.key("Ctrl+Z")["bob"].sheet.drawing == ""


def test_an_unknown_drawing_is_refused():
    with pytest.raises(Refused, match="no drawing 'teapot'"):
        duel(fighter(), fighter()).do(SetDrawing(figure="ann", drawing="teapot"))


def test_the_editor_picks_a_drawing_that_lasts_in_third_edition(gm):
    gm.open(duel(fighter(), fighter(), edition=3)).override("bob", "Edit the sheet")
    gm.press("picture", "People", "Skeleton").press("sheet:Apply")
    assert (gm["bob"].sheet.drawing, gm["bob"].sheet.source.drawing) == ("skeleton", "skeleton")


def test_a_picture_dropped_on_a_figure_is_its_portrait_and_hides_its_drawing(gm, face):
    gm.open(duel(fighter(), fighter())).drop(face, "bob")
    assert gm.state.battlefield.picture is None
    assert gm.board.viewport().grab().toImage().pixelColor(gm.point("bob")) == QColor("magenta")
    assert not gm.override("bob", "Picture", "Remove the portrait")["bob"].sheet.portrait


def test_a_damaged_picture_changes_nothing_and_is_named(gm, face):
    face.write_bytes(face.read_bytes()[:20])
    before = gm.open(duel(fighter(), fighter())).state
    assert gm.drop(face, "bob").state is before
    assert gm.told[-1].startswith("face.png cannot be read as a picture")


def test_a_new_look_is_no_override(gm, face):
    gm.open(duel(fighter(), fighter())).override("bob", "Picture", "Creatures", "Ooze")
    notes = gm.drop(face, "bob").fight.log[-2:]
    assert [(note.kind, note.secret) for note in notes] == [("action", True)] * 2


def lettered(path, ground="#504237", ink="#fdcc34", spot=None):
    """Saves a picture of a T, with a spot of another color beside it, and returns it in base 64."""
    image = blank(200, 200)
    with painting(image) as painter:
        painter.fillRect(10, 20, 180, 160, QColor(ground))
        painter.fillRect(65, 60, 70, 12, QColor(ink))
        painter.fillRect(93, 60, 14, 80, QColor(ink))
        painter.fillRect(115, 100, 16, 16, QColor(spot or ground))
    image.save(str(path))
    return b64encode(path.read_bytes()).decode()


@pytest.mark.parametrize("name", ["t.png", "t.jpg"])
def test_the_stock_letter_of_a_gcs_sheet_gives_way_to_the_drawing(gm, tmp_path, name):
    sheet = fighter().but(portrait=lettered(path := tmp_path / name))
    assert not has_picture(sheet.portrait)
    gm.open(duel(fighter(), sheet)).override("bob", "Picture", "Creatures", "Ooze")
    assert gm["bob"].sheet.drawing == "ooze"
    assert not gm.drop(path, "ann")["ann"].sheet.portrait and "only a letter" in gm.told[-1]


@pytest.mark.parametrize(
    "colors", [{"ground": "navy"}, {"ink": "white"}, {"ink": "#504237"}, {"spot": "#e0ac90"}]
)
def test_any_other_emblem_is_a_portrait(qapp, tmp_path, colors):
    assert has_picture(lettered(tmp_path / "t.png", **colors))
