import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment

from passado_gui.widgets.basic import button, label, plain_tip, set_role
from passado_gui.widgets.style import apply_theme
from passado_gui.widgets.theme import DARK, LIGHT, set_theme, theme


@pytest.fixture
def app(qapp):
    sheet, palette, font, before = qapp.styleSheet(), qapp.palette(), qapp.font(), theme()
    yield qapp
    set_theme(before)
    qapp.setStyleSheet(sheet)
    qapp.setPalette(palette)
    qapp.setFont(font)


def fill(widget):
    image = widget.grab().toImage()
    return image.pixelColor(5, image.height() // 2).name()


def test_buttons_take_their_colors_from_role_and_theme(app, qtbot):
    main, tile = button("Roll", "main"), button("Attack", "tile")
    qtbot.addWidget(main)
    qtbot.addWidget(tile)
    tile.setCheckable(True)
    for colors in (DARK, LIGHT):
        apply_theme(app, colors)
        assert theme() is colors
        assert fill(main) == colors.accent
        tile.setChecked(False)
        assert fill(tile) == colors.raised
        tile.setChecked(True)
        assert fill(tile) == colors.highlight_fill


def test_a_label_changes_its_role(app, qtbot):
    apply_theme(app, DARK)
    score = label("3", "good")
    qtbot.addWidget(score)
    score.ensurePolished()
    assert score.palette().windowText().color().name() == DARK.good
    set_role(score, "bad")
    assert score.palette().windowText().color().name() == DARK.bad


def test_names_stay_text(qapp):
    name = "<b>Bob & Sons"
    assert label(name).textFormat() == Qt.TextFormat.PlainText
    assert button(name).text() == "<b>Bob && Sons"
    assert QTextDocumentFragment.fromHtml(plain_tip(name)).toPlainText() == name
    assert plain_tip("") == ""
